//! Colours, from the libraries that a file names.

use std::collections::BTreeMap;

use super::normalize::NormalizedObj;
use super::text;
use crate::read::source::Source;
use crate::{Level, Material, Warning};

pub fn add_materials(level: &mut Level, normalized: &NormalizedObj, source: &Source) {
    let mut colors = BTreeMap::new();
    for file in &normalized.libraries {
        match source.fetch(file) {
            Ok(bytes) => colors.extend(diffuse_colors(&text::decode(&bytes))),
            Err(_) => level.warnings.push(Warning::MissingMaterials { file: file.clone() }),
        }
    }
    let used = normalized
        .materials
        .iter()
        .map(|name| Material::new(name, *colors.get(name).unwrap_or(&[1.0; 4])));
    level.materials = [Material::default()].into_iter().chain(used).collect();
}

/// Not the parser's own reader, which panics on a colour with one number.
fn diffuse_colors(library: &str) -> Vec<(String, [f32; 4])> {
    let mut colors = Vec::new();
    for statement in text::statements(library) {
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
