//! The copies of a node that `EXT_mesh_gpu_instancing` makes.

use super::buffers::Buffers;
use super::item;
use super::placement::Trs;
use super::schema::{Document, Node};
use crate::glam::{DAffine3, DVec3, DVec4};
use crate::read::context::{Result, malformed};

/// How many copies a node has. It reads no data, so that a limit can be checked first.
pub fn count(document: &Document, node: &Node) -> Result<usize> {
    let mut counts = Vec::new();
    for accessor in accessors(node).into_iter().flatten() {
        counts.push(item(&document.accessors, accessor, "accessor")?.count);
    }
    counts.dedup();
    match counts[..] {
        [] => Ok(1),
        [count] if count > 0 => Ok(count),
        _ => Err(malformed(
            "its instances' translations, rotations and scales differ in number, or are none",
        )),
    }
}

/// The transform of each copy within its node. `None` if it isn't instanced.
pub fn transforms(buffers: &Buffers, node: &Node) -> Result<Vec<Option<DAffine3>>> {
    let [translations, rotations, scales] = accessors(node);
    if translations.or(rotations).or(scales).is_none() {
        return Ok(vec![None]);
    }
    let vectors = |accessor| buffers.elements::<3>(accessor)?.to_finite_vec();
    let translations = translations.map(vectors).transpose()?;
    let rotations =
        rotations.map(|accessor| buffers.elements::<4>(accessor)?.to_finite_vec()).transpose()?;
    let scales = scales.map(vectors).transpose()?;
    let transform = |copy: usize| {
        let parts = Trs {
            translation: translations.as_ref().map_or(DVec3::ZERO, |list| list[copy].into()),
            rotation: rotations.as_ref().map_or(DVec4::W, |list| list[copy].into()),
            scale: scales.as_ref().map_or(DVec3::ONE, |list| list[copy].into()),
        };
        Some(parts.to_affine())
    };
    Ok((0..count(buffers.document, node)?).map(transform).collect())
}

fn accessors(node: &Node) -> [Option<usize>; 3] {
    let attributes = &node.extensions.instancing.attributes;
    ["TRANSLATION", "ROTATION", "SCALE"].map(|name| node.mesh.and(attributes.get(name).copied()))
}
