//! Runs the parser, and finds the lines that it doesn't report.

use quake_map::{Entity, TextParseError};

use crate::read::budget::Budget;
use crate::read::context::{ErrorContext, Result, malformed};
use crate::read::text;
use crate::{Cause, Limits, LoadError};

/// Where an entity and each of its brushes start.
#[derive(Clone, Default)]
pub struct Lines {
    pub entity: usize,
    pub brushes: Vec<usize>,
}

pub fn entities(
    text: &str,
    limits: &Limits,
) -> Result<impl Iterator<Item = (Entity, Lines)> + use<>> {
    let mut outline =
        Outline { entities: Vec::new(), depth: 0, nodes: Budget::new("nodes", limits.nodes) };
    let (mut tidied, mut last_line) = (String::with_capacity(text.len() + 1), 1);
    // DOS editors end a file with a control character.
    for (line, number) in text::lines(text.trim_end_matches(['\0', '\u{1a}'])) {
        let start = tidied.len();
        tidy(line, &mut tidied);
        outline.scan(&tidied[start..], number).within(format_args!("line {number}"))?;
        tidied.push('\n');
        last_line = number;
    }
    let map =
        quake_map::parse(&mut tidied.as_bytes()).map_err(|error| located(error, last_line))?;
    let lines = outline.entities.into_iter().chain(std::iter::repeat(Lines::default()));
    Ok(map.entities.into_iter().zip(lines))
}

/// Copies a line without what editors write and the parser refuses.
fn tidy(line: &str, out: &mut String) {
    match line.strip_suffix('"') {
        // TrenchBroom escapes a quote within a value. The last one always closes it, as in "C:\wads\".
        Some(open) if open.contains("\\\"") => out.extend([&*open.replace("\\\"", "'"), "\""]),
        // QuArK's comments.
        _ if line.starts_with(';') => {}
        _ => out.push_str(line),
    }
}

/// Follows the braces.
struct Outline {
    entities: Vec<Lines>,
    depth: usize,
    nodes: Budget,
}

impl Outline {
    fn scan(&mut self, line: &str, number: usize) -> Result<()> {
        let unquoted = line.split('"').step_by(2).flat_map(str::split_ascii_whitespace);
        for word in unquoted.take_while(|word| !word.starts_with("//")) {
            match (word, self.entities.last_mut()) {
                ("{", Some(entity)) if self.depth > 0 => entity.brushes.push(number),
                ("{", _) => {
                    self.nodes.spend(1)?;
                    self.entities.push(Lines { entity: number, brushes: Vec::new() });
                }
                ("brushDef" | "brushDef3" | "patchDef2" | "patchDef3", _) => {
                    return Err(Cause::Unsupported(format!("Quake III's {word}")).into());
                }
                _ => {}
            }
            self.depth =
                (self.depth + usize::from(word == "{")).saturating_sub(usize::from(word == "}"));
        }
        Ok(())
    }
}

fn located(error: TextParseError, last_line: usize) -> LoadError {
    let (line, why) = match error {
        TextParseError::Io(error) => return Cause::Io(error).into(),
        TextParseError::Lexer(error) | TextParseError::Parser(error) => match error.line_number {
            Some(line) if line.get() <= last_line as u64 => (line.get(), error.message),
            _ => (
                last_line as u64,
                "the map is cut short, or a quote or a brace isn't closed".into(),
            ),
        },
    };
    // The message quotes a token, which may be the whole rest of the file.
    let why: String = why.chars().take(100).collect();
    LoadError { place: format!("line {line}"), ..malformed(why) }
}
