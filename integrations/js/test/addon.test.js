// The drop-in, beside three.js's own addons.

import assert from "node:assert/strict";
import path from "node:path";
import { test } from "node:test";

import { Capsule, Octree, OctreeHelper } from "octostep/three";
import { Box3, Group, InstancedMesh, Ray, Sphere, Triangle } from "three";
import { OctreeHelper as AddonHelper } from "three/addons/helpers/OctreeHelper.js";
import { Capsule as AddonCapsule } from "three/addons/math/Capsule.js";
import { Octree as AddonOctree } from "three/addons/math/Octree.js";

import { assertNear, at, box, DOWN, inRepository } from "./support/kit.js";
import { loadLevel, realLevels } from "./support/levels.js";
import { seeded } from "./support/random.js";

/** @typedef {{ normal: import("three").Vector3, depth: number } | false} Push */

const FLOOR = new Triangle(at(-9, 0, -9), at(0, 0, 9), at(9, 0, -9));
const pushOf = (/** @type {Push} */ push) => (push ? push.normal.clone().multiplyScalar(push.depth) : at());
const standing = (y = 0, x = 0) => new AddonCapsule(at(x, y + 0.35), at(x, y + 1), 0.35);
/** @type {(octree: Octree | AddonOctree, x: number) => number | undefined} */
const heightAt = (octree, x) => (octree.rayIntersect(new Ray(at(x, 9, 0.1), DOWN)) || undefined)?.position.y;

test("it has every method and field of the addons, with their defaults", () => {
  const pairs = [
    [new Octree(), new AddonOctree()],
    [new Capsule(), new AddonCapsule()],
  ];
  for (const [ours, theirs] of pairs) {
    for (const key of Object.getOwnPropertyNames(Object.getPrototypeOf(theirs))) {
      assert.equal(typeof Reflect.get(ours, key), "function", key);
    }
    for (const [key, value] of Object.entries(theirs)) assert.deepEqual(Reflect.get(ours, key), value, key);
  }
});

test("a triangle has one side, and pushes as the addon's does", () => {
  const [ours, theirs] = [
    new Octree().addTriangle(FLOOR).build(),
    new AddonOctree().addTriangle(FLOOR).build(),
  ];
  for (const y of [0.1, -0.1, -0.34, -0.6, -0.99, -1.1, -1.5]) {
    const sphere = new Sphere(at(0, y + 0.35), 0.35);
    const cube = new Box3().setFromCenterAndSize(at(0, y + 0.5), at(1, 1, 1));
    /** @type {((octree: Octree | AddonOctree) => Push)[]} */
    const queries = [
      (octree) => octree.capsuleIntersect(standing(y)),
      (octree) => octree.sphereIntersect(sphere),
      (octree) => octree.boxIntersect(cube),
      (octree) => octree.triangleCapsuleIntersect(standing(y), FLOOR),
      (octree) => octree.triangleSphereIntersect(sphere, FLOOR),
      (octree) => octree.triangleBoxIntersect(cube, FLOOR),
    ];
    for (const query of queries) {
      const [found, expected] = [query(ours), query(theirs)];
      assert.deepEqual(Object.keys(found).sort(), Object.keys(expected).sort(), `${query} at ${y}`);
      assertNear(pushOf(found), pushOf(expected).toArray(), 1e-6);
    }
  }
  assert.equal(ours.rayIntersect(new Ray(at(0, -1), at(0, 1))), false);
  const hit = ours.rayIntersect(new Ray(at(0, 2), DOWN));
  assert.deepEqual(hit, theirs.rayIntersect(new Ray(at(0, 2), DOWN)));
  assert.equal(hit && hit.triangle, FLOOR);
});

test("the pushes of a corner add up", () => {
  const corner = new Group().add(box([0, -0.5, 0], [9, 1, 9]), box([1, 0, 0], [1, 9, 9]));
  assertNear(
    pushOf(new Octree().fromGraphNode(corner).capsuleIntersect(standing(-0.1, 0.2))),
    [-0.05, 0.1, 0],
    1e-6,
  );
});

test("builds add up until it is cleared, and only meshes on its layers count", () => {
  for (const octree of [new Octree(), new AddonOctree()]) {
    const [hidden, instanced] = [box([4, 0, 0]), new InstancedMesh(box([0, 0, 0]).geometry, undefined, 0)];
    hidden.layers.set(3);
    instanced.position.x = 6;
    assert.equal(octree.capsuleIntersect(standing()), false);
    octree
      .fromGraphNode(box([0, 0, 0]))
      .fromGraphNode(new Group().add(box([2, -1, 0]), box([0, 2, 3]), hidden, instanced));
    assert.deepEqual(
      [0, 2, 4, 6].map((x) => heightAt(octree, x)),
      [0.5, -0.5, undefined, 0.5],
    );
    assert.deepEqual(
      [octree.bounds, octree.box?.min],
      [new Box3(at(-0.5, -1.5, -0.5), at(6.5, 2.5, 3.5)), at(-0.51, -1.51, -0.51)],
    );
    octree.clear().layers.set(3);
    assert.deepEqual([heightAt(octree, 0), octree.box], [undefined, null]);
    octree.fromGraphNode(new Group().add(box([2, 1, 0]), hidden));
    assert.deepEqual(
      [2, 4].map((x) => heightAt(octree, x)),
      [undefined, 0.5],
    );
  }
});

test("the getters add each triangle that is touched, once", () => {
  const octree = new Octree().fromGraphNode(new Group().add(box([0, -0.5, 0]), box([9, 0, 0])));
  /** @type {Triangle[]} */
  const triangles = [];
  octree.getCapsuleTriangles(standing(-0.1), triangles);
  octree.getSphereTriangles(new Sphere(at(), 0.1), triangles);
  octree.getBoxTriangles(new Box3(at(-0.1, -0.1, -0.1), at(0.1, 0.1, 0.1)), triangles);
  assert.deepEqual(
    triangles.map((triangle) => triangle.getNormal(at()).y),
    [1, 1],
  );
  octree.getRayTriangles(new Ray(at(0.1, 9, 0.2), DOWN), triangles);
  assert.deepEqual(
    triangles.map((triangle) => triangle.getNormal(at()).y),
    [1, 1, -1],
  );
});

test("a mesh that is refused is named, and leaves the octree as it was", () => {
  const [octree, broken] = [new Octree().fromGraphNode(box([0, 0, 0])), box([4, 0, 0], [1, 1, 1], "Vase")];
  broken.geometry.attributes.position.setX(3, NaN);
  assert.throws(
    () => octree.fromGraphNode(new Group().add(box([2, 0, 0]), broken)),
    /mesh "Vase": .* isn't finite/,
  );
  octree.fromGraphNode(box([6, 0, 0]));
  assert.deepEqual(
    [0, 2, 6].map((x) => heightAt(octree, x)),
    [0.5, undefined, 0.5],
  );
});

test("our capsule does what theirs does", () => {
  const random = seeded(1);
  const point = () => at(random(), random(), random()).multiplyScalar(4);
  for (let trial = 0; trial < 500; trial++) {
    const [start, end, offset, cube] = [
      point(),
      point(),
      point().subScalar(2),
      new Box3().setFromPoints([point(), point()]),
    ];
    const [ours, theirs] = [new Capsule(), new AddonCapsule()];
    for (const capsule of [ours, theirs]) {
      capsule.set(start, end, 0.3);
      capsule.translate(offset);
    }
    assert.deepEqual({ ...ours.clone() }, { ...theirs.clone() });
    assert.deepEqual(
      [ours.getCenter(at()), ours.intersectsBox(cube)],
      [theirs.getCenter(at()), theirs.intersectsBox(cube)],
    );
  }
});

test("either helper draws either octree", () => {
  const scene = new Group().add(...[0, 3, 9].map((x) => box([x, x, 0])));
  for (const octree of [new Octree().fromGraphNode(scene), new AddonOctree().fromGraphNode(scene)]) {
    const helpers = [new OctreeHelper(octree), new AddonHelper(/** @type {AddonOctree} */ (octree))];
    const [ours, theirs] = helpers.map(({ geometry }) => [...geometry.attributes.position.array].sort());
    assert.ok(ours.length > 3 * 72);
    assert.deepEqual(ours, theirs);
  }
});

/**
 * Both octrees of a level, and places on its triangles.
 * @param {string} file
 * @param {number} scale
 */
async function sideBySide(file, scale) {
  const [{ scene }, random] = [await loadLevel(file, scale), seeded(2)];
  const [ours, theirs] = [new Octree().fromGraphNode(scene), new AddonOctree().fromGraphNode(scene)];
  /** @type {Triangle[]} */
  const triangles = [];
  ours.getBoxTriangles(ours.bounds, triangles);
  const places = Array.from({ length: 2000 }, () => {
    const triangle = triangles[Math.floor(random() * triangles.length)];
    const point = triangle.a.clone().lerp(triangle.b, random()).lerp(triangle.c, random());
    return { point, normal: triangle.getNormal(at()) };
  });
  return { ours, theirs, triangles, places, random };
}

/**
 * For each of the three shapes, the metres between the two pushes. They are up to 3 cm deep, as after a substep.
 * @param {Awaited<ReturnType<typeof sideBySide>>} level
 */
function pushDifferences({ ours, theirs, places, random }) {
  return places.flatMap(({ point, normal }) => {
    const over = (/** @type {number} */ reach) =>
      point.clone().addScaledVector(normal, reach - 0.03 * random());
    const sphere = new Sphere(over(0.35), 0.35);
    const capsule = new AddonCapsule(
      sphere.center,
      at(0, normal.y < 0 ? -0.65 : 0.65).add(sphere.center),
      0.35,
    );
    const cube = new Box3().setFromCenterAndSize(over(0.35 * normal.manhattanLength()), at(0.7, 0.7, 0.7));
    return Object.entries({ Sphere: sphere, Capsule: capsule, Box: cube }).flatMap(([name, shape]) => {
      /** @type {(octree: object, method: string, other?: unknown) => Push} */
      const ask = (octree, method, other) => Reflect.get(octree, method).call(octree, shape, other);
      /** @type {Triangle[]} */
      const touched = [];
      ask(ours, `get${name}Triangles`, touched);
      // A shape that is deep in something else too has no one way out.
      const isDeep = touched.some(
        (it) => pushOf(ask(theirs, `triangle${name}Intersect`, it)).length() > 0.05,
      );
      const [a, b] = [ours, theirs].map((octree) => pushOf(ask(octree, `${name.toLowerCase()}Intersect`)));
      return isDeep ? [] : [a.distanceTo(b)];
    });
  });
}

const levels = [{ file: inRepository("crates/level/assets/sample.gltf"), scale: 1 }, ...realLevels()];
for (const { file, scale } of levels) {
  test(`it agrees with the addon on ${path.basename(file)}`, async (context) => {
    const level = await sideBySide(file, scale);
    const { ours, theirs, triangles, places, random } = level;
    const rays = places.map(
      ({ point, normal }) =>
        new Ray(
          point.clone().addScaledVector(normal, 0.5 + random()),
          at(random(), random(), random()).subScalar(0.5).normalize(),
        ),
    );
    /** @type {(ray: Ray, distance: number | undefined) => boolean} */
    const weFind = (ray, distance = Infinity) => {
      const found = (ours.rayIntersect(ray) || undefined)?.distance ?? Infinity;
      return found === distance || Math.abs(found - distance) < 0.01;
    };
    const disputed = rays.filter((ray) => !weFind(ray, (theirs.rayIntersect(ray) || undefined)?.distance));
    // The addon loses some triangles that lie on the walls of its cells, so a test of every triangle decides.
    const wrong = disputed.filter((ray) => {
      const points = triangles.flatMap(({ a, b, c }) => ray.intersectTriangle(a, b, c, true, at()) ?? []);
      return !weFind(ray, Math.min(...points.map((point) => point.distanceTo(ray.origin))));
    });
    const differences = pushDifferences(level);
    const within = (/** @type {number} */ metres) =>
      differences.filter((it) => it < metres).length / differences.length;
    context.diagnostic(`rays: ${disputed.length} differ, ${wrong.length} of them not by the addon's fault`);
    context.diagnostic(
      `${differences.length} pushes within 1 mm, 1 cm and 5 cm: ${[0.001, 0.01, 0.05].map((it) => within(it).toFixed(3))}`,
    );
    assert.ok(wrong.length <= rays.length / 1000);
    assert.ok(differences.length > 500 && within(0.01) > 0.95 && within(0.05) > 0.98);
  });
}
