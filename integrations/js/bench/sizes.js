// What a page downloads for an import: Vite's minified bundle of it, without three.js, gzipped.

import { fileURLToPath } from "node:url";
import { gzipSync } from "node:zlib";

import { build } from "vite";

const ENTRY = fileURLToPath(new URL("entry.js", import.meta.url));

/**
 * @param {string} code A module that imports what is to be measured, and exports it again.
 * @returns {Promise<number>} Bytes.
 */
export async function gzippedSize(code) {
  const built = await build({
    configFile: false,
    logLevel: "error",
    plugins: [
      {
        name: "entry",
        resolveId: (id) => (id === ENTRY ? id : null),
        load: (id) => (id === ENTRY ? code : null),
      },
    ],
    build: {
      write: false,
      rolldownOptions: { input: ENTRY, external: ["three"], preserveEntrySignatures: "strict" },
    },
  });
  const files = "output" in built ? built.output : [];
  return files.reduce(
    (sum, file) => sum + gzipSync("code" in file ? file.code : file.source, { level: 9 }).length,
    0,
  );
}
