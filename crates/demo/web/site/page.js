// Starts the demo, or says why it can't start and what to do about that.

import { download } from "./download.js";
import * as files from "./files.js";
import * as imports from "./imports.js";
import * as status from "./status.js";

async function start() {
  const view = status.element("glcanvas", HTMLCanvasElement);
  // The view is opaque, so the browser needn't blend it. miniquad is then given this same context.
  if (!view.getContext("webgl2", { alpha: false })) {
    return status.fail(
      "This browser has no WebGL 2",
      "The demo draws with it. Turn on graphics acceleration in the browser's settings, or try a current Chrome, Firefox or Safari.",
    );
  }
  view.addEventListener("webglcontextlost", () =>
    stop(
      "The graphics were lost",
      "The browser took the graphics card away, perhaps for want of memory. Reload to start again.",
    ),
  );
  let bytes;
  try {
    [bytes] = await Promise.all([download("demo.wasm"), runScript("gl.js")]);
  } catch (error) {
    return status.fail("The download failed", `Check your connection, and reload. (${messageOf(error)})`);
  }
  imports.install();
  status.show({ title: "Starting…", progress: "unknown" });
  try {
    const { instance } = await WebAssembly.instantiate(bytes, importObject);
    wasm_exports = /** @type {DemoExports} */ (/** @type {unknown} */ (instance.exports));
    wasm_memory = wasm_exports.memory;
  } catch (error) {
    return status.fail(
      "The demo can't start",
      `Either the download is damaged, or this browser is too old for WebAssembly SIMD. Reload, or update the browser. (${messageOf(error)})`,
    );
  }
  wasm_exports.main();
  // The heading can change its height when the window doesn't.
  new ResizeObserver(() => window.dispatchEvent(new Event("resize"))).observe(view);
  files.listen();
  await status.painted();
  status.hide();
}

/**
 * @param {string} src
 * @returns {Promise<unknown>}
 */
function runScript(src) {
  return new Promise((onload, reject) => {
    const onerror = () => reject(new Error(`${src} didn't arrive`));
    document.head.append(Object.assign(document.createElement("script"), { src, onload, onerror }));
  });
}

/**
 * @param {string} title
 * @param {string} detail
 */
function stop(title, detail) {
  // miniquad's switch for drawing only when it is asked to.
  window.blocking_event_loop = true;
  status.fail(title, detail);
}

/** @param {unknown} error */
function crash(error) {
  stop(
    "The demo has stopped",
    `A very large level can do this. Reload to start again. (${messageOf(error)})`,
  );
}

/**
 * @param {unknown} error
 * @returns {string}
 */
function messageOf(error) {
  return error instanceof Error ? error.message : String(error);
}

// Other errors may be an extension's, and the demo runs on.
const crashOnTrap = (/** @type {unknown} */ error) =>
  error instanceof WebAssembly.RuntimeError && crash(error);
window.addEventListener("error", (event) => crashOnTrap(event.error));
window.addEventListener("unhandledrejection", (event) => crashOnTrap(event.reason));
// Until the demo takes drops, one would make the browser leave the page.
window.ondragover = window.ondrop = (event) => event.preventDefault();
start().catch(crash);
