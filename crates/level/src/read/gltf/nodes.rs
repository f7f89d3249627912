//! Turns the default scene's nodes into a level's.

use std::collections::BTreeMap;
use std::collections::btree_map::Entry;

use serde_json::Value;

use super::buffers::Buffers;
use super::hierarchy::{SceneNode, scene_nodes};
use super::keyframes::animate;
use super::mesh::{DecodedPrimitive, read_primitives};
use super::placement::{instances, local_transform, pose_of, scale_of};
use super::{item, schema};
use crate::glam::DAffine3;
use crate::read::budget::Budget;
use crate::read::context::{ErrorContext, Result};
use crate::{Cause, Level, LoadOptions, Node, Property, Triangle, Warning};

type Meshes<'a> = BTreeMap<usize, Vec<DecodedPrimitive<'a>>>;

pub fn add_nodes(level: &mut Level, buffers: &Buffers, options: &LoadOptions) -> Result<()> {
    let scene_nodes = scene_nodes(buffers.document, &options.limits)?;
    let meshes = read_meshes(buffers, &scene_nodes, options)?;
    let root = DAffine3::from_mat3(options.up_rotation() * options.scale);
    let mut transforms: Vec<DAffine3> = Vec::with_capacity(scene_nodes.len());
    for scene_node @ &SceneNode { node, parent, .. } in &scene_nodes {
        let transform = parent.map_or(root, |parent| transforms[parent]) * local_transform(node);
        let placed = place(buffers, node, &meshes, &transform, options).within(scene_node)?;
        level.warnings.extend(deformation_warnings(buffers.document, node, &placed.name));
        level.nodes.push(Node { parent, ..placed });
        transforms.push(transform);
    }
    animate(level, buffers, &scene_nodes, root, options)
}

/// Reads the meshes in use, and counts their triangles before any is placed.
fn read_meshes<'a>(
    buffers: &'a Buffers,
    scene_nodes: &[SceneNode],
    options: &LoadOptions,
) -> Result<Meshes<'a>> {
    let mut meshes = Meshes::new();
    let triangles = Budget::new("triangles", options.limits.triangles);
    for scene_node @ &SceneNode { node, .. } in scene_nodes {
        let Some(mesh) = node.mesh else { continue };
        let source = item(&buffers.document.meshes, mesh, "mesh").within(scene_node)?;
        if let Entry::Vacant(entry) = meshes.entry(mesh) {
            entry.insert(read_primitives(buffers, source).within(format_args!("mesh {mesh}"))?);
        }
        let each: u64 = meshes[&mesh].iter().map(|primitive| primitive.len() as u64).sum();
        let (copies, _) = instances(buffers, node).within(scene_node)?;
        triangles.spend(each.saturating_mul(copies as u64)).within(scene_node)?;
    }
    Ok(meshes)
}

fn place(
    buffers: &Buffers,
    node: &schema::Node,
    meshes: &Meshes,
    transform: &DAffine3,
    options: &LoadOptions,
) -> Result<Node> {
    let mut placed = Node::new(node.name.clone().unwrap_or_default());
    placed.pose = pose_of(transform, options)?;
    placed.scale = scale_of(transform, options).as_vec3();
    // In Blender a property may be on the object or on its mesh.
    let of_mesh = node.mesh.map(|mesh| &buffers.document.meshes[mesh].extras);
    for extras in of_mesh.into_iter().chain([&node.extras]) {
        if let Property::Map(properties) = to_property(extras) {
            placed.properties.extend(properties);
        }
    }
    let Some(mesh) = node.mesh.filter(|mesh| !meshes[mesh].is_empty()) else { return Ok(placed) };
    let (copies, instance) = instances(buffers, node)?;
    placed
        .triangles
        .reserve_exact(copies * meshes[&mesh].iter().map(DecodedPrimitive::len).sum::<usize>());
    for transform in (0..copies).map(|copy| *transform * instance(copy)) {
        let is_mirrored = transform.matrix3.determinant() < 0.0;
        for primitive in &meshes[&mesh] {
            for index in 0..primitive.len() {
                let corners = primitive
                    .triangle(index)
                    .within(format_args!("mesh {mesh}: triangle {index}"))?;
                let [a, b, c] = corners.map(|corner| transform.transform_point3(corner).as_vec3());
                if !(a.is_finite() && b.is_finite() && c.is_finite()) {
                    return Err(Cause::NotFinite)
                        .within(format_args!("mesh {mesh}: triangle {index}"));
                }
                placed.triangles.push(if is_mirrored {
                    Triangle::new(a, c, b)
                } else {
                    Triangle::new(a, b, c)
                });
            }
            placed.tags.resize(placed.triangles.len(), primitive.tag);
        }
    }
    Ok(placed)
}

fn deformation_warnings(
    document: &schema::Document,
    node: &schema::Node,
    name: &str,
) -> impl Iterator<Item = Warning> + use<> {
    let primitives = node.mesh.map_or(&[][..], |mesh| &document.meshes[mesh].primitives);
    let is_morphed = primitives.first().is_some_and(|primitive| !primitive.targets.is_empty());
    let skinned = node.mesh.and(node.skin).map(|_| Warning::Skinned { node: name.into() });
    skinned.into_iter().chain(is_morphed.then(|| Warning::Morphed { node: name.into() }))
}

fn to_property(value: &Value) -> Property {
    match value {
        Value::Null => Property::Null,
        Value::Bool(flag) => Property::Bool(*flag),
        Value::Number(number) => number.as_f64().map_or(Property::Null, Property::Number),
        Value::String(text) => Property::Text(text.clone()),
        Value::Array(list) => Property::List(list.iter().map(to_property).collect()),
        Value::Object(map) => Property::Map(
            map.iter().map(|(name, value)| (name.clone(), to_property(value))).collect(),
        ),
    }
}
