// A world made from three.js's objects.

import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { test } from "node:test";

import { FirstPersonControls, World, WorldHelper } from "octostep/three";
import * as THREE from "three";

import { assertNear, at, box, DOWN, DT, inRepository, run } from "./support/kit.js";
import { loadLevel, realLevels, TEST_DATA } from "./support/levels.js";
import { seeded } from "./support/random.js";

const { Group, Matrix4, Mesh } = THREE;
const SAMPLE = inRepository("crates/level/assets/sample.gltf");
/** @type {(world: World, x: number) => import("octostep/three").Hit | undefined} */
const under = (world, x) => world.castRay(at(x, 9, 0.1), DOWN, { layers: ~(1 << 31) });
const dynamic = (/** @type {THREE.Object3D} */ object) =>
  Object.assign(object, { userData: { isStatic: false } });

/**
 * Rays must hit the front of what three.js's own raycaster hits.
 * @param {THREE.Object3D} root
 */
function assertMatchesRaycaster(root, world = new World(root)) {
  root.updateMatrixWorld(true);
  const [random, raycaster, bounds] = [seeded(1), new THREE.Raycaster(), world.getBounds()];
  assert.ok(bounds);
  let hits = 0;
  for (let trial = 0; trial < 400; trial++) {
    const size = bounds.max.clone().sub(bounds.min);
    raycaster.set(at(random(), 1, random()).multiply(size).add(bounds.min).sub(DOWN), DOWN);
    const [expected, hit] = [raycaster.intersectObject(root)[0], world.castRay(raycaster.ray.origin, DOWN)];
    assert.ok(hit?.object === expected?.object);
    if (!hit) continue;
    assert.deepEqual([hit.instanceId, hit.side], [expected.instanceId ?? expected.batchId, "front"]);
    assertNear(hit.distance, expected.distance, 1e-3);
    hits++;
  }
  assert.ok(hits > 20, `only ${hits} hits`);
}

/** @param {number} index */
function scattered(index) {
  const rotation = new THREE.Quaternion().setFromEuler(new THREE.Euler(index, 2 * index, 0));
  return new Matrix4().compose(
    at(2 * (index % 20), index % 3, 2 * Math.floor(index / 20)),
    rotation,
    at(1, 0.5, 0.8),
  );
}

test("scaled, mirrored and sheared meshes are where they are drawn", () => {
  const [mirrored, sheared] = [box([2, 0, 0]), box([-1, 0, 0])];
  mirrored.scale.set(-1, 2, 1);
  sheared.rotation.z = 0.7;
  // The raycaster's own bounding sphere doesn't allow for a shear.
  sheared.geometry.boundingSphere = new THREE.Sphere(at(), 9);
  const root = new Group().add(mirrored, dynamic(sheared), box([0.5, 0, 0]));
  root.scale.set(3, 1, 2);
  assertMatchesRaycaster(root);
});

test("so are quantized, interleaved, morphed and partly drawn ones", () => {
  const meshes = [0, 1.5, 3, 4.5, 6].map((x) => box([x, 0, 0]));
  const [quantized, coarse, interleaved, morphed, partial] = meshes.map((mesh) => mesh.geometry);
  const floats = [...quantized.attributes.position.array];
  quantized.setAttribute(
    "position",
    new THREE.Int16BufferAttribute(
      floats.map((it) => it * 32767),
      3,
      true,
    ),
  );
  coarse.setAttribute(
    "position",
    new THREE.Int8BufferAttribute(
      floats.map((it) => it * 127),
      3,
      true,
    ),
  );
  const padded = new Float32Array(floats.flatMap((it, index) => (index % 3 ? [it] : [9, it])));
  interleaved.setAttribute(
    "position",
    new THREE.InterleavedBufferAttribute(new THREE.InterleavedBuffer(padded, 4), 3, 1),
  );
  morphed.morphAttributes.position = [
    new THREE.Float32BufferAttribute(
      floats.map((it) => 1.5 * it),
      3,
    ),
  ];
  meshes[3].morphTargetInfluences = [0.5];
  partial.setDrawRange(12, 3);
  assertMatchesRaycaster(new Group().add(...meshes));
});

test("so are instances, merged or sharing a tree, and still or moving", () => {
  for (const [count, segments, isStatic] of /** @type {const} */ ([
    [40, 8, true],
    [400, 24, true],
    [40, 8, false],
  ])) {
    const mesh = new THREE.InstancedMesh(
      new THREE.SphereGeometry(1, segments, segments),
      undefined,
      count + 5,
    );
    for (let index = 0; index < count + 5; index++) mesh.setMatrixAt(index, scattered(index));
    Object.assign(mesh, { count, userData: { isStatic } }).position.set(3, 1, 2);
    const world = new World(mesh);
    assertMatchesRaycaster(mesh, world);
    assert.equal(world.colliderOf(mesh, 0) === world.colliderOf(mesh, 1), count === 40 && isStatic);
  }
});

test("so is a batch, with gaps in it", () => {
  for (const prepare of [
    (/** @type {THREE.BufferGeometry} */ it) => it,
    (/** @type {THREE.BufferGeometry} */ it) => it.toNonIndexed(),
  ]) {
    const batch = new THREE.BatchedMesh(50, 2000, 4000);
    const ids = [new THREE.BoxGeometry(), new THREE.SphereGeometry(1, 8, 8)].map((it) =>
      batch.addGeometry(prepare(it)),
    );
    for (let index = 0; index < 40; index++)
      batch.setMatrixAt(batch.addInstance(ids[index % 2]), scattered(index));
    batch.deleteInstance(3).deleteInstance(20);
    assertMatchesRaycaster(batch);
  }
});

test("a hundred million instanced triangles share one tree, and more copies than the limit are refused", () => {
  const forest = new THREE.InstancedMesh(new THREE.SphereGeometry(1, 100, 100), undefined, 5000);
  for (let index = 0; index < forest.count; index++) forest.setMatrixAt(index, scattered(index));
  assert.equal(under(new World(forest), 4)?.instanceId, 2);
  forest.scale.y = 2;
  assert.throws(() => new World(forest), { code: "over-limit" });
});

test("marks mean what they do in a level file", async () => {
  const { scene, animations } = await loadLevel(SAMPLE);
  const world = new World(scene, { animations });
  const named = (/** @type {string} */ name) => /** @type {THREE.Object3D} */ (scene.getObjectByName(name));
  const roles = ["Floor", "Bush-nocol", "Fence-colonly", "Rungs-ladder", "Tank-water", "Goal"].map((name) => {
    return [world.colliderOf(named(name))?.role, named(name).visible].join();
  });
  assert.deepEqual(roles, [
    "solid,true",
    ",true",
    "solid,false",
    "ladder,true",
    "water,true",
    "trigger,false",
  ]);
  assert.equal(
    new Set(["Floor", "Deck", "Gate", "Lift"].map((name) => world.colliderOf(named(name)))).size,
    3,
  );
  assert.deepEqual([world.colliderOf(named("Window"))?.layers, world.warnings], [1 << 3, []]);
  assertNear(world.findStart()?.position, [0, 0, 2]);

  const [mixer, rider] = [
    new THREE.AnimationMixer(scene),
    world.addCharacter({ position: at(0, 0.06, -6.5) }),
  ];
  mixer.clipAction(animations[0]).play();
  run(world, 5, () => mixer.update(DT));
  assertNear(rider.position, [0, 3, -6.5]);
  assert.ok(new WorldHelper(world).geometry.attributes.position.count > 100);
});

test("a loaded name keeps its number apart, and a node of several materials is one volume", () => {
  const pane = Object.assign(box([0, 0, 0], [1, 1, 1], "Pane-layer3001"), {
    userData: { name: "Pane-layer3.001" },
  });
  const gate = Object.assign(new Group(), { name: "Gate-trigger", userData: { name: "Gate-trigger" } });
  gate.add(...[4, 6].map((x) => new Mesh(new THREE.BoxGeometry().translate(x, 0, 0))));
  const coin = box([9, 0, 0], [0.2, 0.2, 0.2], "Coin-nocol");
  const pickup = box([0, 0, 0], [1, 1, 1], "Pickup-trigger").add(coin);
  const world = new World(new Group().add(pane, gate, pickup));
  assert.equal(world.colliderOf(pane)?.layers, 1 << 3);
  assert.ok(world.volumesAt({ center: at(5), radius: 0 })[0].object === gate);
  assert.deepEqual([gate.visible, pickup.visible, pickup.layers.mask, coin.layers.mask], [false, true, 0, 1]);
});

test("a filter leaves objects out, materials give tags, and of levels of detail the finest counts", () => {
  const [ice, stone] = ["ice", "stone"].map((name) => new THREE.MeshBasicMaterial({ name }));
  const rink = new Mesh(new THREE.BoxGeometry(), [stone, stone, ice, stone, stone, stone]);
  const statue = new THREE.LOD().addLevel(box([2, 0, 0]), 0).addLevel(box([2, 1, 0]), 50);
  const root = new Group().add(rink, statue, box([4, 0, 0], [1, 1, 1], "sky"));
  const world = new World(root, { filter: (it) => it.name !== "sky", tagOf: (it) => (it === ice ? 1 : 2) });
  assert.deepEqual([under(world, 0)?.tag, world.castRay(at(-9), at(1))?.tag], [1, 2]);
  assert.deepEqual([under(world, 2)?.point.y, under(world, 4)], [0.5, undefined]);
});

test("objects come and go, static ones too", () => {
  const [walls, crate] = [[0, 2, 4].map((x) => box([x, 0, 0])), dynamic(box([6, 0, 0]))];
  const row = new THREE.InstancedMesh(new THREE.BoxGeometry(), undefined, 2);
  [8, 10].forEach((x, index) => row.setMatrixAt(index, new Matrix4().makeTranslation(x, 0, 0)));
  const world = new World(new Group().add(...walls, row));
  const standing = () => [0, 2, 4, 6, 8, 10].filter((x) => under(world, x));
  world.addObject(crate);
  assert.throws(() => world.addObject(crate), /in the world already/);
  world.removeObject(walls[1]);
  world.removeObject(row, 0);
  assert.deepEqual(
    [standing(), under(world, 4)?.object === walls[2], under(world, 10)?.instanceId],
    [[0, 4, 6, 10], true, 1],
  );
  world.removeObject(crate);
  world.addObject(walls[1]);
  world.step(DT);
  assert.deepEqual(standing(), [0, 2, 4, 10]);
});

test("an object that is scaled to nothing is away until it grows, and a teleport carries nobody", () => {
  const raft = dynamic(box([0, -0.5, 0]));
  const world = new World(raft);
  const heights = [0, 4, 1].map(
    (scale) => (raft.scale.setScalar(scale), world.sync(), under(world, 0)?.point.y),
  );
  assert.deepEqual(heights, [undefined, 1.5, 0]);
  const rider = world.addCharacter();
  world.step(DT);
  raft.position.x = 50;
  world.teleportObject(raft);
  run(world, 0.2);
  assert.deepEqual([rider.position.x, rider.status], [0, "airborne"]);
});

test("on a ship, at uneven frame rates, the camera is as steady as if it were parked", () => {
  const lift = dynamic(box([3, 0, 0], [2, 0.2, 2]));
  const ship = dynamic(new Group()).add(box([0, -0.5, 0], [20, 1, 20]), lift);
  const [world, camera, random] = [new World(ship), new THREE.PerspectiveCamera(), seeded(1)];
  const late = box([0, 0.1, 0], [1, 0.1, 1]);
  lift.add(late);
  world.addObject(late);
  const controls = new FirstPersonControls(camera, null, world, { position: at(3, 0.16, 0) });
  controls.update(DT);
  for (let frame = 0; frame < 300; frame++) {
    const delta = 0.004 + 0.03 * random();
    ship.translateZ(-40 * delta).rotateY(0.3 * delta);
    lift.position.y += delta;
    controls.update(delta);
    assertNear(lift.worldToLocal(camera.position.clone()), [0, 1.805, 0], 0.002);
    assert.ok(camera.quaternion.angleTo(ship.quaternion) < 0.002);
  }
  assert.ok(controls.character.ground?.object === late);
});

test("a fall off the world ends at the start", () => {
  const controls = new FirstPersonControls(
    new THREE.PerspectiveCamera(),
    null,
    new World(box([5, 0, 0], [9, 1, 9])),
  );
  const start = controls.character.position.toArray();
  controls.character.teleport(at(99));
  for (let frame = 0; frame < 120; frame++) controls.update(DT);
  assertNear(controls.character.position, start, 0.02);
});

test("a snapshot puts objects back too", () => {
  const raft = dynamic(box([0, -0.5, 0], [9, 1, 9]));
  const world = new World(raft);
  const rider = world.addCharacter({ position: at(1) });
  const sail = () => run(world, 1, () => ((raft.position.x += 0.07), (raft.rotation.y += 0.04)));
  sail();
  const snapshot = world.snapshot();
  sail();
  const expected = [rider.saveState(), world.snapshot().scene];
  world.restore(snapshot);
  assertNear(raft.position, [4.2, -0.5, 0]);
  sail();
  assert.deepEqual([rider.saveState(), world.snapshot().scene], expected);
});

test("a broken mesh is named, unless it doesn't collide", () => {
  const [world, vase] = [new World(), box([0, 0, 0], [1, 1, 1], "Vase")];
  vase.geometry.attributes.position.setX(3, NaN);
  assert.throws(
    () => world.addObject(new Group().add(box([2, 0, 0]), vase)),
    /"Vase": triangle \d+ .* isn't finite/,
  );
  assert.equal(world.getBounds(), undefined);
  vase.userData.collision = false;
  world.addObject(vase);
});

const fixtures = inRepository("tests/fixtures/levels");
for (const name of fs.readdirSync(fixtures).filter((name) => name.endsWith(".glb") && name !== "draco.glb")) {
  test(`Blender's ${name} becomes a world`, async () => {
    const { scene, animations } = await loadLevel(path.join(fixtures, name));
    assert.ok(new World(scene, { animations }).getBounds());
  });
}

for (const { file, scale } of realLevels()) {
  test(`real level: a player starts on the floor of ${path.basename(file)}`, async () => {
    const world = new World((await loadLevel(file, scale)).scene);
    const controls = new FirstPersonControls(new THREE.PerspectiveCamera(), null, world);
    for (let frame = 0; frame < 10; frame++) controls.update(DT);
    assert.deepEqual([controls.character.status, world.adviseScale()], ["grounded", undefined]);
  });
}

test("real level: a hotel in millimetres is told so", { skip: !TEST_DATA }, async () => {
  const { scene } = await loadLevel(`${TEST_DATA}/dense/hotel.glb`);
  assert.equal(new World(scene).adviseScale()?.factor, 0.001);
});

test("a part that is taken off its vehicle, or whose motion cancels that one's, stays where it is drawn", () => {
  const [truck, dropped, hovering] = [box([9, 0, 0]), box([-9, 0, 0]), box([-7, 0, 0])].map(dynamic);
  const scene = new Group().add(truck.add(dropped, hovering));
  const world = new World(scene);
  scene.attach(dropped);
  [truck.position.y, hovering.position.y] = [5, -5];
  world.step(DT);
  assert.deepEqual(
    [0, 2, 9].map((x) => under(world, x)?.point.y),
    [0.5, 0.5, 5.5],
  );
  assert.equal(world.colliderOf(dropped)?.parent, undefined);
});

test("marks can be added to what a loader made, even to one material of a node", () => {
  const loaded = (/** @type {THREE.Object3D} */ object, name = "House") =>
    Object.assign(object, { name, userData: { name } });
  for (const marked of [0, 1, 2]) {
    const parts = [0, 2, 4].map((x, index) =>
      Object.assign(new Mesh(new THREE.BoxGeometry().translate(x, 0, 0)), { name: `Cube_${index}` }),
    );
    const [zone, shed] = [box([0, 0, 0], [1, 5, 1], "zone-trigger"), loaded(box([6, 0, 0]), "Shed")];
    const house = loaded(new Group()).add(...parts, zone);
    parts[marked].userData.collision = false;
    shed.name += "-nocol";
    const world = new World(new Group().add(house, shed));
    assert.deepEqual(
      [0, 2, 4, 6].map((x) => under(world, x)?.point.y),
      [0.5, 0.5, 0.5, undefined].with(marked, undefined),
    );
    const other = parts[(marked + 1) % 3];
    assert.deepEqual([world.colliderOf(zone)?.role, world.colliderOf(other)?.role], ["trigger", "solid"]);
    assert.throws(() => world.removeObject(other), /one material of "House"/);
  }
});

test("an object that comes late has the marks of those above it", () => {
  const groups = ["Ship-dynamic", "Trees-nocol", "Glass-layer3"].map((name) =>
    Object.assign(new Group(), { name }),
  );
  const world = new World(new Group().add(...groups));
  const late = groups.map((group, index) => group.add(box([2 * index, 0, 0])).children[0]);
  late.forEach((object) => world.addObject(object));
  groups[0].position.y = 3;
  world.step(DT);
  assert.deepEqual(
    [under(world, 0)?.point.y, under(world, 2), under(world, 4)?.collider.layers],
    [3.5, undefined, 1 << 3],
  );
});

test("an object may come with no size, or flat, and a snapshot knows that", () => {
  for (const scale of [at(0, 0, 0), at(1, 0, 1), at(1, 1, 0)]) {
    const crate = dynamic(new Group()).add(box([0, 1, 0]));
    crate.scale.copy(scale);
    const world = new World(crate);
    const snapshot = world.snapshot();
    for (let round = 0; round < 2; round++) {
      assert.equal(under(world, 0)?.point.y.toFixed(2), scale.z ? "0.00" : undefined);
      crate.scale.setScalar(1);
      world.step(DT);
      assertNear(under(world, 0)?.point.y, 1.5, 1e-5);
      world.restore(snapshot);
    }
  }
});

test("a turn that shears an object is warned of, once", () => {
  const door = dynamic(box([0, 0, 0], [1, 1, 1], "Door"));
  const wall = new Group().add(door.rotateY(0.3));
  wall.scale.x = 3;
  const world = new World(wall);
  run(world, 0.1, () => (door.position.x += 0.1));
  assert.deepEqual(world.warnings, []);
  run(world, 0.1, () => door.rotateY(0.1));
  assert.match(world.warnings.join("\n"), /^"Door" is sheared[^\n]*$/);
});

test("an instance that is no longer drawn no longer collides", () => {
  const [batch, row] = [
    new THREE.BatchedMesh(2, 99, 99),
    new THREE.InstancedMesh(new THREE.BoxGeometry(), undefined, 2),
  ];
  const cube = batch.addGeometry(row.geometry);
  for (const index of [0, 1]) {
    batch.setMatrixAt(batch.addInstance(cube), new Matrix4().makeTranslation(2 * index, 0, 0));
    row.setMatrixAt(index, new Matrix4().makeTranslation(4 + 2 * index, 0, 0));
  }
  const world = new World(new Group().add(dynamic(batch), dynamic(row)));
  batch.deleteInstance(0);
  row.count = 1;
  world.step(DT);
  world.restore(world.snapshot());
  assert.deepEqual(
    [0, 2, 4, 6].filter((x) => under(world, x)),
    [2, 4],
  );
});

test("an object can come again, however it went", () => {
  const [world, crate] = [new World(), box([0, 0, 0])];
  world.addObject(crate).remove();
  world.addObject(crate);
  world.colliderOf(crate)?.remove();
  world.addObject(crate);
  assert.equal(world.castRayAll(at(0.1, 9, 0.2), DOWN).length, 2);
  assert.equal(
    new World(new Group().add(crate), { filter: (it) => it.userData.isSolid }).getBounds(),
    undefined,
  );
});
