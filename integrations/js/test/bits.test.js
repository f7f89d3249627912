// JavaScript and Rust give the same bits, and state passes between them.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { test } from "node:test";

import * as octostep from "octostep";
import { World } from "octostep/three";

import { walkCourse } from "./support/course.js";
import { at, DT, inRepository } from "./support/kit.js";
import { loadLevel, realLevels } from "./support/levels.js";
import { seeded } from "./support/random.js";

test("a crowd gives the pinned hash, as it does in Rust", () => {
  const { pinned, seen } = walkCourse(octostep);
  assert.deepEqual(pinned, JSON.parse(fs.readFileSync(new URL("pinned.json", import.meta.url), "utf8")));
  for (const word of ["swimming", "climbing", "mantling", "stepped", "shoved", "landed"])
    assert.ok(seen.has(word), word);
});

/**
 * A world with one player, whose triangles have the tags that Rust's loader gives them.
 * @param {string} file
 * @param {number} scale
 */
async function client(file, scale) {
  const { scene, animations, parser } = await loadLevel(file, scale);
  const world = new World(scene, {
    animations,
    tagOf: (it) => 1 + (parser?.associations.get(it)?.materials ?? -1),
  });
  return { world, player: world.addCharacter({ id: 7, position: world.findStart()?.position, airJumps: 1 }) };
}

/**
 * Sends a server the player as it is, and twenty seconds of inputs. Returns those, and its answer for each tick.
 * @param {string} file
 * @param {number} scale
 * @param {Awaited<ReturnType<typeof client>>["player"]} player
 */
function askServer(file, scale, player) {
  const random = seeded(5);
  const inputs = Array.from({ length: 1200 }, (_, tick) => {
    if (tick % 45 === 0) player.input.direction.set(random() - 0.5, 0, random() - 0.5).normalize();
    player.input.jump = random() < 0.02 ? "pressed" : "released";
    player.input.ability = tick % 100 < 5 ? { velocity: at(3, 4, 0), blend: "add" } : null;
    return player.saveInput();
  });
  const lines = [player.saveSettings(), player.saveState(), ...inputs].map((it) =>
    Buffer.from(it).toString("hex"),
  );
  const command = ["run", "--quiet", "--locked", "-p", "reference", "--", file, String(scale)];
  const options = { input: lines.join("\n"), cwd: inRepository("integrations/js"), maxBuffer: 1e8 };
  const answers = execFileSync("cargo", command, options).toString().trim().split("\n");
  return {
    inputs,
    ticks: answers.map((line) => line.split(" ").map((hex) => new Uint8Array(Buffer.from(hex, "hex")))),
  };
}

test("a client predicts a Rust server's every byte, from the start or from any tick", async () => {
  const file = inRepository("crates/level/assets/sample.gltf");
  const { world, player } = await client(file, 1);
  player.teleport(at(0, 0.1, -6.5));
  const { inputs, ticks } = askServer(file, 1, player);
  const carriers = new Set();
  for (const first of [0, 700, 150]) {
    world.loadScene(ticks[first][1]);
    player.loadState(ticks[first][0]);
    assert.equal(world.tick, first);
    for (let tick = first; tick < inputs.length; tick++) {
      player.loadInput(inputs[tick]);
      world.step(DT);
      assert.deepEqual([player.saveState(), world.snapshot().scene], ticks[tick + 1], `tick ${tick}`);
      carriers.add(player.ground?.object?.name);
    }
  }
  assert.ok(carriers.has("Lift") && carriers.has("Floor"));
});

for (const { file, scale } of realLevels()) {
  test(`real level: three.js's loader and Rust's give the same walk on ${path.basename(file)}`, async () => {
    const { world, player } = await client(file, scale);
    const { inputs, ticks } = askServer(file, scale, player);
    const server = new octostep.World().addCharacter();
    inputs.forEach((input, tick) => {
      player.loadInput(input);
      world.step(DT);
      server.loadState(ticks[tick + 1][0]);
      assert.deepEqual({ ...player.position }, server.position, `tick ${tick}`);
    });
  });
}
