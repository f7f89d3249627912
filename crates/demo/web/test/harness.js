// Serves the built site on this machine, and opens it in Chromium.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import path from "node:path";
import { fileURLToPath } from "node:url";
import { chromium } from "playwright-core";

const SITE = process.env.SITE ?? fileURLToPath(new URL("../../../../dist", import.meta.url));
/** Milliseconds. With no graphics card, a frame can take a second. */
const PATIENCE = 60_000;
/** @type {Record<string, string>} */
const TYPES = { ".html": "text/html", ".js": "text/javascript" };

/**
 * @typedef {import("playwright-core").Page} Page
 * @typedef {(response: import("node:http").ServerResponse, bytes: Buffer) => void} Answer
 * @typedef {object} Visit
 * @property {Record<string, Answer>} [answers] How the server answers for these files, if not with their bytes.
 * @property {string[]} [flags]
 * @property {"headless" | "real"} [window]
 * @property {import("playwright-core").BrowserContextOptions} [device]
 */

/**
 * The test fails if the page throws, or complains in the console.
 * @param {import("node:test").TestContext} test
 * @param {Visit} visit
 * @returns {Promise<Page>}
 */
export async function open(test, { answers = {}, flags = [], window = "headless", device } = {}) {
  const server = createServer(async (request, response) => {
    const name = path.basename(request.url ?? "") || "index.html";
    const bytes = await readFile(path.join(SITE, name)).catch(() => undefined);
    response.setHeader("Content-Type", TYPES[path.extname(name)] ?? "application/octet-stream");
    if (!bytes) response.writeHead(404).end();
    else if (answers[name]) answers[name](response, bytes);
    else response.end(bytes);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const browser = await chromium.launch({
    executablePath: process.env.CHROMIUM ?? execFileSync("which", ["chromium"], { encoding: "utf8" }).trim(),
    headless: window === "headless",
    args: ["--use-angle=swiftshader", "--enable-unsafe-swiftshader", "--disable-quic", ...flags],
  });
  const page = await browser.newPage(device ?? { viewport: { width: 640, height: 480 } });
  page.setDefaultTimeout(PATIENCE);
  /** @type {string[]} */
  const complaints = [];
  page.on("pageerror", (error) => complaints.push(error.message));
  page.on("console", (message) => {
    const isExpected = /Failed to load resource|CONTEXT_LOST|GL Driver Message/.test(message.text());
    if (["warning", "error"].includes(message.type()) && !isExpected) complaints.push(message.text());
  });
  test.after(async () => {
    await browser.close();
    server.close().closeAllConnections();
    assert.deepEqual(complaints, []);
  });
  const { port } = /** @type {import("node:net").AddressInfo} */ (server.address());
  await page.goto(`http://127.0.0.1:${port}/`, { waitUntil: "commit" });
  return page;
}

/**
 * Waits for the demo to say `text`, in the description that it gives its canvas.
 * @param {Page} page
 * @param {string | RegExp} text
 */
export async function says(page, text) {
  const view = page.locator("canvas");
  await view
    .filter({ hasText: text })
    .waitFor()
    .catch(async () => {
      assert.fail(`no "${text}" in: ${await page.locator("main").textContent()}`);
    });
}

/**
 * Waits for the sheet over the canvas to say `text`.
 * @param {Page} page
 * @param {string | RegExp} text
 */
export function sheetSays(page, text) {
  return page.getByRole("status").filter({ hasText: text }).waitFor();
}

/** @param {Page} page */
export async function started(page) {
  await says(page, "grounded");
  await page.getByRole("status").waitFor({ state: "hidden" });
  return page;
}

/**
 * @param {Page} page
 * @param {number} count
 */
export async function frames(page, count) {
  for (let frame = 0; frame < count; frame++) await page.evaluate(() => new Promise(requestAnimationFrame));
}

/** @param {Page} page */
export async function facing(page) {
  await frames(page, 3);
  const degrees = Number((await page.locator("canvas").textContent())?.match(/facing (-?\d+)/)?.[1]);
  assert.ok(Number.isFinite(degrees));
  return degrees;
}

/**
 * @param {Page} page
 * @param {Record<string, string | Buffer>} files
 */
export async function drop(page, files) {
  const encoded = Object.entries(files).map(([name, bytes]) => [name, Buffer.from(bytes).toString("base64")]);
  const dataTransfer = await page.evaluateHandle((encoded) => {
    const transfer = new DataTransfer();
    for (const [name, text] of encoded) {
      transfer.items.add(new File([Uint8Array.from(atob(text), (letter) => letter.charCodeAt(0))], name));
    }
    return transfer;
  }, encoded);
  await page.dispatchEvent("canvas", "drop", { dataTransfer });
}
