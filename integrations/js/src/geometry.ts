// Shapes are plain objects, told apart by their fields. So three.js's `Vector3`, `Sphere`, `Box3` and `Capsule` fit.

/** A point or a direction, in metres. */
export interface Vector {
  x: number;
  y: number;
  z: number;
}

/** A quaternion. */
export interface Rotation extends Vector {
  w: number;
}

export interface Pose<V extends Vector = Vector> {
  position: V;
  rotation: Rotation;
}

export interface SphereShape {
  /** The origin, if it is left out. */
  center?: Vector;
  radius: number;
}

/** `start` and `end` are the centres of its caps. */
export interface CapsuleShape {
  start: Vector;
  end: Vector;
  radius: number;
}

/** A box along the axes. */
export interface Bounds<V extends Vector = Vector> {
  min: V;
  max: V;
}

export interface BoxShape {
  center?: Vector;
  halfExtents: Vector;
  rotation?: Rotation;
}

/** A shape that a query can have. */
export type Probe = SphereShape | CapsuleShape | Bounds | BoxShape;

/** Triangles, which collide on both sides. */
export interface MeshData {
  /** Three numbers for each vertex. */
  positions: ArrayLike<number>;
  /** Three for each triangle. With none, every three vertices make one. */
  indices?: ArrayLike<number> | null;
  /** A number from 0 to 65,535 for each triangle, which means what you want it to, such as ice. */
  tags?: ArrayLike<number> | null;
}

export interface MeshShape extends MeshData {
  /** Whether it encloses a solid, with its fronts outward. A character that finds itself inside one comes out. */
  closed?: boolean;
}

/** The smallest convex solid around some points. */
export interface HullShape {
  /** Three numbers for each. */
  points: ArrayLike<number>;
}

export interface HeightfieldShape {
  /** Row by row: along X first, and then along Z. */
  heights: ArrayLike<number>;
  /** How many heights a row has. */
  columns: number;
  /** Metres between heights. */
  cellSize: { x: number; z: number };
  /** For each cell its tag, or -1 for a hole. */
  cells?: ArrayLike<number>;
}

/** A shape that a collider can have. */
export type Shape = Probe | MeshShape | HullShape | HeightfieldShape;
