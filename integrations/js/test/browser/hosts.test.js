// The tarball, installed in a folder of its own, gives the pinned hash in every host.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { after, test } from "node:test";

import * as vite from "vite";

import { inRepository } from "../support/kit.js";
import { open, serve } from "./harness.js";

const PACKAGE = inRepository("integrations/js");
const PINNED = JSON.parse(fs.readFileSync(`${PACKAGE}/test/pinned.json`, "utf8"));
const app = fs.realpathSync(fs.mkdtempSync(path.join(os.tmpdir(), "octostep-")));
after(() => fs.rmSync(app, { recursive: true }));

/** @type {(name: string, text: string) => void} */
const write = (name, text) => fs.writeFileSync(path.join(app, name), text);
/** @type {(command: string, args: string[], cwd?: string) => string} */
const run = (command, args, cwd = app) => execFileSync(command, args, { cwd, encoding: "utf8" }).trim();
/** @param {string} from */
const walkFrom = (from) => `import * as octostep from "${from}"; import { walkCourse } from "./course.js";`;
/** @param {string} code */
const pageWith = (code, head = "") =>
  `<!doctype html><link rel="icon" href="data:,">${head}<script type="module">${code}</script>`;

write("package.json", '{ "type": "module" }');
const tarball = run("npm", ["pack", "--silent", "--ignore-scripts", "--pack-destination", app], PACKAGE);
run("npm", ["install", "--silent", "--offline", "--no-audit", `./${tarball}`]);
fs.copyFileSync(`${PACKAGE}/test/support/course.js`, `${app}/course.js`);

/** @param {string} name A package that a user would install beside ours. */
function provide(name) {
  const link = path.join(app, "node_modules", name);
  fs.mkdirSync(path.dirname(link), { recursive: true });
  if (!fs.existsSync(link)) fs.symlinkSync(path.join(PACKAGE, "node_modules", name), link);
}

/** A page's script that walks on the main thread and in a worker, and uses both of the classes for three.js. */
function writeApp(/** @type {string} */ forWorker) {
  provide("three");
  write("worker.js", `${walkFrom(forWorker)} onmessage = () => postMessage(walkCourse(octostep).pinned);`);
  return `${walkFrom("octostep")}
    import { Octree, World } from "octostep/three";
    import { BoxGeometry, Mesh, Ray, Vector3 } from "three";
    const [cube, ray] = [new Mesh(new BoxGeometry()), new Ray(new Vector3(0, 0, 2))];
    const hits = [new Octree().fromGraphNode(cube).rayIntersect(ray), new World(cube).castRay(ray.origin, ray.direction)];
    const worker = new Worker(new URL("./worker.js", import.meta.url), { type: "module" });
    worker.onmessage = ({ data }) => (window.results = [walkCourse(octostep).pinned, data, ...hits.map((hit) => hit.distance)]);
    worker.postMessage("at once");`;
}

/** @param {import("playwright-core").Page} page */
async function assertWorks(page) {
  assert.deepEqual(await (await page.waitForFunction("window.results")).jsonValue(), [
    PINNED,
    PINNED,
    1.5,
    1.5,
  ]);
}

test("Node, with no three.js", () => {
  assert.deepEqual(
    fs.readdirSync(`${app}/node_modules`).filter((name) => name[0] !== "."),
    ["octostep"],
  );
  write("server.js", `${walkFrom("octostep")} console.log(JSON.stringify(walkCourse(octostep).pinned));`);
  assert.deepEqual(JSON.parse(run(process.execPath, ["server.js"])), PINNED);
});

test("a plain script and its worker", async (test) => {
  const imports = {
    octostep: "/node_modules/octostep/dist/index.js",
    "octostep/three": "/node_modules/octostep/dist/three/index.js",
    three: "/node_modules/three/build/three.module.js",
  };
  write(
    "plain.html",
    pageWith(writeApp(imports.octostep), `<script type="importmap">${JSON.stringify({ imports })}</script>`),
  );
  await assertWorks(await open(test, `${await serve(test, app)}/plain.html`));
});

test("Vite's server and Vite's build, each with a worker", async (test) => {
  write("main.js", writeApp("octostep"));
  write("index.html", pageWith('import "./main.js";'));
  const config = /** @type {const} */ ({ root: app, configFile: false, logLevel: "error" });
  const server = await (await vite.createServer({ ...config, server: { host: "127.0.0.1" } })).listen();
  test.after(() => server.close());
  await assertWorks(await open(test, server.resolvedUrls?.local[0] ?? ""));
  await vite.build(config);
  await assertWorks(await open(test, `${await serve(test, `${app}/dist`)}/index.html`));
});

/** The README's blocks of code, each of which is a whole program. */
const examples = [...fs.readFileSync(`${PACKAGE}/README.md`, "utf8").matchAll(/```js\n(.*?)```/gs)].map(
  ([, code]) => code,
);

test("the README's code fits the tarball's types, and runs", async (test) => {
  ["three", "@types/three"].forEach(provide);
  const files = examples.map((code, index) => (write(`readme-${index}.ts`, code), `readme-${index}.ts`));
  const tsc = [`${PACKAGE}/node_modules/typescript/bin/tsc`, "--noEmit", "--strict", "--module", "nodenext"];
  run(process.execPath, [...tsc, "--skipLibCheck", ...files]);
  // That flag is for three.js's declarations. Our own must pass without it.
  write("root.ts", 'export * from "octostep";');
  run(process.execPath, [...tsc, "--typeRoots", "none", "root.ts"]);

  const [walkthrough, ...others] = examples.toSorted(
    (a, b) => Number(b.includes("GLTFLoader")) - Number(a.includes("GLTFLoader")),
  );
  for (const code of others) run(process.execPath, ["--input-type=module", "--eval", code]);
  assert.ok(walkthrough.trim().split("\n").filter(Boolean).length <= 10);
  write("index.html", pageWith(`${walkthrough}; window.controls = controls;`));
  await vite.build({ root: app, configFile: false, logLevel: "error" });
  fs.copyFileSync(inRepository("crates/level/assets/sample.gltf"), `${app}/dist/level.glb`);
  const page = await open(test, `${await serve(test, `${app}/dist`)}/index.html`);
  await page.waitForFunction('window.controls?.character.status === "grounded"');
  await page.keyboard.down("KeyW");
  await page.waitForFunction("controls.character.position.z < 0");
});
