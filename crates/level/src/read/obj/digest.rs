//! Cuts a file down to the statements that matter, in the one form that the parser reads rightly.

use std::collections::BTreeMap;
use std::fmt::Write;

use super::text::statements;
use crate::Cause;
use crate::read::budget::Budget;
use crate::read::fault::{Result, Within, malformed};

#[derive(Default)]
pub struct Digest {
    /// Positions, faces, objects and numbered materials, each on its line of the file.
    pub text: String,
    /// In the order of their numbers.
    pub materials: Vec<String>,
    pub libraries: Vec<String>,
}

pub fn digest(text: &str, triangles: &Budget) -> Result<Digest> {
    let mut digest = Digest { text: String::with_capacity(text.len()), ..Digest::default() };
    let mut numbers = BTreeMap::new();
    let mut object = String::new();
    let mut line = 1;
    for statement in statements(text) {
        let out = &mut digest.text;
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
                    digest.materials.push(rest.to_owned());
                    digest.materials.len() - 1
                });
                write!(out, "usemtl {number}").map_err(malformed)?;
            }
            "mtllib" if !digest.libraries.iter().any(|known| known == rest) => {
                digest.libraries.push(rest.to_owned());
            }
            _ => {}
        }
    }
    Ok(digest)
}

fn positions_of(face: &str) -> impl Iterator<Item = &str> {
    face.split_whitespace().map(|corner| {
        corner.split('/').next().filter(|position| !position.is_empty()).unwrap_or(corner)
    })
}

/// The first position that isn't finite or face that names none, which the parser doesn't locate.
pub fn find_fault(text: &str) -> Result<()> {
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
