//! Cuts a file down to the statements that matter, in the one form that the parser reads rightly.

use std::collections::BTreeMap;
use std::fmt::Write;

use super::text::statements;
use crate::Cause;
use crate::read::budget::Budget;
use crate::read::context::{ErrorContext, Result, malformed};

#[derive(Default)]
pub struct NormalizedObj {
    /// Positions, faces, objects and numbered materials, each on its line of the file.
    pub text: String,
    /// In the order of their numbers.
    pub materials: Vec<String>,
    pub libraries: Vec<String>,
}

pub fn normalize(text: &str, triangles: &Budget) -> Result<NormalizedObj> {
    let mut normalized =
        NormalizedObj { text: String::with_capacity(text.len()), ..NormalizedObj::default() };
    let mut numbers = BTreeMap::new();
    let mut object = String::new();
    let mut line = 1;
    for statement in statements(text) {
        let out = &mut normalized.text;
        let (keyword, rest) = statement.split();
        out.extend((line..statement.line).map(|_| '\n'));
        line = statement.line;
        match keyword {
            "v" => out.extend(
                ["v"]
                    .into_iter()
                    .chain(rest.split_whitespace().take(3).flat_map(|word| [" ", word])),
            ),
            "f" => {
                let corners = rest.split_whitespace().count() as u64;
                let is_whole =
                    corners.checked_sub(3).ok_or_else(|| malformed("a face needs three corners"));
                is_whole
                    .and_then(|extra| triangles.spend(extra + 1))
                    .within(format_args!("line {line}"))?;
                out.extend(
                    ["f"].into_iter().chain(positions_of(rest).flat_map(|word| [" ", word])),
                );
            }
            "o" => {
                rest.clone_into(&mut object);
                out.extend(["o ", rest]);
            }
            // Within an object, groups are its materials or its parts, and its name has the marks.
            "g" if object.is_empty() => out.extend(["o ", rest]),
            "usemtl" => {
                let number = *numbers.entry(rest.to_owned()).or_insert_with(|| {
                    normalized.materials.push(rest.to_owned());
                    normalized.materials.len() - 1
                });
                write!(out, "usemtl {number}").map_err(malformed)?;
            }
            "mtllib" if !normalized.libraries.iter().any(|known| known == rest) => {
                normalized.libraries.push(rest.to_owned());
            }
            _ => {}
        }
    }
    Ok(normalized)
}

fn positions_of(face: &str) -> impl Iterator<Item = &str> {
    face.split_whitespace().map(|corner| {
        corner.split('/').next().filter(|position| !position.is_empty()).unwrap_or(corner)
    })
}

/// The first position that isn't finite or face that names none, which the parser doesn't locate.
pub fn locate_error(text: &str) -> Result<()> {
    let mut count = 0;
    for statement in statements(text) {
        let check = |result: std::result::Result<(), Cause>| {
            result.within(format_args!("line {}", statement.line))
        };
        match statement.split() {
            ("v", rest) => {
                count += 1;
                let is_finite = |word: &str| word.parse().is_ok_and(f32::is_finite);
                check(
                    rest.split_whitespace().all(is_finite).then_some(()).ok_or(Cause::NotFinite),
                )?;
            }
            ("f", rest) => {
                let mut indices =
                    rest.split_whitespace().map(|word| word.parse::<i64>().unwrap_or(0));
                let missing =
                    indices.find(|index| !(1..=count as u64).contains(&index.unsigned_abs()));
                check(missing.map_or(Ok(()), |index| {
                    Err(Cause::BadIndex { what: "vertex", index, count })
                }))?;
            }
            _ => {}
        }
    }
    Ok(())
}
