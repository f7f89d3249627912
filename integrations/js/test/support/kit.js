// Small scenes, and ways to look at them.

import assert from "node:assert/strict";
import { fileURLToPath } from "node:url";

import { World } from "octostep";
import { BoxGeometry, Mesh, Vector3 } from "three";

/** @typedef {[number, number, number]} Triple */

export const DT = 1 / 60;
export const DOWN = new Vector3(0, -1, 0);

/** @param {string} path From the repository's root. */
export const inRepository = (path) => fileURLToPath(new URL(`../../../../${path}`, import.meta.url));

export const at = (x = 0, y = 0, z = 0) => new Vector3(x, y, z);

/** @type {(min: Triple, max: Triple) => import("octostep").Bounds} */
export const block = (min, max) => ({ min: at(...min), max: at(...max) });

/**
 * @param {Triple} position
 * @param {Triple} size
 */
export function box(position, size = [1, 1, 1], name = "") {
  const mesh = Object.assign(new Mesh(new BoxGeometry(...size)), { name });
  mesh.position.set(...position);
  return mesh;
}

/**
 * A character at the origin of a wide floor.
 * @param {import("octostep").CharacterOptions} [options]
 */
export function onFloor(options) {
  const world = new World();
  const floor = world.add(block([-99, -1, -99], [99, 0, 99]));
  return { world, floor, player: world.addCharacter(options) };
}

/**
 * @param {{ step(dt: number): void, time: number }} world
 * @param {number} seconds
 * @param {() => unknown} [beforeEach]
 */
export function run(world, seconds, beforeEach) {
  for (let tick = 0; tick < Math.round(seconds / DT); tick++) {
    beforeEach?.();
    world.step(DT);
  }
}

/**
 * @param {import("octostep").Vector | number | undefined} found
 * @param {Triple | number} expected
 */
export function assertNear(found, expected, tolerance = 0.01) {
  assert.ok(found !== undefined, "nothing was found");
  const numbers = typeof found === "number" ? [found] : [found.x, found.y, found.z];
  const isNear = [expected].flat().every((number, axis) => Math.abs(number - numbers[axis]) <= tolerance);
  assert.ok(isNear, `${numbers}, and not ${expected}`);
}
