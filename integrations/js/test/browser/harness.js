// Serves files on this machine, and opens them in Chromium.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import path from "node:path";

import { chromium } from "playwright-core";

/** Milliseconds. With no graphics card, a frame can take seconds. */
const PATIENCE = 90_000;
/** @type {Record<string, string>} */
const TYPES = { ".html": "text/html", ".js": "text/javascript", ".wasm": "application/wasm" };

/**
 * A server that knows nothing of modules or packages. Returns its address.
 * @param {import("node:test").TestContext} test
 * @param {string} folder
 */
export async function serve(test, folder) {
  const server = createServer((request, response) => {
    const file = path.join(folder, new URL(request.url ?? "", "http://localhost").pathname);
    readFile(file).then(
      (bytes) => response.writeHead(200, { "Content-Type": TYPES[path.extname(file)] ?? "" }).end(bytes),
      () => response.writeHead(404).end(),
    );
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  test.after(() => server.close().closeAllConnections());
  return `http://127.0.0.1:${/** @type {import("node:net").AddressInfo} */ (server.address()).port}`;
}

/**
 * The test fails if the page throws, or logs an error.
 * @param {import("node:test").TestContext} test
 * @param {string} url
 * @param {import("playwright-core").BrowserContextOptions} [device]
 */
export async function open(test, url, device) {
  const browser = await chromium.launch({
    executablePath: process.env.CHROMIUM ?? execFileSync("which", ["chromium"], { encoding: "utf8" }).trim(),
    args: ["--use-angle=swiftshader", "--enable-unsafe-swiftshader", "--disable-quic"],
  });
  const page = await browser.newPage({ viewport: { width: 640, height: 400 }, ...device });
  page.setDefaultTimeout(PATIENCE);
  /** @type {string[]} */
  const errors = [];
  page.on("pageerror", (error) => errors.push(error.message));
  page.on("console", (message) => message.type() === "error" && errors.push(message.text()));
  test.after(async () => {
    await browser.close();
    assert.deepEqual(errors, []);
  });
  await page.goto(url);
  return page;
}
