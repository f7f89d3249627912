// Every argument of every method is replaced with junk in turn, and so is every field of one.

import assert from "node:assert/strict";
import { test } from "node:test";

import { OctostepError } from "octostep";
import { Octree, World } from "octostep/three";
import { Box3, Ray, Sphere, Triangle } from "three";

import { at, block, box, DOWN, DT, run } from "./support/kit.js";
import { seeded } from "./support/random.js";

const JUNK = [
  undefined,
  null,
  NaN,
  Infinity,
  -1,
  0.5,
  1e30,
  1e300,
  "1",
  true,
  1n,
  {},
  [],
  [NaN],
  [null],
  () => {},
  new Uint8Array(9),
];

/**
 * Copies of `value`, each with one part of it spoilt.
 * @param {unknown} value
 * @returns {unknown[]}
 */
function spoilt(value) {
  const isPlain = Array.isArray(value) || value?.constructor === Object || Object(value).isVector3;
  const parts = isPlain ? Object.entries(Object(value)).slice(0, 12) : [];
  const copy = () => (Array.isArray(value) ? [...value] : { ...Object(value) });
  return [
    ...JUNK,
    ...parts.flatMap(([key, part]) => spoilt(part).map((it) => Object.assign(copy(), { [key]: it }))),
  ];
}

function setUp() {
  const raft = Object.assign(box([0, -0.5, 0], [9, 1, 9]), { userData: { isStatic: false } });
  const world = new World(raft);
  const [crate, player] = [world.add({ radius: 1 }, { position: at(3) }), world.addCharacter()];
  run(world, 0.1);
  return { world, raft, crate, player };
}

/** @type {(parts: ReturnType<typeof setUp>) => [object, string, ...unknown[]][]} */
const calls = ({ world, raft, crate, player }) => {
  const [turn, ball] = [
    { x: 0, y: 0, z: 0, w: 1 },
    { center: at(), radius: 1 },
  ];
  const mesh = { positions: [0, 0, 0, 1, 0, 0, 0, 0, 1], indices: [0, 1, 2], tags: [1] };
  const filter = { layers: 1, exclude: [crate], ignoredTags: [1], asOf: { scene: world.snapshot().scene } };
  const matrix = [...raft.matrixWorld.elements];
  const shapes = [
    ball,
    mesh,
    block([0, 0, 0], [1, 1, 1]),
    { start: at(), end: at(1), radius: 1 },
    { halfExtents: at(1, 1, 1), rotation: turn },
    { points: [1, 0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0] },
    { heights: [0, 0, 0, 0], columns: 2, cellSize: { x: 1, z: 1 }, cells: [0] },
  ];
  const settings = {
    radius: 0.3,
    up: at(0, 1),
    mass: 1,
    layers: 1,
    airJumps: 1,
    mantle: { reach: 1 },
    surfaces: [{ tag: 1, grip: 1 }],
    ignoredColliders: [crate],
    preset: "default",
  };
  return [
    ...shapes.map((shape) => /** @type {[object, string, unknown]} */ ([world, "add", shape])),
    [
      world,
      "add",
      ball,
      {
        position: at(),
        rotation: turn,
        scale: at(1, 1, 1),
        id: 1,
        parent: crate,
        layers: 1,
        tag: 1,
        surfaceVelocity: at(),
        oneWay: true,
        volume: "water",
      },
    ],
    [
      world,
      "addLevel",
      [
        { name: "a" },
        { name: "b", parent: 0, matrix, meshes: [mesh], properties: { layer: 1 }, isAnimated: true },
      ],
    ],
    [
      world,
      "addObject",
      box([0, 0, 0]),
      { animations: [], filter: () => true, tagOf: () => 1, hideMarked: true },
    ],
    [world, "removeObject", raft, 0],
    [world, "colliderOf", raft, 0],
    [world, "teleportObject", raft],
    [world, "addCharacter", { position: at(), id: 1, radius: 0.3 }],
    [world, "findStart", { radius: 0.3 }],
    [world, "step", DT],
    [world, "restore", { ...world.snapshot() }],
    [world, "loadScene", world.snapshot().scene],
    [world, "castRay", at(), DOWN, { ...filter, maxDistance: 1 }],
    [world, "castShape", ball, at(1), { startOverlap: "hit" }],
    [world, "contacts", ball],
    [world, "closestPoint", at()],
    [world, "slide", ball, at(1)],
    [world, "pushOut", ball],
    [world, "volumesAt", ball],
    [world, "trianglesInBox", block([0, 0, 0], [1, 1, 1])],
    [world, "debugLines", { surfaces: 1 }],
    [crate, "moveTo", at(), turn],
    [crate, "setMatrix", matrix, "move"],
    [crate, "getPose", 1],
    [crate, "velocityAt", at()],
    [crate, "attachTo", world.colliderOf(raft)],
    [crate, "configure", { scale: at(2, 2, 2), tag: 1 }],
    [
      crate,
      "setTrack",
      {
        keyframes: [{ time: 0, position: at(), rotation: turn }],
        easing: "smooth",
        repeat: "loop",
        start: 0,
      },
    ],
    [player, "configure", settings],
    [player, "teleport", at(), crate],
    [player, "addImpulse", at(1)],
    [player, "getEye", at(), 1],
    [player, "setUpright", { deck: crate, up: at(0, 1) }],
    [player, "setUpright", { planet: at(0, -9) }],
    [player, "nearestFloor", at(), 1],
    [player, "lookAhead", 1, DT],
    [player, "on", "landed", () => {}],
    [player, "loadState", player.saveState()],
    [player, "loadInput", player.saveInput()],
    [player, "loadSettings", player.saveSettings()],
  ];
};

/**
 * Whether `act` was refused, which it may be only with our own error.
 * @param {() => unknown} act
 */
function isRefused(act) {
  try {
    act();
    return false;
  } catch (error) {
    if (!(error instanceof OctostepError)) throw error;
    return true;
  }
}

const all = (/** @type {ReturnType<typeof setUp>} */ { world, player }) => [
  world.snapshot().scene,
  player.saveState(),
  player.saveSettings(),
];

calls(setUp()).forEach(([, method, ...sound], index) => {
  test(`${method} refuses junk and changes nothing, or takes it and goes on`, () => {
    assert.doesNotThrow(() => {
      const [owner, , ...args] = calls(setUp())[index];
      Reflect.get(owner, method).apply(owner, args);
    });
    for (let variant = JUNK.length; variant < spoilt(sound).length; variant++) {
      const parts = setUp();
      const [[owner, , ...args], before] = [calls(parts)[index], all(parts)];
      if (isRefused(() => Reflect.get(owner, method).apply(owner, spoilt(args)[variant]))) {
        assert.deepEqual(all(parts), before);
      }
      run(parts.world, 0.05);
      assert.ok(Number.isFinite(parts.player.position.length()));
      parts.world.dispose();
    }
  });
});

test("a junk input is refused before the step has changed anything", () => {
  const parts = setUp();
  const { world, player } = parts;
  const sound = {
    ...player.input,
    velocity: at(1),
    ability: { velocity: at(1), blend: "add", exitSpeed: 1 },
  };
  const refusals = spoilt(sound)
    .slice(JUNK.length)
    .filter((input) => {
      const before = all(parts);
      Object.assign(player.input, input);
      return isRefused(() => world.step(DT)) && assert.deepEqual(all(parts), before) === undefined;
    });
  assert.ok(refusals.length > 150);
  Object.assign(player.input, sound);
  world.step(DT);
});

test("damaged bytes are refused or harmless", () => {
  const random = seeded(1);
  let refusals = 0;
  for (let trial = 0; trial < 3000; trial++) {
    const parts = setUp();
    const { world, player } = parts;
    const [before, which] = [all(parts), trial % 3];
    const bytes = before[which].slice();
    bytes[Math.floor(random() * bytes.length)] = Math.floor(256 * random());
    const load = [
      () => world.loadScene(bytes),
      () => player.loadState(bytes),
      () => player.loadSettings(bytes),
    ][which];
    if (isRefused(load)) {
      assert.deepEqual(all(parts), before);
      refusals++;
    }
    isRefused(() => run(world, 0.05));
    world.dispose();
  }
  assert.ok(refusals > 300);
});

test("the octree refuses junk, and goes on", () => {
  const octree = new Octree().fromGraphNode(box([0, 0, 0]));
  const triangle = { ...new Triangle(at(0, 9), at(1, 9), at(0, 9, 1)) };
  const [capsule, sphere, cube, ray] = [
    { start: at(), end: at(0, 1), radius: 1 },
    { ...new Sphere(at(), 1) },
    { ...new Box3(at(), at(1, 1, 1)) },
    { ...new Ray(at(), DOWN) },
  ];
  /** @type {[string, ...unknown[]][]} */
  const sound = [
    ["capsuleIntersect", capsule],
    ["sphereIntersect", sphere],
    ["boxIntersect", cube],
    ["rayIntersect", ray],
    ["getRayTriangles", ray, []],
    ["triangleCapsuleIntersect", capsule, triangle],
    ["fromGraphNode", box([9, 0, 0])],
    ["addTriangle", triangle],
  ];
  for (const [method, ...args] of sound) {
    const junk = spoilt(args).slice(JUNK.length);
    assert.ok(
      junk.filter((it) => isRefused(() => Reflect.get(octree, method).apply(octree, it))).length >=
        JUNK.length,
    );
    assert.equal((octree.build().rayIntersect(new Ray(at(-0.3, 2), DOWN)) || undefined)?.distance, 1.5);
  }
});

test("a world that has been disposed of says so", () => {
  const parts = setUp();
  const sound = calls(parts).filter(
    ([, method]) => !["on", "loadInput", "removeObject", "colliderOf", "teleportObject"].includes(method),
  );
  parts.world.dispose();
  parts.world.dispose();
  for (const [owner, method, ...args] of sound) {
    assert.throws(() => Reflect.get(owner, method).apply(owner, args), { code: "disposed" }, method);
  }
});
