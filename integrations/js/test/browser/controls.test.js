import assert from "node:assert/strict";
import { test } from "node:test";

import { inRepository } from "../support/kit.js";
import { open, serve } from "./harness.js";

const AT_REST = { velocity: [0, 0], yaw: 0, pitch: 0, eye: 1.65, heard: [] };

/**
 * @param {import("node:test").TestContext} test
 * @param {import("playwright-core").BrowserContextOptions} [device]
 */
async function start(test, device) {
  const page = await open(
    test,
    `${await serve(test, inRepository("integrations/js"))}/test/browser/controls.html`,
    device,
  );
  /** @param {Partial<ReturnType<typeof import("./controls-page.js").second>>} differences */
  const expect = async (differences) => {
    // The browser delivers moves with the next frame.
    await page.evaluate(() => new Promise(requestAnimationFrame));
    assert.deepEqual(await page.evaluate("second()"), { ...AT_REST, ...differences });
  };
  await expect({});
  return { page, expect };
}

test("keys walk, sprint, crouch and jump, unless they are meant for something else", async (test) => {
  const { page, expect } = await start(test);
  const { keyboard } = page;
  await keyboard.down("KeyW");
  await expect({ velocity: [0, -5] });
  await keyboard.down("ArrowRight");
  await keyboard.down("ShiftLeft");
  await expect({ velocity: [5.66, -5.66] });
  await page.evaluate('dispatchEvent(new Event("blur"))');
  await expect({});
  await keyboard.up("ShiftLeft");
  await keyboard.down("KeyC");
  await expect({ eye: 0.85 });
  await keyboard.up("KeyC");
  await keyboard.press("Space");
  await expect({ heard: ["jumped"] });

  await page.evaluate('controls.keys.back = ["KeyX"]');
  await keyboard.down("KeyX");
  await expect({ velocity: [0, 5] });
  await page.evaluate("controls.enabled = false");
  await expect({});
  await keyboard.up("KeyX");
  await page.evaluate("controls.enabled = true");
  await page.locator("input").focus();
  await keyboard.down("KeyA");
  await keyboard.press("Space");
  await expect({});
  assert.equal(await page.locator("input").inputValue(), "a ");
});

test("a click locks the pointer, which then looks around; without a lock, a drag does", async (test) => {
  const { page, expect } = await start(test);
  await page.evaluate("controls.lockOnClick = false");
  await page.mouse.move(100, 100);
  await page.mouse.down();
  await page.mouse.move(200, 50);
  await page.mouse.up();
  await page.mouse.move(300, 200);
  await expect({ yaw: -0.2, pitch: 0.1 });

  await page.evaluate("controls.lockOnClick = true");
  await page.mouse.click(300, 200);
  await page.waitForFunction("controls.isLocked");
  // A synthetic mouse has no movement of its own under a lock.
  await page.evaluate("second(); controls.object.rotation.set(0, 0, 0)");
  await page.evaluate(
    'document.dispatchEvent(new PointerEvent("pointermove", { movementX: -785, movementY: -5000 }))',
  );
  await page.keyboard.down("KeyW");
  await expect({ yaw: 1.57, pitch: 1.56, velocity: [-5, 0] });
  await page.evaluate("controls.unlock()");
  await page.waitForFunction("!controls.isLocked");
  await page.evaluate(() => new Promise(requestAnimationFrame));
  await page.evaluate("controls.disconnect()");
  await expect({ yaw: 1.57, pitch: 1.56, heard: ["unlock"] });
});

test("two thumbs walk and look at once, and a tap jumps", async (test) => {
  const { page, expect } = await start(test, { hasTouch: true });
  const session = await page.context().newCDPSession(page);
  /** @type {(type: "touchStart" | "touchMove" | "touchEnd", ...points: number[][]) => Promise<unknown>} */
  const touch = (type, ...points) =>
    session.send("Input.dispatchTouchEvent", {
      type,
      touchPoints: points.map(([x, y], id) => ({ x, y, id })),
    });
  await touch("touchStart", [100, 200], [500, 200]);
  await touch("touchMove", [100, 175], [500, 160]);
  await expect({ velocity: [0, -2.5], pitch: 0.2 });
  await touch("touchMove", [250, 200], [500, 200]);
  await expect({ velocity: [8, 0] });
  await touch("touchEnd");
  await expect({});
  await page.touchscreen.tap(500, 100);
  await expect({ heard: ["jumped"] });
});

test("a gamepad walks, looks and jumps, but not by its drift", async (test) => {
  const { page, expect } = await start(test);
  /** @type {(axes: number[], ...pressed: number[]) => Promise<unknown>} */
  const hold = (axes, ...pressed) => {
    const buttons = Array.from({ length: 17 }, (_, button) => ({ pressed: pressed.includes(button) }));
    return page.evaluate(
      `navigator.getGamepads = () => [null, ${JSON.stringify({ mapping: "standard", axes, buttons })}]`,
    );
  };
  await hold([0.1, -0.05, 0.1, 0]);
  await page.evaluate('dispatchEvent(new Event("gamepadconnected"))');
  await expect({});
  await hold([0, -1, 0, 0], 0, 10);
  await expect({ velocity: [0, -8], heard: ["jumped"] });
  await hold([0, 0, -1, 0], 1);
  await expect({ yaw: 3, eye: 0.85 });
});
