import assert from "node:assert/strict";
import { test } from "node:test";

import { LINE_KINDS, World } from "octostep";

import { assertNear, at, block, DOWN, DT, onFloor, run } from "./support/kit.js";

/** @type {(world: World, x: number, filter?: import("octostep").RangeFilter) => number | undefined} */
const heightAt = (world, x, filter) => world.castRay(at(x, 9), DOWN, filter)?.point.y;

test("every kind of shape is where it was put", () => {
  const world = new World();
  const quarterTurn = { x: 0, y: 0, z: 1, w: 1 };
  /** @type {import("octostep").Shape[]} */
  const shapes = [
    { radius: 1 },
    { start: at(), end: at(0, 0.5), radius: 0.5 },
    block([-1, 0, -1], [1, 1, 1]),
    { halfExtents: at(1, 0.2, 0.2), rotation: quarterTurn },
    { points: new Float64Array([0, 1, 0, 1, 0, 0, -1, 0, 1, -1, 0, -1]) },
    { positions: [-1, 1, -1, 0, 1, 1, 1, 1, -1] },
    { heights: [1, 1, 1, 1], columns: 2, cellSize: { x: 1, z: 1 }, cells: [7] },
  ];
  shapes.forEach((shape, index) => world.add(shape, { position: at(4 * index, index) }));
  shapes.forEach((_, index) => assertNear(heightAt(world, 4 * index), index + 1, 1e-5));
  assert.equal(world.castRay(at(24.5, 9, 0.5), DOWN)?.tag, 7);
  assertNear(world.getBounds()?.max, [25, 7, 1]);
});

test("a collider can be copied, scaled, moved, attached, switched off and removed", () => {
  const world = new World();
  const hull = world.add(block([-1, 0, -1], [1, 1, 1]), { id: 5 });
  const mast = world.add(hull, { parent: hull, position: at(3), scale: at(1, 4, 1) });
  assert.deepEqual([hull.id, mast.id, world.getCollider(5) === hull, mast.role], [5, -1, true, "solid"]);
  hull.teleport(at(10));
  assert.deepEqual([heightAt(world, 3), heightAt(world, 13)], [undefined, 4]);
  mast.moveWithinParent(at(5));
  mast.attachTo(null);
  hull.moveTo(at());
  assertNear(mast.getPose().position, [15, 0, 0]);
  mast.enabled = false;
  hull.remove();
  assert.deepEqual(
    [heightAt(world, 0), heightAt(world, 15), mast.enabled, hull.isRemoved],
    [undefined, undefined, false, true],
  );
  world.add({ radius: 1 }, { id: 5 });
  assert.throws(() => hull.moveTo(at()), { code: "disposed" });
  assert.throws(() => world.addCharacter({ id: 5 }), /already has collider 5/);
});

test("a track lifts its rider, and a conveyor moves it along", () => {
  const { world, floor, player } = onFloor();
  floor.configure({ surfaceVelocity: at(2) });
  floor.setTrack({
    keyframes: [
      { time: 0, position: at() },
      { time: 1, position: at(0, 3) },
    ],
  });
  run(world, 0.5);
  assertNear(floor.getPose(0.5).position, [0, 1.475, 0], 1e-4);
  floor.setTrack(null);
  run(world, 0.5);
  assertNear(player.position, [2, 1.5, 0], 0.05);
});

test("each query answers", () => {
  const { world, floor, player } = onFloor({ position: at(9) });
  const roof = world.add({ positions: [-3, 4, -3, 0, 4, 3, 3, 4, -3] });
  const pool = world.add({ radius: 1 }, { volume: "water" });
  const ball = { center: at(0, 0.25), radius: 0.5 };
  const hits = world.castRayAll(at(0, 9), at(0, -7));
  assert.deepEqual(
    hits.map((hit) => [hit.collider.id, hit.distance, hit.triangle]),
    [
      [roof.id, 5, 0],
      [floor.id, 9, -1],
    ],
  );
  assert.equal(world.castRay(at(0, 1), at(0, 1))?.side, "back");
  assert.deepEqual(
    [4, 6].map((maxDistance) => world.blocksRay(at(0, 9), DOWN, { maxDistance })),
    [false, true],
  );
  assert.equal(world.castShape(ball, at(20))?.distance, 0);
  assert.equal(
    world.castShape(ball, at(20, 1), { startOverlap: "ignoreIfLeaving" })?.collider.character,
    player,
  );
  assert.deepEqual(
    [world.contacts(ball).map((hit) => hit.depth), world.deepestContact(ball)?.depth],
    [[0.25], 0.25],
  );
  assert.deepEqual([world.overlaps(ball), world.overlaps(block([0, 1, 0], [1, 2, 1]))], [true, false]);
  assertNear(world.closestPoint(at(0, 3))?.point, [0, 4, 0]);
  assertNear(world.pushOut(ball), [0, 0.25, 0]);
  assertNear(world.slide({ center: at(0, 1), radius: 0.5 }, at(3, -2)), [3, -0.5, 0]);
  assert.ok(world.volumesAt(ball)[0] === pool && pool.role === "water");
  assert.deepEqual([...world.trianglesInBox(block([-1, 3, -1], [1, 5, 1]))], [-3, 4, -3, 0, 4, 3, 3, 4, -3]);
});

test("a filter holds for one query", () => {
  const { world, player } = onFloor();
  const grate = world.add(block([-1, 3, -1], [1, 4, 1]), { tag: 2, layers: 1 << 3 });
  const then = world.snapshot();
  for (const filter of [{ exclude: [grate] }, { ignoredTags: [2] }, { layers: ~(1 << 3) }]) {
    assertNear(heightAt(world, 0, filter), 1.8);
    assert.equal(heightAt(world, 0), 4);
  }
  assert.equal(heightAt(world, 0, { exclude: [grate, player] }), 0);
  grate.teleport(at(0, 2));
  assert.deepEqual([heightAt(world, 0), heightAt(world, 0, { asOf: then })], [6, 4]);
});

test("a snapshot replays to the same bits, whoever has come or gone", () => {
  const { world, floor, player } = onFloor();
  floor.setTrack({
    keyframes: [
      { time: 0, position: at() },
      { time: 3, position: at(1, 3) },
    ],
  });
  const [leaver, crate] = [
    world.addCharacter({ position: at(0, 0, 9) }),
    world.add({ radius: 1 }, { position: at(0, 9, 9) }),
  ];
  player.input.direction.x = 1;
  run(world, 0.5, () => crate.moveTo(at(world.time, 9, 9)));
  const snapshot = world.snapshot();
  run(world, 1);
  const expected = player.saveState();
  [leaver, crate].forEach((it) => it.remove());
  const newcomer = world.addCharacter({ position: at(0, 9, -9) });
  world.restore(snapshot);
  assert.deepEqual(
    [world.tick, heightAt(world, 0, { layers: 1 << 31 }), newcomer.collider?.isRemoved],
    [30, undefined, false],
  );
  assert.equal(world.overlaps({ center: at(0, 1.5, 9), radius: 0.5 }), false);
  run(world, 1);
  assert.deepEqual(player.saveState(), expected);
});

test("a server's other players become colliders", () => {
  const [server, client] = [onFloor({ id: 1 }), onFloor({ id: 1 })];
  server.world.addCharacter({ id: 2, position: at(3) });
  server.world.step(DT);
  client.world.loadScene(server.world.snapshot().scene);
  client.player.input.direction.x = 1;
  run(client.world, 1);
  assertNear(client.player.position, [2.4, 0, 0], 0.02);
  assert.deepEqual(
    [client.world.getCollider(2)?.role, client.world.getCollider(2)?.character],
    ["character", undefined],
  );
});

test("any engine's graph is a level, with marks and a start", () => {
  const world = new World();
  const moved = (/** @type {number} */ x) => [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, x, 0, 0, 1];
  const meshes = [{ positions: [-1, 0, -1, 0, 0, 1, 1, 0, -1] }];
  const level = world.addLevel([
    { name: "Floor", meshes, object: "floor" },
    { name: "Raft", meshes, matrix: moved(4), properties: { isStatic: false } },
    { name: "Goal-trigger", matrix: moved(8) },
    { name: "spawn", matrix: moved(0.5) },
    { name: "Bush-nocol-big", meshes, matrix: moved(12) },
  ]);
  assert.deepEqual(
    level.nodes.map((node) => node.kind),
    ["static", "dynamic", "trigger", "spawn", "static"],
  );
  assert.match(level.warnings.join(), /Bush-nocol-big/);
  assert.equal(world.castRay(at(0, 9), DOWN)?.object, "floor");
  assertNear(world.findStart()?.position, [0.5, 0, 0]);
  level.colliderOf(1)?.setMatrix(moved(20));
  assert.deepEqual([heightAt(world, 4), heightAt(world, 20)], [undefined, 0]);
  level.remove();
  assert.deepEqual(
    [world.getBounds(), world.findStart(), level.colliderOf(1)],
    [undefined, undefined, undefined],
  );
});

test("debug lines show what is asked for", () => {
  const { world } = onFloor();
  world.add(block([1, 0, 1], [2, 1, 2]), { volume: "trigger" });
  world.step(DT);
  const shown = (/** @type {import("octostep").LineOptions} */ options) => {
    const { positions, kinds } = world.debugLines(options);
    assert.equal(positions.length, 6 * kinds.length);
    return [...new Set(kinds)].map((kind) => LINE_KINDS[kind]).sort();
  };
  assert.deepEqual(shown({}), ["character", "contact", "normal", "volume"]);
  const others = {
    volumes: false,
    characters: false,
    contacts: false,
    surfaces: 2,
    tested: true,
    boxes: true,
  };
  assert.deepEqual(shown(others), ["box", "steep", "tested", "walkable"]);
});

test("another shape isn't taken for a sphere", () => {
  for (const shape of [
    { radius: 0.3, height: 2 },
    { radius: 1, position: at(1) },
  ]) {
    assert.throws(() => new World().add(shape), /a sphere can't have/);
  }
});
