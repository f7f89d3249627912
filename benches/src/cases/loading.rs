//! How the cost of loading grows with the level.

use std::fmt::Write;

use octostep_level::Level;
use serde_json::json;
use testbed::terrain::terrain;

use crate::report::Report;
use crate::timing::timed;

/// From bytes to a scene, for each triangle.
pub fn compare(report: &mut Report) -> anyhow::Result<()> {
    for (format, encode) in [("glb", to_glb as fn(&[[f32; 3]]) -> Vec<u8>), ("obj", to_obj)] {
        for size in [100_000, 1_000_000, 10_000_000] {
            let corners: Vec<_> = terrain(size)
                .iter()
                .flat_map(|triangle| triangle.corners().map(Into::into))
                .collect();
            let bytes = encode(&corners);
            let count = corners.len() as f64 / 3.0;
            let (ns, loaded) = timed(|| anyhow::Ok(Level::from_bytes(&bytes)?.to_scene()?));
            loaded?;
            report.add(
                "load",
                format,
                &format!("{size} triangles"),
                ns / count,
                json!({ "file_bytes": bytes.len() }),
            );
        }
    }
    Ok(())
}

fn to_obj(corners: &[[f32; 3]]) -> Vec<u8> {
    let mut text = String::new();
    for triangle in corners.chunks(3) {
        triangle.iter().for_each(|[x, y, z]| _ = writeln!(text, "v {x} {y:.3} {z}"));
        text.push_str("f -3 -2 -1\n");
    }
    text.into_bytes()
}

fn to_glb(corners: &[[f32; 3]]) -> Vec<u8> {
    let binary: Vec<u8> =
        corners.as_flattened().iter().flat_map(|value| value.to_le_bytes()).collect();
    let mut json = json!({
        "asset": { "version": "2.0" },
        "nodes": [{ "mesh": 0 }],
        "meshes": [{ "primitives": [{ "attributes": { "POSITION": 0 } }] }],
        "accessors": [{ "bufferView": 0, "componentType": 5126, "type": "VEC3", "count": corners.len() }],
        "bufferViews": [{ "buffer": 0, "byteLength": binary.len() }],
        "buffers": [{ "byteLength": binary.len() }],
    })
    .to_string()
    .into_bytes();
    json.resize(json.len().next_multiple_of(4), b' ');
    let word = |value: usize| (value as u32).to_le_bytes();
    let header =
        [*b"glTF", word(2), word(28 + json.len() + binary.len()), word(json.len()), *b"JSON"];
    [header.as_flattened(), &json, &word(binary.len()), b"BIN\0", &binary].concat()
}
