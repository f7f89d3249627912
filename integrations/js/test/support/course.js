// A crowd on a small course, which every host runs. `crates/reference/tests/pinned.rs` is the same walk in Rust.

/** @type {(x: number, y: number, z: number) => import("octostep").Vector} */
const at = (x, y, z) => ({ x, y, z });

/** @param {import("octostep").World} world */
function build(world) {
  const heights = Array.from({ length: 33 * 33 }, (_, index) => ((index * 7) % 5) / 16);
  world.add({ heights, columns: 33, cellSize: { x: 2, z: 2 } }, { position: at(-32, -0.25, -32) });
  for (let top = 0.25; top <= 1.5; top += 0.25) {
    world.add({ min: at(0, 0, -2), max: at(0.5, top, 2) }, { position: at(2 + 2 * top, 0, 0) });
  }
  const ramp = { positions: [0, 0, -2, -4, 2, -2, -4, 2, 2, 0, 0, 2], indices: [0, 1, 2, 0, 2, 3] };
  world.add(ramp, { position: at(-3, 0, 0) });
  world.add(
    { points: [1, 0, 0, 0, 1, 0, 0, 0, 1, -1, -1, -1] },
    { scale: at(2, 1.5, 2), position: at(4, 0, 5) },
  );
  world.add({ min: at(-8, -1, 3), max: at(-2, 2, 8) }, { volume: "water" });
  world.add({ min: at(5.5, 0, -2), max: at(6, 2, 2) }, { volume: "ladder" });
  const lift = world.add({ min: at(-2, -1, -2), max: at(2, 0, 2) });
  const turned = { time: 2, position: at(0, 1, -2), rotation: { x: 0, y: 0.6, z: 0, w: 0.8 } };
  lift.setTrack({
    keyframes: [{ time: 0, position: at(0, 0, 0) }, turned],
    easing: "smooth",
    repeat: "pingPong",
  });
}

/**
 * FNV-1a of every state in every tick and of the last scene, with each status and event that there was.
 * @param {typeof import("octostep")} octostep
 */
export function walkCourse({ World, simulationVersion }) {
  const world = new World();
  build(world);
  for (let index = 0; index < 36; index++) {
    world.addCharacter({
      position: at((index % 6) - 2.5, 3, Math.floor(index / 6) - 2.5),
      mass: 80,
      mantle: {},
    });
  }
  let [random, hash] = [1, 0x811c9dc5];
  const below = (/** @type {number} */ count) => (random = (random * 48_271) % 2_147_483_647) % count;
  const add = (/** @type {Uint8Array} */ bytes) =>
    bytes.forEach((byte) => (hash = Math.imul(hash ^ byte, 0x01000193)));
  const seen = new Set();
  for (let tick = 0; tick < 600; tick++) {
    for (const { input } of world.characters) {
      if (tick % 40 === 0) {
        input.direction = at(below(9) - 4, 0, below(9) - 4);
        input.gait = /** @type {const} */ (["run", "sprint", "crouch"])[below(3)];
      }
      input.jump = below(50) === 0 ? "pressed" : "released";
    }
    world.step(1 / 60);
    for (const character of world.characters) {
      add(character.saveState());
      [character.status, ...character.events.map((event) => event.type)].forEach((word) => seen.add(word));
    }
  }
  add(world.snapshot().scene);
  world.dispose();
  return {
    pinned: { simulationVersion: simulationVersion(), hash: (hash >>> 0).toString(16).padStart(8, "0") },
    seen,
  };
}
