//! Wavefront OBJ.

mod materials;
mod normalize;
mod polygon;
mod text;

use std::io::Read;

use crate::glam::DVec3;
use crate::read::budget::Budget;
use crate::read::context::{ErrorContext, Result, malformed};
use crate::read::source::Source;
use crate::{Aabb, Cause, Level, LoadOptions, Node, Triangle};
use materials::add_materials;
use normalize::{NormalizedObj, locate_error, normalize};
use polygon::Triangulator;

pub fn read(bytes: &[u8], source: &Source, options: &LoadOptions) -> Result<Level> {
    let text = text::decode(bytes);
    if text.trim_end_matches('\0').contains('\0') {
        return Err(malformed("it is neither glTF nor the text of an OBJ file"));
    }
    let normalized = normalize(&text, &Budget::new("triangles", options.limits.triangles))?;
    drop(text);
    if normalized.materials.len() >= u16::MAX.into() {
        return Err(Cause::OverLimit { what: "materials", limit: u16::MAX.into() }.into());
    }
    let mut level = Level::default();
    add_materials(&mut level, &normalized, source);
    for model in parse(&normalized)? {
        if level.nodes.last().is_none_or(|node| node.name != model.name) {
            level.nodes.push(Node::new(model.name));
        }
        let last = level.nodes.len() - 1;
        add_faces(&mut level.nodes[last], &model.mesh, options)
            .or_else(|error| locate_error(&normalized.text).and(Err(error)))?;
    }
    // OBJ has no transforms, so an object stands where the middle of its base is.
    for node in level.nodes.iter_mut().filter(|node| !node.triangles.is_empty()) {
        let bounds = Aabb::from_points(node.triangles.iter().flat_map(Triangle::corners));
        node.pose.translation = (bounds.min * 0.5 + bounds.max * 0.5).with_y(bounds.min.y);
    }
    Ok(level)
}

fn parse(normalized: &NormalizedObj) -> Result<Vec<tobj::Model>> {
    let numbered = |_: &_| {
        let numbers = 0..normalized.materials.len();
        Ok((
            vec![tobj::Material::default(); numbers.len()],
            numbers.map(|number| (number.to_string(), number)).collect(),
        ))
    };
    let mut reader = b"mtllib numbered\n".chain(normalized.text.as_bytes());
    let error = match tobj::load_obj_buf(&mut reader, &tobj::LoadOptions::default(), numbered) {
        Ok((models, _)) => return Ok(models),
        Err(error) => error,
    };
    let why = match error {
        tobj::LoadError::PositionParseError => {
            "a vertex needs three numbers, with a point for decimals"
        }
        tobj::LoadError::FaceParseError => "a face's corners must be whole numbers",
        _ => return locate_error(&normalized.text).and(Err(malformed(error))),
    };
    let line = normalized.text[..normalized.text.len() - reader.get_ref().1.len()].lines().count();
    Err(malformed(why)).within(format_args!("line {line}"))
}

fn add_faces(node: &mut Node, mesh: &tobj::Mesh, options: &LoadOptions) -> Result<()> {
    let to_world = options.up_rotation() * options.scale;
    let positions: Vec<_> = mesh
        .positions
        .as_chunks()
        .0
        .iter()
        .map(|&position| to_world * DVec3::from_array(position))
        .collect();
    if !positions.iter().all(|position| position.as_vec3().is_finite()) {
        return Err(Cause::NotFinite).within(format_args!("object {:?}", node.name));
    }
    let mut indices = &mesh.indices[..];
    let mut corners = Vec::new();
    let mut triangulator = Triangulator::default();
    // The parser lists no sizes if all faces are triangles.
    let mut sizes = mesh.face_arities.iter().map(|&size| size as usize);
    while let Some(face) = indices.split_off(..sizes.next().unwrap_or(3)) {
        corners.clear();
        corners.extend(face.iter().map(|&index| positions[index as usize]));
        triangulator
            .cut(&corners, |triangle| node.triangles.push(triangle.map(DVec3::as_vec3).into()));
    }
    node.tags.resize(node.triangles.len(), mesh.material_id.map_or(0, |number| number as u16 + 1));
    Ok(())
}
