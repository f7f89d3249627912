//! Buffer views that `EXT_meshopt_compression` has packed.

use draco_gltf::{MeshoptFilter, MeshoptMode, meshopt};
use serde::Deserialize;

use crate::read::budget::Budget;
use crate::read::context::{Result, malformed};

/// Meshopt can't shrink data by more than this, so a larger claim is damage.
const MAX_COMPRESSION: usize = 4096;

#[derive(Default, Deserialize)]
pub struct ViewExtensions {
    #[serde(rename = "EXT_meshopt_compression", alias = "KHR_meshopt_compression")]
    pub meshopt: Option<Meshopt>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Meshopt {
    pub buffer: usize,
    #[serde(default)]
    pub byte_offset: usize,
    pub byte_length: usize,
    byte_stride: usize,
    count: usize,
    mode: String,
    filter: Option<String>,
}

pub fn decode(stream: &[u8], packed: &Meshopt, budget: &Budget) -> Result<Vec<u8>> {
    let length = packed.count.saturating_mul(packed.byte_stride);
    if length / MAX_COMPRESSION > stream.len() {
        return Err(malformed(format_args!("{} bytes can't decompress to {length}", stream.len())));
    }
    budget.spend(length as u64)?;
    let mode = MeshoptMode::from_name(&packed.mode).map_err(malformed)?;
    let filter =
        MeshoptFilter::from_name(packed.filter.as_deref().unwrap_or("NONE")).map_err(malformed)?;
    let mut bytes = vec![0; length];
    meshopt::decode_buffer_view(&mut bytes, stream, mode, filter, packed.count, packed.byte_stride)
        .map_err(malformed)?;
    Ok(bytes)
}
