import type { BoxShape, Bounds, CapsuleShape, Probe, Rotation, SphereShape, Vector } from "../geometry.js";
import { checkKeys, checkObject, checkVector, refuse, size } from "./check.js";

export const ORIGIN: Vector = Object.freeze({ x: 0, y: 0, z: 0 });
export const UNTURNED: Rotation = Object.freeze({ x: 0, y: 0, z: 0, w: 1 });
const SPHERE_KEYS = ["center", "radius"];
const BOX_KEYS = ["center", "halfExtents", "rotation"];

/**
 * A few numbers in a module's memory, through which records cross with no allocation. `crates/common/src/wire.rs` is
 * the other end. NaN stands for a value that is absent, so each vector is checked as it is put.
 */
export class Wire {
  /** It is empty before the module has started, and after the module's memory has grown. */
  numbers: Float64Array = new Float64Array(0);
  #next = 0;
  readonly #locate: () => Float64Array;

  constructor(locate: () => Float64Array) {
    this.#locate = locate;
  }

  /** Goes to the start of the record, to write one or to read one. */
  start(): this {
    if (this.numbers.length === 0) this.numbers = this.#locate();
    this.#next = 0;
    return this;
  }

  put(value: number): this {
    this.numbers[this.#next++] = value;
    return this;
  }

  putVector(vector: Vector, name: string): this {
    checkVector(vector, name);
    this.numbers[this.#next++] = vector.x;
    this.numbers[this.#next++] = vector.y;
    this.numbers[this.#next++] = vector.z;
    return this;
  }

  putOptionalVector(vector: Vector | undefined, name: string): this {
    return vector === undefined ? this.putAbsent(3) : this.putVector(vector, name);
  }

  putAbsent(count: number): this {
    this.numbers.fill(NaN, this.#next, (this.#next += count));
    return this;
  }

  putRotation(rotation: Rotation, name: string): this {
    this.putVector(rotation, name);
    const { x, y, z, w } = rotation;
    const square = typeof w === "number" ? x * x + y * y + z * z + w * w : NaN;
    if (!(square > 1e-30 && square < 1e30)) {
      refuse(name, "a quaternion { x, y, z, w } that isn't zero", rotation);
    }
    this.numbers[this.#next++] = w;
    return this;
  }

  putMatrix(matrix: ArrayLike<number>, name: string): this {
    let isSound = matrix?.length === 16;
    for (let index = 0; isSound && index < 16; index++) {
      isSound = Number.isFinite(matrix[index]);
      if (isSound) this.numbers[this.#next++] = matrix[index];
    }
    return isSound ? this : refuse(name, "16 finite numbers", matrix);
  }

  putCapsule(capsule: CapsuleShape): this {
    checkObject(capsule, "a capsule");
    this.putVector(capsule.start, "a capsule's start").putVector(capsule.end, "a capsule's end");
    return this.put(size(capsule.radius, "a capsule's radius"));
  }

  putBounds(box: Bounds): this {
    checkObject(box, "a box");
    const { min, max } = box;
    this.putVector(min, "a box's min").putVector(max, "a box's max");
    return min.x <= max.x && min.y <= max.y && min.z <= max.z
      ? this
      : refuse("a box's max", "over its min", max);
  }

  putProbe(probe: Probe): this {
    checkObject(probe, "a shape");
    if ("start" in probe) return this.put(0).putCapsule(probe);
    if ("min" in probe) return this.put(1).putBounds(probe);
    if ("halfExtents" in probe) return this.#putBox(probe);
    if ("radius" in probe) return this.#putSphere(probe);
    return refuse("a shape", "{ radius }, { start, end, radius }, { min, max } or { halfExtents }", probe);
  }

  #putSphere(sphere: SphereShape): this {
    // Otherwise another library's capsule, or a misspelt centre, would be a sphere at the origin.
    if (sphere.center === undefined) checkKeys(sphere, SPHERE_KEYS, "a sphere");
    const { center = ORIGIN, radius } = sphere;
    this.put(0).putVector(center, "a sphere's center").putVector(center, "a sphere's center");
    return this.put(size(radius, "a sphere's radius"));
  }

  #putBox(box: BoxShape): this {
    checkKeys(box, BOX_KEYS, "a box");
    const { center = ORIGIN, rotation = UNTURNED, halfExtents: half } = box;
    this.put(2).putVector(center, "a box's center").putRotation(rotation, "a box's rotation");
    this.putVector(half, "a box's halfExtents");
    return Math.min(half.x, half.y, half.z) >= 0 ? this : refuse("a box's halfExtents", "positive", half);
  }

  number(): number {
    return this.numbers[this.#next++];
  }

  vector<V extends Vector>(target: V): V {
    target.x = this.numbers[this.#next++];
    target.y = this.numbers[this.#next++];
    target.z = this.numbers[this.#next++];
    return target;
  }
}
