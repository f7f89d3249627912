// A level in the forms that the engines take, with the standard walk's starts and script.

import { World } from "octostep/three";
import { Triangle, Vector3 } from "three";

import { loadLevel } from "../test/support/levels.js";
import { seeded } from "../test/support/random.js";

export const [RADIUS, HEIGHT, STEP, MAX_SLOPE] = [0.3, 1.8, 0.4, (50 * Math.PI) / 180];
export const [DT, SPEED, GRAVITY, JUMP_SPEED, TERMINAL_SPEED] = [1 / 60, 5, 30, 8, 55];
/** Metres under the level at which a character starts again. */
const FALL_LIMIT = 5;

/**
 * @typedef {object} Subject
 * @property {import("three").Object3D} scene
 * @property {Float32Array} positions Nine for each triangle, in the world.
 * @property {Vector3[]} starts
 * @property {number} lowest
 *
 * @typedef {object} Wish
 * @property {Vector3} velocity
 * @property {boolean} jumps It counts only if the character is on the ground.
 *
 * @typedef {object} Engine
 * @property {(wishes: Wish[]) => void} tick It moves every character, and reads where each is.
 * @property {Vector3[]} feet
 * @property {(character: number, feet: Vector3) => void} respawn
 * @property {() => void} dispose
 */

/**
 * @param {string} file
 * @param {number} scale
 * @param {number} characters
 * @returns {Promise<Subject>}
 */
export async function loadSubject(file, scale, characters) {
  const { scene } = await loadLevel(file, scale);
  // Every engine gets every triangle, so none of the names may be read as a mark.
  scene.traverse((object) => Object.assign(object, { name: "", userData: {} }));
  const world = new World(scene);
  const bounds = /** @type {import("octostep").Bounds<Vector3>} */ (world.getBounds());
  const positions = world.trianglesInBox(bounds);
  const starts = findStarts(world, bounds, positions, characters);
  world.dispose();
  return { scene, positions, starts, lowest: bounds.min.y - FALL_LIMIT };
}

/**
 * Half are spread over the level's bounds, on every storey, and half over its triangles, where the detail is.
 * @param {World} world
 * @param {import("octostep").Bounds<Vector3>} bounds
 * @param {Float32Array} positions
 * @param {number} count
 */
function findStarts(world, { min, max }, positions, count) {
  const [random, probe, down] = [seeded(1), world.addCharacter({ layers: 0 }), new Vector3(0, -1, 0)];
  const anywhere = () => {
    const top = new Vector3(random(), 1, random()).multiply(max.clone().sub(min)).add(min).sub(down);
    const storeys = world.castRayAll(top, down);
    return storeys[Math.floor(random() * storeys.length)];
  };
  const atDetail = () => {
    const first = 9 * Math.floor((random() * positions.length) / 9);
    const [a, b, c] = [0, 3, 6].map((corner) => new Vector3().fromArray(positions, first + corner));
    const offset = new Vector3(random() - 0.5, 0.5, random() - 0.5);
    return world.castRay(new Triangle(a, b, c).getMidpoint(new Vector3()).add(offset), down);
  };
  /** @type {Vector3[]} */
  const starts = [];
  for (let tries = 0; starts.length < count; tries++) {
    if (tries > 4000 * count) throw new Error("the level has too little floor: is its scale right?");
    const floor = starts.length % 2 ? atDetail() : anywhere();
    const feet = floor && probe.findFloor(floor.point.addScaledVector(down, -0.2), 0.3);
    if (feet) starts.push(feet.addScaledVector(down, -0.02));
  }
  return starts;
}

/**
 * Each character's wishes for one second: a new direction, and a jump in one tick of 120.
 * @param {() => number} random
 * @param {number} characters
 * @returns {Wish[][]}
 */
export function nextSecond(random, characters) {
  const heading = () => new Vector3().setFromCylindricalCoords(SPEED, 2 * Math.PI * random(), 0);
  const velocities = Array.from({ length: characters }, heading);
  return Array.from({ length: 60 }, () =>
    velocities.map((velocity) => ({ velocity, jumps: random() < 1 / 120 })),
  );
}
