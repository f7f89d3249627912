import type { Collider } from "./collider.js";
import type { Vector } from "./geometry.js";

/** A place on a collider. */
export interface Surface<V extends Vector = Vector, O = unknown> {
  point: V;
  /** The unit direction from there to what met it. On an edge it isn't the face's. */
  normal: V;
  /** The unit normal of the face, on the side that was met. */
  faceNormal: V;
  collider: Collider<V, O>;
  /** Its index in that collider, or -1 for a box, sphere or capsule. */
  triangle: number;
  tag: number;
  /** The object that the collider, or this part of it, was made from. */
  object: O | undefined;
  /** Which of that object's instances, if it has any. */
  instanceId: number | undefined;
}

/** Where a query met a surface. */
export interface Hit<V extends Vector = Vector, O = unknown> extends Surface<V, O> {
  /** How far a ray or a cast went, or the gap to a closest point. */
  distance: number;
  /** How far the query must move along `normal` to end an overlap, if there is one. */
  depth: number;
  side: "front" | "back";
}

/** A surface that a character ran into. */
export interface Contact<V extends Vector = Vector, O = unknown> extends Surface<V, O> {
  /** How fast it meant to move into that. Times a mass, an impulse against `normal`. */
  speed: number;
}
