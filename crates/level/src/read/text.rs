//! Bytes to lines, whatever the encoding and line endings.

use std::borrow::Cow;

use encoding_rs::{Encoding, UTF_16BE, UTF_16LE, WINDOWS_1252};

pub fn decode(bytes: &[u8]) -> Cow<'_, str> {
    let encoding = match (Encoding::for_bom(bytes), bytes) {
        (Some((marked, _)), _) => marked,
        (None, [0, 1..=127, ..]) => UTF_16BE,
        (None, [1..=127, 0, ..]) => UTF_16LE,
        (None, _) => {
            return str::from_utf8(bytes)
                .map_or_else(|_| WINDOWS_1252.decode(bytes).0, Cow::Borrowed);
        }
    };
    encoding.decode(bytes).0
}

/// Each line without the space around it, and its number from 1.
pub fn lines(text: &str) -> impl Iterator<Item = (&str, usize)> {
    let lines = text.lines().flat_map(|line| line.split('\r'));
    // Files that were joined have a byte-order mark in the middle.
    let is_blank = |letter: char| letter.is_whitespace() || letter == '\u{feff}';
    lines.map(move |line| line.trim_matches(is_blank)).zip(1..)
}
