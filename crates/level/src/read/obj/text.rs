//! Bytes to statements, whatever the encoding and line endings.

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

/// One command, without its comment and with its continuation lines joined.
pub struct Statement<'a> {
    /// The line that it starts on, counted from 1.
    pub line: usize,
    text: Cow<'a, str>,
}

impl Statement<'_> {
    /// The keyword, and all that follows it.
    pub fn split(&self) -> (&str, &str) {
        let (keyword, rest) = self.text.split_once([' ', '\t']).unwrap_or((&self.text, ""));
        (keyword, rest.trim())
    }
}

pub fn statements(text: &str) -> impl Iterator<Item = Statement<'_>> {
    let lines = text.lines().flat_map(|line| line.split('\r')).map(without_comment);
    let mut lines = lines.zip(1..);
    std::iter::from_fn(move || {
        let (first, line) = lines.find(|(text, _)| !text.is_empty())?;
        let mut text = Cow::Borrowed(first);
        while text.ends_with('\\') {
            text.to_mut().pop();
            text.to_mut().extend([" ", lines.next().map_or("", |(next, _)| next)]);
        }
        Some(Statement { line, text })
    })
}

/// A name may hold a `#`, as in "Material #25"; a list of numbers can't.
fn without_comment(line: &str) -> &str {
    let line = line.trim_matches(|letter: char| letter.is_whitespace() || letter == '\u{feff}');
    if line.starts_with(['#', 'v', 'f', 'K']) {
        line.split('#').next().unwrap_or("").trim_end()
    } else {
        line
    }
}
