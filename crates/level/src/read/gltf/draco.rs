//! Primitives that `KHR_draco_mesh_compression` has packed.

use std::collections::BTreeMap;

use draco_gltf::{DecodeLimits, DracoPrimitiveContract, DracoPrimitiveExtension, JsonValue};
use serde_json::json;

use super::accessor::{Component, Elements};
use super::buffers::Buffers;
use super::item;
use super::schema::{Draco, Primitive};
use crate::read::context::{Result, malformed};

/// The most vertices or faces that a byte of a stream is believed to hold.
const MAX_PER_BYTE: u64 = 4096;

/// One attribute of a compressed primitive, and its indices.
pub fn decode<const N: usize>(
    buffers: &Buffers,
    primitive: &Primitive,
    draco: &Draco,
    name: &str,
) -> Result<(Elements<'static, N>, Elements<'static, 1>)> {
    let (stream, _) = buffers.view(draco.buffer_view)?;
    let most = stream.len() as u64 * MAX_PER_BYTE;
    let limits = DecodeLimits::default()
        .with_max_points(most)
        .with_max_faces(most)
        .with_max_decoded_bytes(buffers.source.bytes.left());
    let mut contract = DracoPrimitiveContract::new().with_limits(limits);
    let mut ids = BTreeMap::new();
    // The decoder wants positions, whatever else is asked for.
    for name in ["POSITION", name] {
        let (Some(&accessor), Some(id)) =
            (primitive.attributes.get(name), draco.attributes.get(name))
        else {
            return Err(malformed(format_args!("its Draco data has no {name}")));
        };
        let declared = item(&buffers.document.accessors, accessor, "accessor")?;
        contract = contract.with_attribute(name, declared.count as u64, declared.normalized);
        ids.insert(name, id);
    }
    let json = json!({ "bufferView": 0, "attributes": ids }).to_string();
    let json = JsonValue::parse(json.as_bytes()).map_err(malformed)?;
    if let Some(indices) = primitive.indices {
        contract = contract
            .with_indices(item(&buffers.document.accessors, indices, "accessor")?.count as u64);
    }
    let decoded = DracoPrimitiveExtension::from_json(&json)
        .and_then(|extension| extension.decode(stream, &contract));
    let geometry =
        decoded.map_err(|error| malformed(format_args!("its Draco data is damaged: {error}")))?;
    let attribute = geometry
        .attributes()
        .iter()
        .find(|it| it.semantic() == name && usize::from(it.components()) == N);
    let (Some(values), Some(faces)) = (attribute, geometry.indices()) else {
        return Err(malformed("its Draco data isn't a mesh"));
    };
    buffers.source.bytes.spend((values.bytes().len() + faces.bytes().len()) as u64)?;
    let component = Component::from_code(values.component_type().to_gltf())?;
    let mut elements =
        Elements::new(values.bytes().to_vec().into(), None, values.count(), component)?;
    elements.is_normalized = buffers.document.accessors[primitive.attributes[name]].normalized;
    Ok((
        elements,
        Elements::new(faces.bytes().to_vec().into(), None, faces.count(), Component::U32)?,
    ))
}
