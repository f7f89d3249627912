import { type Box3, Vector3 } from "three";

import type { CapsuleShape, Vector } from "../../geometry.js";
import { raw, wire } from "./module.js";

/** A stand-in for the `Capsule` of three.js's addons. `start` and `end` are the centres of its caps. */
export class Capsule {
  start: Vector3;
  end: Vector3;
  radius: number;

  constructor(start = new Vector3(), end = new Vector3(0, 1, 0), radius = 1) {
    [this.start, this.end, this.radius] = [start, end, radius];
  }

  set(start: Vector, end: Vector, radius: number): this {
    this.radius = radius;
    this.end.copy(end);
    this.start.copy(start);
    return this;
  }

  copy({ start, end, radius }: CapsuleShape): this {
    return this.set(start, end, radius);
  }

  clone(): this {
    return new (this.constructor as new () => this)().copy(this);
  }

  getCenter(target: Vector3): Vector3 {
    return target.addVectors(this.start, this.end).divideScalar(2);
  }

  translate(offset: Vector): this {
    this.end.add(offset);
    this.start.add(offset);
    return this;
  }

  /** Whether the box around the capsule overlaps `box`, which is the addon's test too. */
  intersectsBox(box: Box3): boolean {
    if (box.isEmpty()) return false;
    wire.start().putCapsule(this).putBounds(box);
    return raw.bounds_overlap();
  }
}
