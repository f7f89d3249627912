import { Collider } from "../collider.js";
import { OctostepError } from "../error.js";
import type { Vector } from "../geometry.js";
import type { Surface } from "../hit.js";
import { refuse, whole } from "./check.js";
import { raw, wire } from "./module.js";

const LAST_ID = 2 ** 53 - 2;

/** An id that a user has chosen, as the wire has it. */
export function chosenId(id: number | undefined): number {
  return id === undefined ? NaN : whole(id, "id", 0, LAST_ID);
}

/** What all the parts of one world share: its scene in the module, and the handle for each id there. */
export class Registry<V extends Vector, O> {
  readonly createVector: () => V;
  #scene: raw.Scene | undefined;
  readonly #colliders = new Map<number, Collider<V, O>>();
  /** Those removed since the last step, which a character that has left them is still going to name. */
  #departed: Collider<V, O>[] = [];

  constructor(createVector: () => V) {
    this.createVector = createVector;
    wire.start();
    this.#scene = new raw.Scene();
  }

  get scene(): raw.Scene {
    if (!this.#scene) throw new OctostepError("disposed", "the world has been disposed of");
    return this.#scene;
  }

  get isDisposed(): boolean {
    return !this.#scene;
  }

  /** The handle for a collider that has just been added. */
  admit(id: number): Collider<V, O> {
    const collider = new Collider(this, id);
    const old = this.#colliders.get(id);
    if (old) old.isRetired = true;
    this.#colliders.set(id, collider);
    return collider;
  }

  /** The handle for an id that the module has named. It is new if that came with a snapshot, as a remote player does. */
  find(id: number): Collider<V, O> {
    return this.#colliders.get(id) ?? this.admit(id);
  }

  findOptional(id: number): Collider<V, O> | undefined {
    return Number.isNaN(id) ? undefined : this.find(id);
  }

  remove(collider: Collider<V, O>): void {
    this.scene.remove(collider.id);
    collider.isRetired = true;
    this.#departed.push(collider);
  }

  forgetDeparted(): void {
    if (this.#departed.length === 0) return;
    for (const collider of this.#departed) {
      if (this.#colliders.get(collider.id) === collider) this.#colliders.delete(collider.id);
    }
    this.#departed = [];
  }

  /** The id of a collider, which must be this world's. */
  idOf(collider: Collider<V, O>, name: string): number {
    return collider instanceof Collider && collider.registry === this
      ? collider.id
      : refuse(name, "a collider of this world", collider);
  }

  createSurface(): Surface<V, O> {
    const [point, normal, faceNormal] = [this.createVector(), this.createVector(), this.createVector()];
    const collider = undefined as never;
    return {
      point,
      normal,
      faceNormal,
      collider,
      triangle: -1,
      tag: 0,
      object: undefined,
      instanceId: undefined,
    };
  }

  /** Reads the part that hits, contacts and grounds share. The rest of the record is left on the wire. */
  readSurface(surface: Surface<V, O>): void {
    wire.start().vector(surface.point);
    wire.vector(surface.normal);
    wire.vector(surface.faceNormal);
    const collider = (surface.collider = this.find(wire.number()));
    surface.triangle = wire.number() | 0;
    surface.tag = wire.number() | 0;
    const owner = collider.level?.nodeAt(collider, surface.triangle) ?? collider;
    surface.object = owner.object;
    surface.instanceId = owner.instanceId;
  }

  dispose(): void {
    this.#scene?.free();
    this.#scene = undefined;
    this.#colliders.clear();
  }
}
