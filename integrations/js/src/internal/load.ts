// Starts a module from the base64 in a script. Nothing is fetched or awaited, so every host and bundler can do it.

import { initSync, unpack } from "../generated/unpack/bindings.js";
import unpacker from "../generated/unpack/bytes.js";
import { Wire } from "./wire.js";

interface Exports {
  memory: WebAssembly.Memory;
  wire_address(): number;
  wire_length(): number;
}

function decode(base64: string): Uint8Array<ArrayBuffer> {
  const text = atob(base64);
  const bytes = new Uint8Array(text.length);
  for (let index = 0; index < text.length; index++) bytes[index] = text.charCodeAt(index);
  return bytes;
}

/** The wire to a module, which starts when the wire first does. A program that doesn't use it doesn't wait for it. */
export function connect(start: (options: { module: BufferSource }) => Exports, packed: string): Wire {
  let module: Exports | undefined;
  return new Wire(() => {
    if (!module) {
      initSync({ module: decode(unpacker) });
      module = start({ module: unpack(decode(packed)) as Uint8Array<ArrayBuffer> });
    }
    return new Float64Array(module.memory.buffer, module.wire_address() >>> 0, module.wire_length());
  });
}
