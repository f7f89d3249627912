// Each case gives nanoseconds for each engine. Engines take turns, so that a noisy machine is unfair to none.

import { Octree, World } from "octostep/three";
import { BufferAttribute, BufferGeometry, DoubleSide, FrontSide, Ray, Vector3 } from "three";
import { MeshBVH, SAH } from "three-mesh-bvh";
import { Octree as AddonOctree } from "three/addons/math/Octree.js";

import { seeded } from "../test/support/random.js";
import { pushOut } from "./engines/addon.js";
import { jolt } from "./engines/jolt.js";
import { octostep } from "./engines/octostep.js";
import { rapier } from "./engines/rapier.js";
import { nextSecond } from "./subject.js";

const SECONDS = 10;
const RAYS = 50_000;
const ROUNDS = 5;

/**
 * @typedef {import("./subject.js").Subject} Subject
 * @typedef {Record<string, number>} Timings
 */

/** @param {() => unknown} job */
function nanoseconds(job) {
  const start = performance.now();
  job();
  return 1e6 * (performance.now() - start);
}

/**
 * @param {Record<string, () => unknown>} jobs
 * @returns {Timings}
 */
function bestOf(jobs, rounds = ROUNDS) {
  const results = Array.from({ length: rounds }, () => Object.values(jobs).map(nanoseconds));
  return Object.fromEntries(
    Object.keys(jobs).map((name, job) => [name, Math.min(...results.map((it) => it[job]))]),
  );
}

/** @param {Subject} subject */
export function build({ scene }) {
  const jobs = {
    Octree: () => new Octree().fromGraphNode(scene).dispose(),
    World: () => new World(scene).dispose(),
    addon: () => new AddonOctree().fromGraphNode(scene),
  };
  return bestOf(jobs, 3);
}

/**
 * For one character-tick. It also gives how far a character went in a second, which shows that each engine did walk.
 * @param {Subject} subject
 */
export function walk(subject) {
  const { scene, starts, lowest } = subject;
  const engines = {
    World: octostep(subject),
    Octree: pushOut(subject, new Octree().fromGraphNode(scene)),
    addon: pushOut(subject, new AddonOctree().fromGraphNode(scene)),
    rapier: rapier(subject),
    jolt: jolt(subject),
  };
  const zeros = () => Object.fromEntries(Object.keys(engines).map((name) => [name, 0]));
  const [random, timings, metres] = [seeded(2), zeros(), zeros()];
  for (let second = 0; second < SECONDS; second++) {
    const ticks = nextSecond(random, starts.length);
    for (const [name, engine] of Object.entries(engines)) {
      const before = engine.feet.map((feet) => feet.clone());
      for (const wishes of ticks) {
        timings[name] += nanoseconds(() => engine.tick(wishes)) / (SECONDS * ticks.length * starts.length);
        engine.feet.forEach((feet, index) => feet.y < lowest && engine.respawn(index, starts[index]));
      }
      const strides = before.map((feet, index) => feet.sub(engine.feet[index]).setY(0).length());
      metres[name] +=
        strides.reduce((sum, stride) => sum + Math.min(stride, 5), 0) / (SECONDS * starts.length);
    }
  }
  Object.values(engines).forEach((engine) => engine.dispose());
  return { timings, metres };
}

/**
 * For one ray, from a character's eye in any direction. `World` hits both sides, and `Octree` only fronts.
 * @param {Subject} subject
 */
export function rays({ scene, positions, starts }) {
  const random = seeded(3);
  const direction = () =>
    new Vector3().setFromSphericalCoords(1, Math.acos(2 * random() - 1), 2 * Math.PI * random());
  const eye = (/** @type {number} */ index) => new Vector3(0, 1.65, 0).add(starts[index % starts.length]);
  const all = Array.from({ length: RAYS }, (_, index) => new Ray(eye(index), direction()));
  const geometry = new BufferGeometry().setAttribute("position", new BufferAttribute(positions, 3));
  const [world, octree, bvh] = [
    new World(scene),
    new Octree().fromGraphNode(scene),
    new MeshBVH(geometry, { strategy: SAH }),
  ];
  const count = (/** @type {(ray: Ray) => unknown} */ cast) => () =>
    all.reduce((hits, ray) => hits + (cast(ray) ? 1 : 0), 0);
  const jobs = {
    World: count((ray) => world.castRay(ray.origin, ray.direction)),
    bvhBothSides: count((ray) => bvh.raycastFirst(ray, DoubleSide)),
    Octree: count((ray) => octree.rayIntersect(ray)),
    bvhFronts: count((ray) => bvh.raycastFirst(ray, FrontSide)),
  };
  const disagreement =
    Math.abs(jobs.World() - jobs.bvhBothSides()) + Math.abs(jobs.Octree() - jobs.bvhFronts());
  if (disagreement > RAYS / 1000) throw new Error(`the engines disagree on ${disagreement} rays`);
  const timings = Object.entries(bestOf(jobs)).map(([name, total]) => [name, total / RAYS]);
  [world, octree].forEach((ours) => ours.dispose());
  return /** @type {Timings} */ (Object.fromEntries(timings));
}
