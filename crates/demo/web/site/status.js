// The sheet over the canvas, which shows progress or says what went wrong.

/**
 * @template {HTMLElement} T
 * @param {string} id
 * @param {new () => T} type
 * @returns {T}
 */
export function element(id, type) {
  const found = document.getElementById(id);
  if (!(found instanceof type)) throw new TypeError(`the page has no #${id}`);
  return found;
}

const sheet = element("status", HTMLElement);
const bar = element("progress", HTMLProgressElement);
const button = element("action", HTMLButtonElement);
let hasFailed = false;

/**
 * @typedef {object} Message
 * @property {string} title
 * @property {string} [detail]
 * @property {number | "unknown"} [progress] From 0 to 1.
 * @property {"Reload" | "Close"} [action]
 */

/** @param {Message} message */
export function show({ title, detail = "", progress, action }) {
  if (hasFailed) return;
  element("title", HTMLElement).textContent = title;
  element("detail", HTMLElement).textContent = detail;
  bar.hidden = progress === undefined;
  if (typeof progress === "number") bar.value = progress;
  else bar.removeAttribute("value");
  button.hidden = action === undefined;
  button.textContent = action ?? "";
  button.onclick = action === "Reload" ? () => location.reload() : hide;
  sheet.hidden = false;
}

export function hide() {
  if (hasFailed) return;
  sheet.hidden = true;
  element("glcanvas", HTMLElement).focus();
}

/**
 * The first failure stays up, since those that follow are only its effects.
 * @param {string} title
 * @param {string} detail
 */
export function fail(title, detail) {
  show({ title, detail, action: "Reload" });
  hasFailed = true;
  element("open", HTMLButtonElement).disabled = true;
  if (document.pointerLockElement) document.exitPointerLock();
}

/**
 * Resolves once the browser has drawn, so that a message is seen before long work blocks the page.
 * @returns {Promise<void>}
 */
export function painted() {
  return new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)));
}
