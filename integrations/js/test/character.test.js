import assert from "node:assert/strict";
import { test } from "node:test";

import { FixedStep, World } from "octostep";

import { assertNear, at, block, DT, onFloor, run } from "./support/kit.js";

/**
 * Copies of a character's events, from now on.
 * @template {import("octostep").EventType} T
 * @param {import("octostep").Character} character
 * @param {T} type
 */
function log(character, type) {
  /** @type {import("octostep").CharacterEvent<import("octostep").Vector, unknown, T>[]} */
  const events = [];
  character.on(type, (event) => events.push({ ...event }));
  return events;
}

test("it runs, sprints, crouches, and stops at a wall that it names", () => {
  const { world, floor, player } = onFloor();
  const wall = world.add(block([20, 0, -9], [21, 3, 9]), { tag: 4, object: "wall" });
  player.input.direction.x = 1;
  for (const [gait, speed] of /** @type {const} */ ([
    ["run", 5],
    ["crouch", 2.5],
    ["sprint", 8],
  ])) {
    player.input.gait = gait;
    run(world, 1);
    assertNear(player.velocity, [speed, 0, 0]);
    assert.equal(player.isCrouching, gait === "crouch");
  }
  run(world, 1);
  assertNear(player.position, [19.7, 0, 0]);
  assert.deepEqual([player.status, player.ground?.collider, player.carrier], ["grounded", floor, floor]);
  const [{ collider, tag, object, normal, speed }] = player.contacts;
  assert.deepEqual([collider, tag, object, speed > 0], [wall, 4, "wall", true]);
  assertNear(normal, [-1, 0, 0]);
  assertNear(player.getEye(at()), [19.7, 1.65, 0]);
});

test("a press jumps once, and lands where the look ahead said", () => {
  const { world, player } = onFloor();
  const [jumps, landings] = [log(player, "jumped"), log(player, "landed")];
  run(world, 0.1);
  player.input.jump = "pressed";
  const landing = player.lookAhead();
  run(world, 2);
  assert.deepEqual(
    [jumps.length, landings.map((it) => it.speed), player.input.jump],
    [1, [landing?.speed], "held"],
  );
  assertNear(landing?.time, 0.54, 0.02);
});

test("stairs, ledges and ceilings are events", () => {
  const { world, player } = onFloor({ mantle: {} });
  world.add(block([1, 0, -9], [3, 0.3, 9]));
  world.add(block([3, 0, -9], [99, 1.5, 9]));
  world.add(block([6, 3.5, -9], [99, 4, 9]));
  const [steps, pulls, bumps] = [log(player, "stepped"), log(player, "mantling"), log(player, "hitCeiling")];
  player.input.direction.x = 1;
  for (let press = 0; press < 2; press++) {
    run(world, 2);
    player.input.jump = "pressed";
  }
  run(world, 1);
  assertNear(steps[0] && steps.reduce((sum, { rise }) => sum + Math.max(rise, 0), 0), 0.3, 0.02);
  assertNear(
    pulls.reduce((sum, { rise }) => sum + rise, 0),
    1.2,
    0.05,
  );
  assert.equal(bumps.length, 1);
});

test("volumes are entered and left, even by being removed", () => {
  const { world, player } = onFloor();
  const [first, second] = [2, 6].map((x) =>
    world.add(block([x, 0, -1], [x + 2, 2, 1]), { volume: "trigger" }),
  );
  const [entries, exits] = [log(player, "entered"), log(player, "exited")];
  player.on("entered", ({ collider }) => {
    assert.deepEqual(player.volumes, [collider]);
    if (collider === second) second.remove();
  });
  player.input.direction.x = 1;
  run(world, 1.4);
  for (const events of [entries, exits])
    assert.ok(events.length === 2 && events[0].collider === first && events[1].collider === second);
});

test("it is crushed by a press, and stuck in a rock", () => {
  const { world, player } = onFloor();
  const [press, crushes] = [
    world.add(block([-9, 0, -9], [9, 1, 9]), { position: at(0, 2) }),
    log(player, "crushed"),
  ];
  run(world, 1, () => press.moveTo(at(0, 2 - world.time)));
  assert.equal(crushes[0].collider, press);

  const tomb = onFloor({ position: at(0, 0.2) });
  for (const y of [0.5, 1, 1.5, 2, 2.5, 3, 3.5, 4]) {
    tomb.world.add({ positions: [-99, y, -99, 0, y, 99, 99, y, -99] });
  }
  tomb.world.step(DT);
  assert.ok(tomb.player.events.some((event) => event.type === "stuck"));
});

test("the heavy shove the light, and a remote player stays where it is put", () => {
  const { world, player } = onFloor({ mass: 800 });
  const other = world.addCharacter({ position: at(1), mass: 80 });
  const [shoves, shoved] = [log(player, "shoved"), log(other, "shovedBy")];
  player.input.direction.x = 1;
  run(world, 0.5);
  assert.ok(
    shoves[0].collider.character === other && shoved[0].collider.character === player && other.position.x > 2,
  );
  other.simulated = false;
  other.teleport(at(9, 5));
  run(world, 0.5);
  assert.deepEqual([other.position, other.events], [{ x: 9, y: 5, z: 0 }, []]);
});

test("every setting can be read and changed, and passes as bytes", () => {
  const { world, floor, player } = onFloor();
  const change = (/** @type {unknown} */ value) => {
    if (typeof value === "number") return Math.fround(value) === value ? value / 2 : 0.25;
    return Object.fromEntries(
      Object.entries(/** @type {object} */ (value)).map(([key, it]) => [key, it / 2 > 0.25 ? 0.5 : 0.125]),
    );
  };
  const others = {
    up: { x: 0.5, y: 1, z: 0 },
    layers: 6,
    blockedBy: 5,
    ignoredTags: [3],
    ignoredColliders: [floor],
    mass: 70,
    airJumps: 2,
    slopeSpeed: "alongSurface",
    wallJump: { pushSpeed: 2, cooldown: 0.3 },
    height: 1.7,
    mantle: { speed: 1, minHeight: 0.1, maxHeight: 2, reach: 0.2 },
    surfaces: [
      { tag: 1, grip: 0.1, speedFactor: 1 },
      { collider: floor, grip: 1, speedFactor: 0.4 },
    ],
  };
  const defaults = { ...player.settings };
  const wanted = Object.entries(defaults).map(([key, value]) => [
    key,
    Reflect.get(others, key) ?? change(value),
  ]);
  for (const [key, value] of wanted) assert.notDeepEqual(value, Reflect.get(defaults, key), key);
  Object.assign(player.settings, Object.fromEntries(wanted));
  const twin = world.addCharacter();
  twin.loadSettings(player.saveSettings());
  for (const { settings } of [player, twin]) assert.deepEqual({ ...settings }, Object.fromEntries(wanted));
  assert.equal(player.collider?.layers, 6);

  player.configure({ preset: "walking", water: { drag: 2 } });
  const { speed, mass, water } = player.settings;
  assert.deepEqual([speed, mass, water], [1.4, null, { ...defaults.water, drag: 2 }]);
});

test("a setting that can't work is named as JavaScript has it, and changes nothing", () => {
  const { player } = onFloor();
  const before = player.saveSettings();
  assert.throws(() => player.configure({ speed: 9, stepHeight: -1 }), {
    code: "invalid-setting",
    message: /^stepHeight is -1/,
  });
  assert.throws(() => player.configure({ mantle: { reach: NaN } }), { message: /^mantle.reach is NaN/ });
  assert.throws(() => player.configure(/** @type {object} */ ({ sped: 9 })), /can't have "sped"/);
  assert.deepEqual(player.saveSettings(), before);
});

test("ice is slippery, and ignored tags let it through", () => {
  const { world, floor, player } = onFloor({ surfaces: [{ tag: 1, grip: 0.01 }] });
  floor.configure({ tag: 1 });
  player.input.direction.x = 1;
  run(world, 1);
  assert.ok(player.velocity.x > 0.1 && player.velocity.x < 1);
  player.settings.ignoredTags = [1];
  run(world, 1);
  assert.ok(player.position.y < -5);
});

test("impulses, abilities, wind, flight, noclip and dropping through all reach the motor", () => {
  /** @type {(act: (player: import("octostep").Character) => unknown) => import("octostep").Vector} */
  const after = (act) => {
    const world = new World();
    world.add(block([-99, -0.1, -99], [99, 0, 99]), { oneWay: true });
    const player = world.addCharacter();
    world.step(DT);
    act(player);
    run(world, 0.5);
    return player.position;
  };
  assertNear(
    after((it) => it.addImpulse(at(0, 15))),
    [0, 3.75, 0],
    0.02,
  );
  assertNear(
    after((it) => (it.input.ability = { velocity: at(20) })),
    [10, 0, 0],
  );
  assert.ok(after((it) => (it.input.acceleration.z = 20)).z > 1);
  assert.ok(after((it) => ((it.flying = true), (it.input.direction.y = 1))).y > 2);
  assertNear(
    after((it) => ((it.noclip = true), (it.input.velocity = at(0, -2)))),
    [0, -1, 0],
  );
  assert.ok(after((it) => (it.input.dropThrough = true)).y < -3);
});

test("it boards a vehicle that is moving, and turns with it", () => {
  const world = new World();
  const [train, player] = [world.add(block([-2, -1, -9], [2, 0, 9])), world.addCharacter()];
  player.teleport(at(0, 0, 1), train);
  run(world, 1, () => {
    const time = world.time + DT;
    train.moveTo(at(80 * time), { x: 0, y: Math.sin(time / 2), z: 0, w: Math.cos(time / 2) });
  });
  assertNear(player.position, [80 + Math.sin(1), 0, Math.cos(1)]);
  assertNear(player.turn, DT, 1e-4);
  assertNear(player.getRelativeVelocity(at()), [0, 0, 0]);
  assertNear(train.velocityAt(at(80)), [80, 0, 0], 1);
});

test("it stands upright on a planet", () => {
  const world = new World();
  world.add({ radius: 5 });
  const player = world.addCharacter({ position: at(8) });
  assertNear(player.settings.up, [0, 1, 0]);
  player.setUpright({ planet: at() });
  run(world, 1);
  assertNear(player.position, [5, 0, 0]);
  assertNear(player.getUp(at()), [1, 0, 0]);
  assertNear(player.settings.up, [1, 0, 0]);
});

test("it finds room and floor", () => {
  const { player } = onFloor();
  assert.deepEqual(
    [player.fits(at(0, 1)), player.fits(at(0, -0.2)), player.findFloor(at(0, 3), 1)],
    [true, false, undefined],
  );
  assertNear(player.findFloor(at(4, 3)), [4, 0, 0]);
  assertNear(player.nearestFloor(at(101, 0)), [98.5, 0, 0], 0.7);
});

test("one that has fallen out of range is named, and the others are still moved", () => {
  const { world, player } = onFloor();
  const lost = world.addCharacter({ position: at(0, -99_999), layers: 0 });
  player.input.direction.x = 1;
  assert.throws(() => run(world, 1), { code: "refused-step", message: /character 1: .* respawn/ });
  const { x } = player.position;
  assert.throws(() => world.step(DT));
  assert.ok(player.position.x > x);
  lost.teleport(at(9, 0, 9));
  world.step(DT);
  assert.equal(lost.status, "grounded");
});

test("a listener may stop itself, and remove characters", () => {
  const { world, player } = onFloor({ position: at(0, 1) });
  const other = world.addCharacter({ position: at(2, 1) });
  const [stopped, unheard] = [player.on("landed", () => assert.fail()), log(other, "landed")];
  stopped();
  player.on("landed", () => [player, other].forEach((it) => it.remove()));
  run(world, 1);
  assert.deepEqual(
    [world.characters, unheard, world.overlaps({ center: at(2, 1), radius: 0.1 })],
    [[], [], false],
  );
  assert.throws(() => player.teleport(at()), { code: "disposed" });
});

test("a fixed step cuts frames, and the feet are drawn between steps", () => {
  const [clock, { world, player }] = [new FixedStep(50), onFloor({ acceleration: Infinity })];
  assert.deepEqual([clock.advance(0.05), new FixedStep(50).advance(60)], [2, 5]);
  player.input.direction.x = 1;
  player.getEye(at());
  for (let step = 0; step < 2; step++) world.step(clock.dt);
  assertNear(player.getFeet(at(), clock.blend), [0.15, 0, 0]);
});

test("a listener that throws costs the others nothing", () => {
  const { world, player } = onFloor({ position: at(0, 1) });
  const other = world.addCharacter({ position: at(2, 1) });
  player.on("landed", () => assert.fail("the game's own"));
  const logs = [log(player, "landed"), log(other, "landed")];
  assert.throws(() => run(world, 1), /the game's own/);
  assert.deepEqual(
    logs.map((it) => it.length),
    [1, 1],
  );
});
