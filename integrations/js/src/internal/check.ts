// Checks of the types of arguments. None allocates unless it throws.

import { OctostepError } from "../error.js";
import type { Vector } from "../geometry.js";

/** A larger number would be infinite in the module, whose floats have 32 bits. */
const LARGEST = 3.4e38;

function describe(value: unknown): string {
  if (typeof value === "string") return `"${value}"`;
  if (typeof value === "function") return "a function";
  if (typeof value !== "object" || value === null) return String(value);
  if ("length" in value) {
    const odd = Array.prototype.find.call(
      value,
      (item) => typeof item === "number" && !Number.isFinite(item),
    );
    return `an array of ${String(value.length)}${odd === undefined ? "" : ` with ${odd} in it`}`;
  }
  const { x, y, z } = value as Vector;
  return "x" in value ? `{ x: ${String(x)}, y: ${String(y)}, z: ${String(z)} }` : "another kind of object";
}

export function refuse(name: string, wanted: string, value: unknown): never {
  throw new OctostepError("invalid-argument", `${name} must be ${wanted}, but is ${describe(value)}`);
}

export function isFinite32(value: unknown): value is number {
  return typeof value === "number" && Math.abs(value) <= LARGEST;
}

export function checkVector(vector: Vector, name: string): void {
  // Spelt out, because passing each float to a function may allocate.
  const { x, y, z } = vector ?? refuse(name, "a finite { x, y, z }", vector);
  const areNumbers = typeof x === "number" && typeof y === "number" && typeof z === "number";
  if (!(areNumbers && Math.abs(x) + Math.abs(y) + Math.abs(z) <= LARGEST)) {
    refuse(name, "a finite { x, y, z }", vector);
  }
}

export function checkObject(value: unknown, name: string): void {
  if (typeof value !== "object" || value === null) refuse(name, "an object", value);
}

export function inRange(value: number, name: string, least: number, most: number): number {
  if (typeof value === "number" && value >= least && value <= most) return value;
  return refuse(name, most === Infinity ? `${least} or more` : `from ${least} to ${most}`, value);
}

export function finite(value: number, name: string): number {
  return isFinite32(value) ? value : refuse(name, "a finite number", value);
}

export function size(value: number, name: string): number {
  return isFinite32(value) && value >= 0 ? value : refuse(name, "finite and not negative", value);
}

export function whole(value: number, name: string, least: number, most: number): number {
  if (Number.isInteger(value) && value >= least && value <= most) return value;
  return refuse(name, `a whole number from ${least} to ${most}`, value);
}

export function flag(value: boolean, name: string): boolean {
  return typeof value === "boolean" ? value : refuse(name, "true or false", value);
}

/** JavaScript's own bit operators give signed results, so both signs are taken. */
export function layerBits(value: number, name: string): number {
  return whole(value, name, -(2 ** 31), 2 ** 32 - 1) >>> 0;
}

export function indexIn<T extends string>(options: readonly T[], value: T, name: string): number {
  const index = options.indexOf(value);
  return index >= 0 ? index : refuse(name, `one of "${options.join('", "')}"`, value);
}

/** A misspelt option would otherwise be ignored. */
export function checkKeys(options: object, known: readonly string[], name: string): void {
  checkObject(options, name);
  for (const key in options) {
    if (!known.includes(key)) {
      throw new OctostepError("invalid-argument", `${name} can't have "${key}", only ${known.join(", ")}`);
    }
  }
}

export function list<T>(value: readonly T[], name: string): readonly T[] {
  return Array.isArray(value) ? value : refuse(name, "an array", value);
}

/** An array of numbers whose length is a multiple of `group`. */
export function numbers(array: ArrayLike<number>, name: string, group = 1): ArrayLike<number> {
  const isTyped = ArrayBuffer.isView(array) && typeof (array[0] ?? 0) === "number";
  if (!(isTyped || (Array.isArray(array) && array.every((item) => typeof item === "number")))) {
    refuse(name, "an array of numbers", array);
  }
  return array.length % group === 0
    ? array
    : refuse(name, `an array with ${group} numbers for each item`, array);
}

/** The same for whole numbers, which would otherwise be wrapped or cut short on their way into the module. */
export function wholes(
  array: ArrayLike<number>,
  name: string,
  least: number,
  most: number,
): ArrayLike<number> {
  numbers(array, name);
  const fits = array instanceof Uint16Array || (array instanceof Uint32Array && most >= 2 ** 32 - 1);
  for (let index = 0; !fits && index < array.length; index++) {
    whole(array[index], `each of ${name}`, least, most);
  }
  return array;
}

export function bytes(value: Uint8Array | ArrayBuffer, name: string): Uint8Array {
  if (value instanceof ArrayBuffer) return new Uint8Array(value);
  if (!ArrayBuffer.isView(value)) refuse(name, "a Uint8Array or an ArrayBuffer", value);
  return new Uint8Array(value.buffer, value.byteOffset, value.byteLength);
}

/** Throws the error that a function of the module has returned, if any. */
export function raise(failure: unknown): void {
  if (failure !== undefined) throw failure;
}

/** The same error, saying what it is about. One that isn't ours stays as it is. */
export function blame(subject: string, error: unknown): unknown {
  return error instanceof OctostepError
    ? new OctostepError(error.code, `${subject}: ${error.message}`)
    : error;
}
