//! Which extensions a file may use and require.

use super::schema::Document;
use crate::read::context::Result;
use crate::{Cause, Warning};

/// The starts of the names of extensions that only change how a level looks or sounds.
const COSMETIC: [&str; 22] = [
    "KHR_materials_",
    "KHR_texture_",
    "KHR_lights_",
    "KHR_technique",
    "KHR_audio",
    "KHR_xmp",
    "KHR_node_hoverability",
    "KHR_node_selectability",
    "EXT_materials_",
    "EXT_texture_",
    "EXT_lights_",
    "ADOBE_materials_",
    "GOOGLE_texture_basis",
    "MOZ_HUBS_texture_basis",
    "MOZ_lightmap",
    "MPEG_audio_",
    "MPEG_texture_",
    "MSFT_audio_emitter",
    "MSFT_packing_",
    "MSFT_texture_dds",
    "NV_materials_mdl",
    "OMI_audio_",
];
/// Words in the names of extensions that say what collides. They are all still drafts.
const PHYSICS: [&str; 5] = ["physics", "collider", "colliders", "collision", "rigid"];
/// A graph of behaviours, which may move and hide nodes.
const INTERACTIVITY: &str = "KHR_interactivity";

/// Refuses a required extension that may change geometry, and warns of any whose meaning is lost.
pub fn check(document: &Document) -> Result<Vec<Warning>> {
    if let Some(name) = document.extensions_required.iter().find(|name| !can_be_required(name)) {
        return Err(Cause::Unsupported(format!("the required extension {name}")).into());
    }
    let is_missed = |name: &&String| {
        *name == INTERACTIVITY || name.split('_').any(|word| PHYSICS.contains(&word))
    };
    let missed = document.extensions_used.iter().filter(is_missed);
    Ok(missed.map(|name| Warning::IgnoredExtension { name: name.clone() }).collect())
}

fn can_be_required(name: &str) -> bool {
    match name {
        "KHR_mesh_quantization"
        | "EXT_mesh_gpu_instancing"
        | "KHR_animation_pointer"
        | "KHR_node_visibility"
        | INTERACTIVITY => true,
        "EXT_meshopt_compression" | "KHR_meshopt_compression" => cfg!(feature = "meshopt"),
        "KHR_draco_mesh_compression" => cfg!(feature = "draco"),
        _ => COSMETIC.iter().any(|start| name.starts_with(start)),
    }
}
