//! Wavefront OBJ.

mod materials;
mod objects;
mod parse;
mod polygon;
mod statement;
mod vertices;

use crate::glam::DVec3;
use crate::read::context::{Result, malformed};
use crate::read::source::Source;
use crate::read::text;
use crate::{Level, LoadOptions};
use materials::add_materials;
use parse::Obj;
use polygon::Triangulator;

pub fn read(bytes: &[u8], source: &Source, options: &LoadOptions) -> Result<Level> {
    let text = text::decode(bytes);
    let text = text.trim_end_matches('\0');
    if text.contains('\0') {
        return Err(malformed("it is neither glTF nor the text of an OBJ file or a map"));
    }
    let obj = Obj::parse(text, options)?;
    let mut level = Level { warnings: obj.warnings(), ..Level::default() };
    level.nodes = obj.objects.finish(&mut level.warnings);
    let (mut indices, mut corners) = (&obj.corners[..], Vec::new());
    let mut triangulator = Triangulator::default();
    // A face may name a vertex that comes later, so none is cut up until all are read.
    for face in &obj.faces {
        corners.clear();
        for &index in indices.split_off(..face.corners).unwrap_or_default() {
            corners.push(obj.vertices.get(index, face.line)?);
        }
        let node = &mut level.nodes[face.node];
        triangulator
            .cut(&corners, |triangle| node.triangles.push(triangle.map(DVec3::as_vec3).into()));
        node.tags.resize(node.triangles.len(), face.tag);
    }
    // OBJ has no transforms, so an object stands where the middle of its base is.
    for node in level.nodes.iter_mut().filter(|node| !node.triangles.is_empty()) {
        let bounds = node.bounds();
        node.pose.translation = (bounds.min * 0.5 + bounds.max * 0.5).with_y(bounds.min.y);
    }
    add_materials(&mut level, obj.tags, &obj.libraries, source);
    Ok(level)
}
