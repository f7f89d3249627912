//! glTF 2 and GLB.

mod accessor;
mod actions;
mod animation;
mod buffers;
mod choice;
mod container;
mod curve;
mod deform;
#[cfg(feature = "draco")]
mod draco;
mod extensions;
mod extras;
mod hierarchy;
mod instances;
mod json;
mod keyframes;
mod mesh;
#[cfg(feature = "meshopt")]
mod meshopt;
mod nodes;
mod placement;
mod schema;

use crate::read::context::Result;
use crate::read::source::Source;
use crate::{Cause, Level, LoadOptions, Material};
use buffers::Buffers;

pub fn read(bytes: &[u8], source: &Source, options: &LoadOptions) -> Result<Level> {
    let (json, binary) = container::split(bytes)?;
    let document = json::parse(json)?;
    let warnings = extensions::check(&document)?;
    let materials = document.materials.iter().map(|material| {
        let color = material.pbr_metallic_roughness.base_color_factor[..].try_into();
        Material::new(material.name.clone().unwrap_or_default(), color.unwrap_or([1.0; 4]))
    });
    let mut level = Level {
        materials: [Material::default()].into_iter().chain(materials).collect(),
        warnings,
        ..Level::default()
    };
    nodes::add_nodes(&mut level, &Buffers::new(&document, binary, source), options)?;
    Ok(level)
}

fn item<'a, T>(items: &'a [T], index: usize, what: &'static str) -> Result<&'a T> {
    let shown = i64::try_from(index).unwrap_or(i64::MAX);
    items
        .get(index)
        .ok_or_else(|| Cause::BadIndex { what, index: shown, count: items.len() }.into())
}
