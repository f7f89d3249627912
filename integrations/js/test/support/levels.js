// Loads levels with three.js's own loaders, in Node.

import fs from "node:fs";
import path from "node:path";

import { MeshoptDecoder } from "three/addons/libs/meshopt_decoder.module.js";
import { GLTFLoader } from "three/addons/loaders/GLTFLoader.js";
import { OBJLoader } from "three/addons/loaders/OBJLoader.js";

/** @typedef {import("three/addons/loaders/GLTFLoader.js").GLTF} GLTF */

/** A folder of other people's levels: see CONTRIBUTING.md. */
export const TEST_DATA = process.env.OCTOSTEP_TEST_DATA;

/** @returns {{ file: string, scale: number }[]} */
export function realLevels() {
  if (!TEST_DATA) return [];
  const table = fs.readFileSync(path.join(TEST_DATA, "levels/expected.tsv"), "utf8");
  const rows = table
    .trim()
    .split("\n")
    .slice(1)
    .map((row) => row.split("\t"));
  return rows.map(([file, scale]) => ({ file: path.join(TEST_DATA, "levels", file), scale: Number(scale) }));
}

/**
 * @param {string} file
 * @returns {Promise<Pick<GLTF, "scene" | "animations"> & Partial<GLTF>>}
 */
export async function loadLevel(file, scale = 1) {
  const bytes = fs.readFileSync(file);
  const level = file.endsWith(".obj")
    ? { scene: new OBJLoader().parse(bytes.toString()), animations: [] }
    : await gltfLoader(path.dirname(file)).parseAsync(new Uint8Array(bytes).buffer, "");
  level.scene.scale.setScalar(scale);
  return level;
}

/**
 * Node can neither decode an image nor fetch a file.
 * @param {string} folder
 */
function gltfLoader(folder) {
  return new GLTFLoader().setMeshoptDecoder(MeshoptDecoder).register((parser) => {
    const { loadBuffer } = parser;
    parser.assignTexture = async () => null;
    parser.loadBuffer = async (index) => {
      /** @type {string | undefined} */
      const uri = parser.json.buffers[index].uri;
      if (uri === undefined) return loadBuffer.call(parser, index);
      const isInline = uri.startsWith("data:");
      const bytes = isInline
        ? Buffer.from(uri.split(",")[1], "base64")
        : fs.readFileSync(path.join(folder, uri));
      return new Uint8Array(bytes).buffer;
    };
    return { name: "node" };
  });
}
