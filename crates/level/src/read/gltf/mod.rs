//! glTF 2 and GLB.

mod accessor;
mod animation;
mod buffers;
mod container;
mod curve;
#[cfg(feature = "draco")]
mod draco;
mod hierarchy;
mod keyframes;
mod mesh;
mod nodes;
mod placement;
mod schema;

use crate::read::UTF8_BOM;
use crate::read::context::{ErrorContext, Result, malformed};
use crate::read::source::Source;
use crate::{Cause, Level, LoadOptions, Material};
use buffers::Buffers;
use schema::{Document, Header};

/// Parts of the names of extensions that only change how a level looks or sounds.
const COSMETIC: [&str; 12] = [
    "texture",
    "material",
    "light",
    "technique",
    "audio",
    "xmp",
    "camera",
    "animation_pointer",
    "interactivity",
    "node_hoverability",
    "node_selectability",
    "node_visibility",
];

pub fn read(bytes: &[u8], source: &Source, options: &LoadOptions) -> Result<Level> {
    let (json, binary) = container::split(bytes)?;
    let document = parse(json)?;
    check_extensions(&document)?;
    let materials = document.materials.iter().map(|material| {
        let color = material.pbr_metallic_roughness.base_color_factor[..].try_into();
        Material::new(material.name.clone().unwrap_or_default(), color.unwrap_or([1.0; 4]))
    });
    let mut level = Level {
        materials: [Material::default()].into_iter().chain(materials).collect(),
        ..Level::default()
    };
    nodes::add_nodes(&mut level, &Buffers::new(&document, binary, source), options)?;
    Ok(level)
}

fn parse(json: &[u8]) -> Result<Document> {
    // Some exporters pad with zeros, where the format asks for spaces.
    let text = String::from_utf8_lossy(json.strip_prefix(UTF8_BOM).unwrap_or(json));
    let text = text.trim_end_matches('\0');
    let header: Header = serde_json::from_str(text).map_err(malformed).within("the JSON")?;
    match header.asset.version.as_str() {
        "" => Err(malformed("it is JSON, but not glTF: it has no asset version")),
        version if version.starts_with('2') => {
            serde_json::from_str(text).map_err(malformed).within("the JSON")
        }
        version => Err(Cause::Unsupported(format!("glTF {version}")).into()),
    }
}

fn check_extensions(document: &Document) -> Result<()> {
    let is_supported = |name: &str| match name {
        "KHR_mesh_quantization" | "EXT_mesh_gpu_instancing" => true,
        "EXT_meshopt_compression" | "KHR_meshopt_compression" => cfg!(feature = "meshopt"),
        "KHR_draco_mesh_compression" => cfg!(feature = "draco"),
        _ => COSMETIC.iter().any(|part| name.contains(part)),
    };
    match document.extensions_required.iter().find(|name| !is_supported(name)) {
        Some(name) => Err(Cause::Unsupported(format!("the required extension {name}")).into()),
        None => Ok(()),
    }
}

fn item<'a, T>(items: &'a [T], index: usize, what: &'static str) -> Result<&'a T> {
    let shown = i64::try_from(index).unwrap_or(i64::MAX);
    items
        .get(index)
        .ok_or_else(|| Cause::BadIndex { what, index: shown, count: items.len() }.into())
}
