//! The bytes that pass between JavaScript and Rust, which are postcard's.

use serde::Serialize;
use serde::de::DeserializeOwned;

use common::error::{Code, Coded, Result};

pub fn save(value: &impl Serialize) -> Result<Vec<u8>> {
    postcard::to_allocvec(value).coded(Code::Data)
}

/// `what` is for the message, as in "a character's state".
pub fn load<T: DeserializeOwned>(bytes: &[u8], what: &str) -> Result<T> {
    match postcard::take_from_bytes(bytes) {
        Ok((value, [])) => Ok(value),
        // Postcard drops the reader's own message, such as the one for a format that is too new.
        _ => Err(Code::Data.because(&format_args!(
            "the bytes aren't {what}, or are damaged, or come from a newer Octostep"
        ))),
    }
}
