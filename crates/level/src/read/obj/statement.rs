use std::borrow::Cow;

use crate::read::text::lines;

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
    let mut lines = lines(text).map(|(text, line)| (without_comment(text), line));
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
    if line.starts_with(['#', 'v', 'f', 'K']) {
        line.split('#').next().unwrap_or("").trim_end()
    } else {
        line
    }
}
