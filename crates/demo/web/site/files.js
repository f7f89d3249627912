// Hands dropped or picked files to the demo.

import * as status from "./status.js";

/** Bytes at once. The module has 4 GB in all, and holds each file more than once. */
const MOST_BYTES = 500e6;

export function listen() {
  // miniquad's own handler cuts a name short if it has letters beyond ASCII.
  window.ondrop = (event) => {
    event.preventDefault();
    void open([...(event.dataTransfer?.files ?? [])]);
  };
  const picker = status.element("picker", HTMLInputElement);
  picker.onchange = () => {
    void open([...(picker.files ?? [])]);
    // Otherwise picking the same file again would be no change.
    picker.value = "";
  };
  picker.oncancel = status.hide;
  const button = status.element("open", HTMLButtonElement);
  button.onclick = () => picker.click();
  button.disabled = false;
}

/** @param {File[]} files */
async function open(files) {
  if (!files[0]) return;
  const names = files[0].name + (files.length > 1 ? ` and ${files.length - 1} more` : "");
  if (files.reduce((sum, file) => sum + file.size, 0) > MOST_BYTES) {
    const detail = `The page takes ${MOST_BYTES / 1e6} MB at once. Leave out the textures, or use the desktop demo.`;
    return status.show({ title: `${names}: too large`, detail, action: "Close" });
  }
  status.show({ title: `Reading ${names}…`, progress: "unknown" });
  const read = [];
  for (const file of files) {
    try {
      read.push({
        name: new TextEncoder().encode(file.name),
        bytes: new Uint8Array(await file.arrayBuffer()),
      });
    } catch {
      const detail = "If it is a folder, open it and choose the files inside.";
      return status.show({ title: `${file.name} can't be read`, detail, action: "Close" });
    }
  }
  await status.painted();
  wasm_exports.on_files_dropped_start();
  for (const { name, bytes } of read) {
    wasm_exports.on_file_dropped(copyIn(name), name.length, copyIn(bytes), bytes.length);
  }
  wasm_exports.on_files_dropped_finish();
  await status.painted();
  status.hide();
}

/**
 * @param {Uint8Array} bytes
 * @returns {number} Their address in the module, which frees them.
 */
function copyIn(bytes) {
  const address = wasm_exports.allocate_vec_u8(bytes.length) >>> 0;
  new Uint8Array(wasm_memory.buffer).set(bytes, address);
  return address;
}
