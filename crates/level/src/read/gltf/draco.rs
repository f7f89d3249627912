use draco_gltf::{DecodeLimits, DracoPrimitiveContract, DracoPrimitiveExtension, JsonValue};

use super::accessor::{Component, Elements};
use super::buffers::Buffers;
use super::item;
use super::schema::{Draco, Primitive};
use crate::read::context::{Result, malformed};

/// The most vertices or faces that a byte of a stream is believed to hold.
const MAX_PER_BYTE: u64 = 4096;

/// The positions and indices of a compressed primitive.
pub fn decode(
    buffers: &Buffers,
    primitive: &Primitive,
    draco: &Draco,
    position: usize,
) -> Result<(Elements<'static, 3>, Elements<'static, 1>)> {
    let (stream, _) = buffers.view(draco.buffer_view)?;
    let declared = item(&buffers.document.accessors, position, "accessor")?;
    let id =
        draco.attributes.position.ok_or_else(|| malformed("its Draco data has no positions"))?;
    let json = format!(r#"{{"bufferView":0,"attributes":{{"POSITION":{id}}}}}"#);
    let json = JsonValue::parse(json.as_bytes()).map_err(malformed)?;
    let most = stream.len() as u64 * MAX_PER_BYTE;
    let limits = DecodeLimits::default()
        .with_max_points(most)
        .with_max_faces(most)
        .with_max_decoded_bytes(buffers.source.bytes.left());
    let mut contract = DracoPrimitiveContract::new()
        .with_attribute("POSITION", declared.count as u64, declared.normalized)
        .with_limits(limits);
    if let Some(indices) = primitive.indices {
        contract = contract
            .with_indices(item(&buffers.document.accessors, indices, "accessor")?.count as u64);
    }
    let decoded = DracoPrimitiveExtension::from_json(&json)
        .and_then(|extension| extension.decode(stream, &contract));
    let geometry =
        decoded.map_err(|error| malformed(format_args!("its Draco data is damaged: {error}")))?;
    let attribute = geometry.attributes().first().filter(|attribute| attribute.components() == 3);
    let (Some(points), Some(faces)) = (attribute, geometry.indices()) else {
        return Err(malformed("its Draco data isn't a mesh"));
    };
    buffers.source.bytes.spend((points.bytes().len() + faces.bytes().len()) as u64)?;
    let component = Component::from_code(points.component_type().to_gltf())?;
    let mut positions =
        Elements::new(points.bytes().to_vec().into(), None, points.count(), component)?;
    positions.is_normalized = declared.normalized;
    Ok((
        positions,
        Elements::new(faces.bytes().to_vec().into(), None, faces.count(), Component::U32)?,
    ))
}
