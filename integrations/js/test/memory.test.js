import assert from "node:assert/strict";
import { test } from "node:test";
import { setImmediate } from "node:timers/promises";
import v8 from "node:v8";
import vm from "node:vm";

import { FirstPersonControls, Octree, World } from "octostep/three";
import { Group, Mesh, PerspectiveCamera, SphereGeometry } from "three";

import { at, block, box, DT } from "./support/kit.js";

// Inlining can hide an allocation, and whether it happens differs from run to run.
v8.setFlagsFromString("--no-turbo-inlining");
v8.setFlagsFromString("--expose-gc");
/** @type {() => void} */
const collectGarbage = vm.runInNewContext("gc");

/** The modules start on first use, so their memories can be caught here. @type {WebAssembly.Memory[]} */
const memories = [];
WebAssembly.Instance = new Proxy(WebAssembly.Instance, {
  construct(Instance, args) {
    const instance = Reflect.construct(Instance, args);
    memories.push(instance.exports.memory);
    return instance;
  },
});
const moduleBytes = () => memories.reduce((sum, memory) => sum + memory.buffer.byteLength, 0);

const GLOBE = new Mesh(new SphereGeometry(9, 200, 200));

function makeBoth() {
  const world = new World(GLOBE);
  for (let index = 0; index < 100; index++) world.addCharacter({ position: at(index, 9) });
  world.step(DT);
  return [world, new Octree().fromGraphNode(GLOBE)];
}

/**
 * Thirty of these would take over 200 MB if none were freed. The room that one build asks for is 16 MB.
 * @param {() => unknown} makeAndDrop
 */
async function assertLevelsOff(makeAndDrop) {
  for (let round = 0; round < 5; round++) await makeAndDrop();
  const before = moduleBytes();
  for (let round = 0; round < 30; round++) await makeAndDrop();
  assert.ok(before > 0 && moduleBytes() - before < 40e6, `from ${before} to ${moduleBytes()} bytes`);
}

test("dispose frees memory at once", () => {
  const kept = [];
  return assertLevelsOff(() => makeBoth().forEach((it) => (it.dispose(), kept.push(it))));
});

test("what is forgotten is freed with the garbage", () => {
  return assertLevelsOff(async () => {
    makeBoth();
    for (let turn = 0; turn < 3; turn++) {
      collectGarbage();
      await setImmediate();
    }
  });
});

test("a step makes no garbage, with events, a platform, a crowd and a camera", () => {
  const raft = Object.assign(box([0, -0.5, 0], [30, 1, 30]), { userData: { isStatic: false } });
  const world = new World(new Group().add(raft));
  world.add(block([-30, 1, -30], [30, 2.5, 30]), { volume: "trigger", position: at(0, 1.2) });
  const controls = new FirstPersonControls(new PerspectiveCamera(), null, world, { position: at(0, 0, 9) });
  const crowd = [0, 1, 2, 3].map((x) => world.addCharacter({ position: at(x), mass: 80 }));
  let events = 0;
  crowd.forEach((character) => character.on("entered", () => events++));
  const frames = (/** @type {number} */ count) => {
    for (let frame = 0; frame < count; frame++) {
      raft.position.x = 0.01 * Math.abs((frame % 200) - 100);
      for (let index = 0; index < crowd.length; index++) {
        crowd[index].input.direction.x = -0.1 * crowd[index].position.x;
        crowd[index].input.jump = frame % 50 === index ? "pressed" : "released";
      }
      controls.update(DT);
    }
  };
  const young = () =>
    v8.getHeapSpaceStatistics().find((space) => space.space_name === "new_space")?.space_used_size ?? NaN;
  // Until an engine has compiled a function for speed, it allocates for every float.
  const bytesAFrame = Array.from({ length: 30 }, () => {
    frames(2000);
    collectGarbage();
    const before = young();
    frames(2000);
    return (young() - before) / 2000;
  });
  assert.ok(events > 1000);
  assert.ok(
    bytesAFrame.slice(-5).every((bytes) => bytes >= 0 && bytes < 2),
    `${bytesAFrame}`,
  );
});
