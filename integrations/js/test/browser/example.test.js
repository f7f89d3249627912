import assert from "node:assert/strict";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { after, test } from "node:test";

import { build } from "vite";

import { inRepository } from "../support/kit.js";
import { TEST_DATA } from "../support/levels.js";
import { open, serve } from "./harness.js";

const outDir = fs.mkdtempSync(path.join(os.tmpdir(), "octostep-example-"));
after(() => fs.rmSync(outDir, { recursive: true }));
await build({
  root: inRepository("integrations/js/example"),
  configFile: false,
  logLevel: "error",
  build: { outDir },
});

/** @param {import("node:test").TestContext} test */
async function start(test) {
  const page = await open(test, `${await serve(test, outDir)}/index.html`, {
    viewport: { width: 320, height: 240 },
  });
  await page.waitForFunction('window.walk?.controls.character.status === "grounded"');
  return page;
}

/** @type {(page: import("playwright-core").Page, text: string) => Promise<void>} */
const says = (page, text) => page.getByRole("status").filter({ hasText: text }).waitFor();

/** @type {(page: import("playwright-core").Page, name: string, bytes: Uint8Array) => Promise<void>} */
async function drop(page, name, bytes) {
  const dataTransfer = await page.evaluateHandle(
    ({ name, numbers }) => {
      const transfer = new DataTransfer();
      transfer.items.add(new File([Uint8Array.from(numbers)], name));
      return transfer;
    },
    { name, numbers: [...bytes] },
  );
  await page.dispatchEvent("canvas", "drop", { dataTransfer });
}

/** The metres to the ceiling. @param {import("playwright-core").Page} page */
function headroom(page) {
  return page.evaluate(`(({ world, controls: { character } }) =>
    world.castRay(character.position, { x: 0, y: 1, z: 0 }, { exclude: [character] })?.distance)(walk)`);
}

test("the gallery's stairs and lift lead upstairs, and a dropped file takes its place", async (test) => {
  const page = await start(test);
  /** The greatest height that it reaches from some place, once it has had two seconds to land. */
  const highest = (/** @type {number[]} */ feet, /** @type {number} */ seconds) =>
    page.evaluate(
      ([[x, y, z], [seconds]]) => {
        /** @type {import("../../example/walk.js").Walk} */
        const walk = Reflect.get(window, "walk");
        walk.controls.character.teleport({ x, y, z });
        walk.controls.object.rotation.set(0, 0, 0);
        const heights = Array.from(
          { length: 60 * seconds },
          () => (walk.update(1 / 60), walk.controls.character.position.y),
        );
        return Math.max(...heights.slice(120)).toFixed(1);
      },
      [feet, [seconds]],
    );
  assert.equal(await highest([6, 3.3, -5], 15), "3.2");
  await page.keyboard.down("KeyW");
  assert.equal(await highest([-6, 0, 0], 4), "3.2");
  await page.keyboard.up("KeyW");

  await drop(page, "<b>notes.txt", Buffer.from("hello"));
  await says(page, "<b>notes.txt can't be opened: it isn't a GLB");
  await drop(page, "draco.glb", fs.readFileSync(inRepository("tests/fixtures/levels/draco.glb")));
  await page.waitForFunction(
    'walk.model.name === "draco.glb" && walk.controls.character.status === "grounded"',
  );
});

test(
  "real level: a hotel in millimetres is scaled, and starts indoors",
  { skip: !TEST_DATA },
  async (test) => {
    const page = await start(test);
    await page.locator("#file").setInputFiles(`${TEST_DATA}/dense/hotel.glb`);
    await says(page, "hotel.glb. It was scaled by 0.001");
    const metres = Number(await headroom(page));
    assert.ok(metres > 2 && metres < 8, `${metres} m`);
  },
);
