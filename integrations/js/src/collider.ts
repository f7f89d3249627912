import type { Character } from "./character.js";
import { OctostepError } from "./error.js";
import type { Pose, Rotation, Vector } from "./geometry.js";
import {
  checkKeys,
  finite,
  flag,
  indexIn,
  inRange,
  layerBits,
  list,
  raise,
  whole,
} from "./internal/check.js";
import { type raw, wire } from "./internal/module.js";
import type { Registry } from "./internal/registry.js";
import { LAST_TAG } from "./internal/shapes.js";
import { UNTURNED } from "./internal/wire.js";
import type { Level } from "./level.js";

export const VOLUME_KINDS = ["trigger", "ladder", "water", "interior"] as const;
const ROLES = [...VOLUME_KINDS, "solid", "oneWay", "character"] as const;
const TRAVELS = ["move", "teleport"] as const;
const PLACINGS = [...TRAVELS, "withinParent"] as const;
const EASINGS = ["linear", "smooth"] as const;
const REPEATS = ["once", "loop", "pingPong"] as const;
export const PROPERTY_KEYS = ["layers", "tag", "surfaceVelocity", "scale", "oneWay"];

/** All report entry and exit. In a vehicle's `interior`, a character in the air stays in the vehicle's frame. */
export type VolumeKind = (typeof VOLUME_KINDS)[number];
export type Role = (typeof ROLES)[number];
/** A move carries riders and pushes whoever is in the way. A teleport does neither. */
export type Travel = (typeof TRAVELS)[number];

export interface ColliderProperties {
  /** A bit for each of 32 layers; 1. Characters are on bit 31. */
  layers?: number;
  /** From 0 to 65,535. A mesh's triangles have their own. */
  tag?: number;
  /** Makes it a conveyor, along its own axes. */
  surfaceVelocity?: Vector;
  /** Along its own axes. A sphere or a capsule must stay round. */
  scale?: Vector;
  /** Makes it block only characters that come from above. That can't be undone. */
  oneWay?: boolean;
}

export interface Track {
  /** In seconds, and in the parent's coordinates if there is a parent. */
  keyframes: readonly { time: number; position: Vector; rotation?: Rotation }[];
  easing?: (typeof EASINGS)[number];
  repeat?: (typeof REPEATS)[number];
  /** The world's time at which it starts; now. */
  start?: number;
}

/** @internal */
export function putProperties({ layers, tag, surfaceVelocity, scale, oneWay }: ColliderProperties): void {
  wire.put(layers === undefined ? NaN : layerBits(layers, "layers"));
  wire.put(tag === undefined ? NaN : whole(tag, "tag", 0, LAST_TAG));
  wire.putOptionalVector(surfaceVelocity, "surfaceVelocity").putOptionalVector(scale, "scale");
  wire.put(Number(flag(oneWay ?? false, "oneWay")));
}

/** A solid, a volume or a character's capsule in a world. Queries see a change at once, and characters in the next step. */
export class Collider<V extends Vector = Vector, O = unknown> {
  /** Automatic ids count down from -1, as Rust's count up from 2⁶³. */
  readonly id: number;
  /** Anything of yours, which hits return. For a level's collider that can move, it is the object at its top. */
  object: O | undefined;
  instanceId: number | undefined;
  /** The character whose capsule this is, if that is in this world. */
  readonly character: Character<V, O> | undefined;
  /** @internal */
  level: Level<V, O> | undefined;
  /** @internal */
  readonly registry: Registry<V, O>;
  /** @internal Whether it was removed through this package, which is quicker to know than {@link isRemoved}. */
  isRetired = false;

  /** @internal */
  constructor(registry: Registry<V, O>, id: number) {
    this.registry = registry;
    this.id = id;
  }

  get isRemoved(): boolean {
    return this.isRetired || this.registry.isDisposed || !this.registry.scene.has(this.id);
  }

  get role(): Role {
    return ROLES[this.#describe()[0]];
  }

  get layers(): number {
    return this.#describe()[2];
  }

  /** What it is attached to. */
  get parent(): Collider<V, O> | undefined {
    return this.registry.findOptional(this.#describe()[3]);
  }

  /** One that is off keeps its place, but nothing finds it. */
  get enabled(): boolean {
    return this.#describe()[1] === 1;
  }

  set enabled(enabled: boolean) {
    this.#scene().set_enabled(this.id, flag(enabled, "enabled"));
  }

  /** Changes the properties that are given. */
  configure(properties: ColliderProperties): void {
    checkKeys(properties, PROPERTY_KEYS, "a collider's properties");
    wire.start();
    putProperties(properties);
    this.#scene().configure(this.id);
  }

  /** Moves it with all that is attached to it, carrying and pushing characters. With no `rotation`, it keeps its own. */
  moveTo(position: Vector, rotation?: Rotation): void {
    this.#place("move", position, rotation);
  }

  /** Puts it elsewhere without carrying or pushing anyone. */
  teleport(position: Vector, rotation?: Rotation): void {
    this.#place("teleport", position, rotation);
  }

  /** As {@link moveTo}, in its parent's coordinates. */
  moveWithinParent(position: Vector, rotation?: Rotation): void {
    this.#place("withinParent", position, rotation);
  }

  /** Places and scales it by a world matrix, column by column. While it is scaled to nothing, it is switched off. */
  setMatrix(matrix: ArrayLike<number>, travel: Travel = "move"): void {
    const scene = this.#scene();
    wire
      .start()
      .put(this.id)
      .put(indexIn(TRAVELS, travel, "travel"));
    wire.putMatrix(matrix, "a collider's matrix");
    raise(scene.follow());
  }

  /** Where it is, or was `blend` of the way through the last step. */
  getPose(blend = 1): Pose<V> {
    const scene = this.#scene();
    wire
      .start()
      .put(this.id)
      .put(inRange(blend, "blend", 0, 1));
    if (!scene.pose()) throw removed();
    const position = wire.start().vector(this.registry.createVector());
    return { position, rotation: { x: wire.number(), y: wire.number(), z: wire.number(), w: wire.number() } };
  }

  /** How fast it moves at a point in the world. Add that to what is thrown from a vehicle. */
  velocityAt(point: Vector): V {
    const scene = this.#scene();
    wire.start().put(this.id).putVector(point, "point");
    if (!scene.velocity_at()) throw removed();
    return wire.start().vector(this.registry.createVector());
  }

  /** Fixes it where it is to `parent`, as a ladder to its ship, or with `null` frees it. */
  attachTo(parent: Collider<V, O> | null): void {
    this.#scene().attach(this.id, parent === null ? undefined : this.registry.idOf(parent, "parent"));
  }

  /** Has each step move it along keyframes, or with `null` leaves it where it is. */
  setTrack(track: Track | null): void {
    const scene = this.#scene();
    if (track === null) return scene.clear_track(this.id);
    checkKeys(track, ["keyframes", "easing", "repeat", "start"], "a track");
    const keyframes = list(track.keyframes, "a track's keyframes").flatMap((key) => {
      checkKeys(key, ["time", "position", "rotation"], "a keyframe");
      wire
        .start()
        .put(finite(key.time, "a keyframe's time"))
        .putVector(key.position, "a keyframe's position");
      return [...wire.putRotation(key.rotation ?? UNTURNED, "a keyframe's rotation").numbers.subarray(0, 8)];
    });
    wire.start().put(indexIn(EASINGS, track.easing ?? "linear", "easing"));
    wire
      .put(indexIn(REPEATS, track.repeat ?? "once", "repeat"))
      .put(finite(track.start ?? scene.time(), "start"));
    scene.set_track(this.id, Float64Array.from(keyframes));
  }

  /** Takes it out of its world, with its character if it is one's. What was attached to it stays where it is. */
  remove(): void {
    if (this.isRetired || this.registry.isDisposed) return;
    if (this.character?.isRemoved === false) this.character.remove();
    else this.registry.remove(this);
  }

  #scene(): raw.Scene {
    const scene = this.registry.scene;
    if (this.isRetired) throw removed();
    return scene;
  }

  /** Its role, switch, layers and parent. */
  #describe(): Float64Array {
    const scene = this.#scene();
    wire.start().put(this.id);
    if (!scene.describe()) throw removed();
    return wire.numbers;
  }

  #place(placing: (typeof PLACINGS)[number], position: Vector, rotation: Rotation | undefined): void {
    const scene = this.#scene();
    wire.start().put(this.id).put(PLACINGS.indexOf(placing)).putVector(position, "position");
    if (rotation === undefined) wire.putAbsent(4);
    else wire.putRotation(rotation, "rotation");
    raise(scene.place());
  }
}

function removed(): OctostepError {
  return new OctostepError("disposed", "the collider has been removed");
}
