// Fetches the demo, and shows how far that has got.

import * as status from "./status.js";

/** Milliseconds without a byte, after which the download is said to have stalled. */
const PATIENCE = 8000;

/**
 * @param {string} url
 * @returns {Promise<ArrayBuffer>}
 */
export async function download(url) {
  const stalled = () =>
    status.show({
      title: "The download has stalled",
      detail: "It is still trying. Check your connection, or reload.",
      progress: "unknown",
      action: "Reload",
    });
  let timer = setTimeout(stalled, PATIENCE);
  try {
    const response = await fetch(url);
    if (!response.ok || !response.body) throw new Error(`the server answered ${response.status}`);
    // The length of a compressed response isn't that of the bytes which are read.
    const isCompressed = response.headers.has("Content-Encoding");
    const total = isCompressed ? 0 : Number(response.headers.get("Content-Length"));
    let loaded = 0;
    /** @type {TransformStream<Uint8Array, Uint8Array>} */
    const counter = new TransformStream({
      transform(chunk, output) {
        clearTimeout(timer);
        timer = setTimeout(stalled, PATIENCE);
        loaded += chunk.length;
        showProgress(loaded, total);
        output.enqueue(chunk);
      },
    });
    return await new Response(response.body.pipeThrough(counter)).arrayBuffer();
  } finally {
    clearTimeout(timer);
  }
}

/**
 * @param {number} loaded
 * @param {number} total Zero if it isn't known.
 */
function showProgress(loaded, total) {
  const [done, all] = [loaded, total].map((bytes) => (bytes / 1e6).toFixed(1));
  status.show({
    title: "Loading…",
    detail: total ? `${done} of ${all} MB` : `${done} MB`,
    progress: total ? loaded / total : "unknown",
  });
}
