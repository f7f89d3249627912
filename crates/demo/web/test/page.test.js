// The page, as a visitor meets it. SITE is the built folder and DEMO the native demo.
// One test needs a display and xdotool: `xvfb-run npm test`.

import assert from "node:assert/strict";
import { execFileSync, spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import path from "node:path";
import { test } from "node:test";
import { fileURLToPath } from "node:url";
import { drop, facing, frames, open, says, sheetSays, started } from "./harness.js";

const CRATES = fileURLToPath(new URL("../../..", import.meta.url));
const DEMO = process.env.DEMO ?? path.join(CRATES, "../target/debug/demo");
const FLOOR = "v -9 0 -9\nv -9 0 9\nv 9 0 9\nv 9 0 -9\nf 1 2 3 4\n";

/** @type {[string, import("./harness.js").Answer, RegExp][]} */
const FAILURES = [
  ["demo.wasm", (response) => response.writeHead(503).end(), /download failed.*reload.*503/s],
  [
    "demo.wasm",
    (response, bytes) => response.write(bytes.subarray(0, 9999), () => response.destroy()),
    /download failed/,
  ],
  ["demo.wasm", (response) => response.end("<html>"), /can't start.*damaged/s],
  ["gl.js", (response) => response.writeHead(404).end(), /download failed.*gl\.js/s],
  ["files.js", (response) => response.writeHead(404).end(), /scripts didn’t load/],
];
for (const [file, answer, expected] of FAILURES) {
  test(`a failed load of ${file} says ${expected}`, async (t) => {
    const page = await open(t, { answers: { [file]: answer } });
    await sheetSays(page, expected);
    assert.ok(await page.getByRole("progressbar").isHidden());
  });
}

test("a slow download shows its progress, says when it stalls, and still ends in play", async (t) => {
  let finish = () => {};
  /** @type {import("./harness.js").Answer} */
  const slowly = (response, bytes) => {
    response.writeHead(200, { "Content-Length": bytes.length }).write(bytes.subarray(0, 1e6));
    finish = () => response.end(bytes.subarray(1e6));
  };
  const page = await open(t, { answers: { "demo.wasm": slowly } });
  await sheetSays(page, /1\.0 of \d+\.\d MB/);
  await sheetSays(page, "stalled");
  finish();
  await started(page);
});

test("a browser with no WebGL 2 is told so", async (t) => {
  await sheetSays(await open(t, { flags: ["--disable-webgl2"] }), "no WebGL 2");
});

test("a lost context is explained, and Reload starts again", async (t) => {
  const page = await started(await open(t));
  await page.evaluate(() => canvas.getContext("webgl2")?.getExtension("WEBGL_lose_context")?.loseContext());
  await sheetSays(page, "graphics were lost");
  await page.getByRole("button", { name: "Reload" }).click();
  await started(page);
});

test("recordings replay to the native demo's bits, with a warning on another level", async (t) => {
  const page = await started(await open(t));
  const [old, current] = [1, 2].map((format) =>
    path.join(CRATES, `demo/tests/fixtures/recording-${format}.json`),
  );
  for (const file of [old, current]) {
    const hash = spawnSync(DEMO, ["replay", file], { encoding: "utf8" }).stderr.match(/state_hash \w+/);
    assert.ok(hash);
    await drop(page, { "play.json": readFileSync(file) });
    await says(page, hash[0]);
  }
  await drop(page, { "floor.obj": FLOOR });
  await says(page, "Level: floor.obj");
  await drop(page, { "play.json": readFileSync(current) });
  await says(page, "Warning: play.json: it was recorded on another level");
});

test("several files are dropped or picked at once, whatever their names", async (t) => {
  const page = await started(await open(t));
  const gltf = JSON.parse(readFileSync(path.join(CRATES, "level/assets/sample.gltf"), "utf8"));
  const buffer = Buffer.from(gltf.buffers[0].uri.split(",")[1], "base64");
  gltf.buffers[0].uri = encodeURI("данные/пещера 1.bin");
  await drop(page, { "höhle.gltf": JSON.stringify(gltf) });
  await says(page, /Error: höhle\.gltf.*пещера 1\.bin/);
  await says(page, /^(?!.*Error)/s);
  await drop(page, { "höhle.gltf": JSON.stringify(gltf), "пещера 1.bin": buffer });
  await says(page, /Level: höhle\.gltf/);

  const files = { "<b>пол.obj": `mtllib a.mtl\n${FLOOR}`, "a.mtl": "newmtl a\n" };
  const [picker] = await Promise.all([
    page.waitForEvent("filechooser"),
    page.getByText("Open a level").click(),
  ]);
  await picker.setFiles(
    Object.entries(files).map(([name, text]) => ({
      name,
      mimeType: "text/plain",
      buffer: Buffer.from(text),
    })),
  );
  await says(page, "Level: <b>пол.obj");
  assert.doesNotMatch((await page.locator("canvas").textContent()) ?? "", /a\.mtl/);

  // The keys must come back from the button to the game.
  await started(page);
  await page.keyboard.down("ArrowUp");
  await says(page, "5.0 m/s");
});

test("on a phone two thumbs walk and look at once, and the buttons jump and take taps", async (t) => {
  const [width, height] = [390, 640];
  const page = await started(
    await open(t, {
      device: { viewport: { width, height }, hasTouch: true, isMobile: true, deviceScaleFactor: 2 },
    }),
  );
  assert.deepEqual(await page.evaluate(() => [innerWidth, canvas.width]), [width, 2 * width]);
  const devTools = await page.context().newCDPSession(page);
  /**
   * @param {"touchStart" | "touchMove" | "touchEnd"} type
   * @param {[number, number][]} fingers
   */
  const touch = (type, ...fingers) =>
    devTools.send("Input.dispatchTouchEvent", {
      type,
      touchPoints: fingers.map(([x, y], id) => ({ x, y, id })),
    });
  await touch("touchStart", [80, 560], [260, 400]);
  await touch("touchMove", [80, 500], [310, 400]);
  await says(page, /grounded, 5\.0 m\/s.*facing -17°/s);
  await touch("touchEnd");
  await says(page, /grounded, 0\.0 m\/s/);
  await Promise.all([says(page, "airborne"), page.touchscreen.tap(width - 56, height - 56)]);

  await drop(page, { "floor.obj": FLOOR });
  await says(page, "Level: floor.obj");
  await started(page);
  await page.locator("canvas").tap({ position: { x: 200, y: 22 } });
  await says(page, "Level: the course");
  assert.equal(await page.evaluate(() => document.pointerLockElement), null);
});

test("in a real window Esc frees the mouse for good, and a click takes it again", async (t) => {
  const flags = ["--window-position=0,0", "--window-size=640,560"];
  const page = await started(await open(t, { window: "real", flags, device: { viewport: null } }));
  const xdotool = (/** @type {string} */ words) => execFileSync("xdotool", words.split(" "));
  for (let round = 0; round < 2; round++) {
    xdotool("search --onlyvisible --name Octostep windowfocus --sync mousemove 450 300 sleep 0.5 click 1");
    await page.waitForFunction(() => document.pointerLockElement);
    const before = await facing(page);
    xdotool("mousemove_relative 50 0 sleep 0.5 mousemove_relative 50 0 sleep 0.5");
    const turned = await facing(page);
    assert.ok(turned < before, `${before} to ${turned}`);

    xdotool("key Escape");
    await page.waitForFunction(() => !document.pointerLockElement);
    // A browser refuses the lock for a while after Esc, so a page that keeps asking gets it only later.
    xdotool("sleep 2 key shift sleep 2 mousemove_relative 50 0 sleep 0.5");
    await frames(page, 5);
    assert.equal(await facing(page), turned);
    assert.equal(await page.evaluate(() => document.pointerLockElement), null);
    assert.notEqual(await page.evaluate(() => getComputedStyle(canvas).cursor), "none");
  }
});
