// npm run bench -- [--characters N] [LEVEL:SCALE ...]. With no level, it takes those under OCTOSTEP_TEST_DATA.

import path from "node:path";
import { parseArgs } from "node:util";

import { realLevels } from "../test/support/levels.js";
import { build, rays, walk } from "./cases.js";
import { gzippedSize } from "./sizes.js";
import { loadSubject } from "./subject.js";

const IMPORTS = [
  'export { Octree, Capsule, OctreeHelper } from "octostep/three"',
  'export { World, FirstPersonControls } from "octostep/three"',
  'export * from "octostep/three"',
  'export * from "octostep"',
  'export { MeshBVH } from "three-mesh-bvh"',
  'export { default } from "jolt-physics"',
  'export { default } from "@dimforge/rapier3d-compat"',
];

const options = /** @type {const} */ ({ characters: { type: "string", default: "256" } });
const { values, positionals } = parseArgs({ options, allowPositionals: true });
const named = positionals.map((argument) => {
  const [, file, scale] = /^(.*):([\d.]+)$/.exec(argument) ?? ["", argument, "1"];
  return { file: path.resolve(process.env.INIT_CWD ?? "", file), scale: Number(scale) };
});
const levels = named.length > 0 ? named : realLevels();
if (levels.length === 0) throw new Error("name a level, such as level.glb:1, or set OCTOSTEP_TEST_DATA");

/** @type {Record<string, Record<string, Record<string, number>>>} */
const tables = {};
/**
 * @param {string} title
 * @param {string} level
 * @param {Record<string, number>} row
 */
const note = (title, level, row) => ((tables[title] ??= {})[level] = row);

for (const [index, { file, scale }] of levels.entries()) {
  const [name, subject] = [path.basename(file), await loadSubject(file, scale, Number(values.characters))];
  // Each engine's code is compiled for speed only once it has run for a while.
  if (index === 0) [build, build, walk, rays].forEach((warmUp) => warmUp(subject));
  const [built, { timings: walked, metres }, cast] = [build(subject), walk(subject), rays(subject)];
  note("Building, and how many times as long the addon takes", name, {
    "Octree, ms": built.Octree / 1e6,
    "World, ms": built.World / 1e6,
    "addon / Octree": built.addon / built.Octree,
  });
  note("A character-tick, and how many times as long the others take", name, {
    "World, µs": walked.World / 1e3,
    addon: walked.addon / walked.World,
    Rapier: walked.rapier / walked.World,
    Jolt: walked.jolt / walked.World,
    "addon / Octree": walked.addon / walked.Octree,
  });
  note("Metres walked in a second", name, metres);
  note("A ray, and how many times as long three-mesh-bvh takes", name, {
    "World, µs": cast.World / 1e3,
    "bvh / World": cast.bvhBothSides / cast.World,
    "bvh / Octree": cast.bvhFronts / cast.Octree,
  });
}

for (const [title, rows] of Object.entries(tables)) {
  const all = Object.values(rows);
  const mean = (/** @type {string} */ key) =>
    all.reduce((product, row) => product * row[key] ** (1 / all.length), 1);
  rows["geometric mean"] = Object.fromEntries(Object.keys(all[0]).map((key) => [key, mean(key)]));
  for (const row of Object.values(rows)) for (const key in row) row[key] = Number(row[key].toPrecision(3));
  console.log(title);
  console.table(rows);
}
for (const code of IMPORTS)
  console.log(`${Math.round((await gzippedSize(code)) / 1000)} kB gzipped: ${code}`);
