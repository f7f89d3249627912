//! Decompresses the other modules.
//!
//! They are embedded in scripts as base64, so that no host has to fetch or await them. Gzip does a third worse on
//! base64 than on the bytes, unless those are compressed already. A browser's own decompressors are asynchronous.

use std::io::Read;

use lzma_rust2::LzmaReader;
use wasm_bindgen::prelude::*;

/// No bytes, if they are damaged.
#[wasm_bindgen]
pub fn unpack(packed: &[u8]) -> Vec<u8> {
    let mut bytes = Vec::new();
    let read = LzmaReader::new_mem_limit(packed, u32::MAX, None)
        .and_then(|mut it| it.read_to_end(&mut bytes));
    if read.is_ok() { bytes } else { Vec::new() }
}
