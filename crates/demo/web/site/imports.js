// What the demo asks of the page. `src/play/page.rs` is the other side.

let isWaitingForLock = false;
let hasLock = false;

export function install() {
  Object.assign(importObject.env, {
    page_lock_pointer: lockPointer,
    page_has_pointer_lock: () => hasLock,
    page_has_touch_screen: () => matchMedia("(pointer: coarse)").matches,
    page_describe: describe,
    // macroquad calls this on every frame, which would take the mouse back after Esc.
    sapp_set_cursor_grab: () => {},
  });
  document.addEventListener("pointerlockchange", () => {
    hasLock = document.pointerLockElement === canvas;
    isWaitingForLock = false;
  });
  canvas.addEventListener("mousedown", () => (isWaitingForLock = false));
  // The demo asks in the frame after the press. Some browsers agree only within a click's own handler.
  canvas.addEventListener("click", () => isWaitingForLock && lockPointer(true));
  canvas.addEventListener("contextmenu", (event) => event.preventDefault());
  // miniquad takes every Tab, so Shift and Tab is the keyboard's way out of the canvas.
  const letOut = (/** @type {KeyboardEvent} */ event) =>
    event.key === "Tab" && event.shiftKey && !hasLock && event.stopPropagation();
  window.addEventListener("keydown", letOut, { capture: true });
  nameDepthFormatForWebGl2();
}

/** @param {number | boolean} isWanted */
function lockPointer(isWanted) {
  isWaitingForLock = Boolean(isWanted);
  if (isWanted) {
    // A browser refuses for a moment after Esc. The hint to click then stays up.
    Promise.resolve(canvas.requestPointerLock?.()).catch(() => {});
  } else if (document.pointerLockElement) {
    document.exitPointerLock();
  }
}

/**
 * @param {number} address
 * @param {number} length
 */
function describe(address, length) {
  canvas.textContent = new TextDecoder().decode(new Uint8Array(wasm_memory.buffer, address >>> 0, length));
}

/** miniquad names the shadow map's depth format as WebGL 1 does, which WebGL 2 refuses. */
function nameDepthFormatForWebGl2() {
  const { DEPTH_COMPONENT, DEPTH_COMPONENT16 } = WebGL2RenderingContext;
  const { glTexImage2D } = importObject.env;
  importObject.env.glTexImage2D = (target, level, format, ...rest) =>
    glTexImage2D(target, level, format === DEPTH_COMPONENT ? DEPTH_COMPONENT16 : format, ...rest);
}
