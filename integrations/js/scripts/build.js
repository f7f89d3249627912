// Builds dist/: three WebAssembly modules, each embedded in a script, and the TypeScript that wraps them.

import { execFileSync } from "node:child_process";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { fileURLToPath } from "node:url";

const TARGET = "wasm32-unknown-unknown";
const MODULES = ["unpack", "addon", "world"];

/**
 * @param {string} command
 * @param {string[]} args
 * @param {Record<string, string>} [variables]
 */
function run(command, args, variables = {}) {
  const env = { ...process.env, ...variables };
  return execFileSync(command, args, { env, encoding: "utf8", stdio: ["ignore", "pipe", "inherit"] }).trim();
}

/** @param {string[]} args */
function embed(...args) {
  run("cargo", ["run", "--quiet", "--locked", "-p", "embed", "--", ...args]);
}

/** @param {string} name */
function compile(name) {
  // The message of a panic names its file, which mustn't give away the builder's folders.
  const folders = [path.resolve("../.."), process.env.CARGO_HOME ?? path.join(os.homedir(), ".cargo")];
  const flags = ["-Ctarget-feature=+simd128", ...folders.map((folder) => `--remap-path-prefix=${folder}=`)];
  const args = ["build", "--locked", "--release", "--target", TARGET, "-p", name];
  run("cargo", args, { CARGO_ENCODED_RUSTFLAGS: flags.join("\x1f") });
  const metadata = JSON.parse(run("cargo", ["metadata", "--no-deps", "--format-version=1"]));
  return path.join(metadata.target_directory, TARGET, "release", `${name}.wasm`);
}

/** @param {string} name */
function generate(name) {
  const folder = path.join("src/generated", name);
  const module = path.join(folder, "bindings_bg.wasm");
  embed("bind", compile(name), folder);
  if (name !== "unpack") embed("pack", module, module);
  fs.writeFileSync(path.join(folder, "bytes.js"), `export default "${fs.readFileSync(module, "base64")}";\n`);
  fs.writeFileSync(
    path.join(folder, "bytes.d.ts"),
    "declare const base64: string;\nexport default base64;\n",
  );
  for (const file of [module, `${module}.d.ts`]) fs.rmSync(file);
}

process.chdir(fileURLToPath(new URL("..", import.meta.url)));
if (!fs.existsSync(run("rustc", ["--print", "target-libdir", "--target", TARGET]))) {
  console.error(`error: the wasm target is missing: run 'rustup target add ${TARGET}'`);
  process.exit(1);
}
for (const folder of ["dist", "src/generated"]) fs.rmSync(folder, { recursive: true, force: true });
MODULES.forEach(generate);
execFileSync(process.execPath, ["node_modules/typescript/bin/tsc", "--project", "tsconfig.build.json"], {
  stdio: "inherit",
});
fs.cpSync("src/generated", "dist/generated", { recursive: true, filter: (file) => !file.endsWith(".d.ts") });
for (const licence of ["LICENSE-APACHE", "LICENSE-MIT"]) fs.copyFileSync(`../../${licence}`, licence);
