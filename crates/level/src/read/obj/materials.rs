//! Colours, from the libraries that a file names.

use std::collections::{BTreeMap, BTreeSet};

use super::statement::statements;
use crate::read::source::Source;
use crate::read::tags::Tags;
use crate::read::text;
use crate::{Level, Material, Warning};

/// `lines` has what follows each `mtllib`.
pub fn add_materials(level: &mut Level, tags: Tags, lines: &[String], source: &Source) {
    let (mut colors, mut has_loaded) = (BTreeMap::new(), BTreeMap::new());
    let mut load = |file: &str| {
        *has_loaded.entry(file.to_owned()).or_insert_with(|| {
            let bytes = source.fetch(file);
            bytes.map(|bytes| colors.extend(diffuse_colors(&text::decode(&bytes)))).is_ok()
        })
    };
    let mut missing = BTreeSet::new();
    for line in lines {
        // The format puts spaces between names, but exporters also write them within a name.
        if !load(line) {
            missing.extend(file_names(line).into_iter().filter(|file| !load(file)));
        }
    }
    let warning = |file: &str| Warning::MissingMaterials { file: file.into() };
    level.warnings.extend(missing.into_iter().map(warning));
    level.materials = tags.into_materials(|name| {
        let color = colors.get(&name).copied();
        Material::new(name, color.unwrap_or([1.0; 4]))
    });
}

/// Cuts a line after each word that ends in `.mtl`.
fn file_names(line: &str) -> Vec<&str> {
    let lower = line.to_ascii_lowercase();
    let ends = lower.match_indices(".mtl").map(|(at, found)| at + found.len());
    let ends = ends.filter(|&end| line[end..].starts_with(char::is_whitespace));
    let mut start = 0;
    let name = |end| line[std::mem::replace(&mut start, end)..end].trim_start();
    ends.chain([line.len()]).map(name).collect()
}

fn diffuse_colors(library: &str) -> Vec<(String, [f32; 4])> {
    let mut colors = Vec::new();
    for statement in statements(library) {
        match (statement.split(), colors.last_mut()) {
            (("newmtl", name), _) => colors.push((name.to_owned(), [1.0; 4])),
            (("Kd", numbers), Some((_, color))) => {
                let numbers = numbers.split_whitespace().map_while(|word| word.parse::<f32>().ok());
                color[..3]
                    .iter_mut()
                    .zip(numbers.cycle())
                    .for_each(|(channel, number)| *channel = number);
            }
            _ => {}
        }
    }
    colors
}
