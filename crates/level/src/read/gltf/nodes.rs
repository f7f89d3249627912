//! Turns the default scene's nodes into a level's. Each instance of one is a node of its own.

use std::collections::BTreeMap;
use std::collections::btree_map::Entry;

use super::buffers::Buffers;
use super::deform::{Deformation, Deformed};
use super::hierarchy::{SceneNode, scene_nodes};
use super::keyframes::{Copies, animate};
use super::mesh::{DecodedPrimitive, read_primitives};
use super::placement::{pose_of, scale_of, world_transforms};
use super::{extras, instances, item, schema};
use crate::glam::DAffine3;
use crate::read::budget::Budget;
use crate::read::context::{ErrorContext, Result};
use crate::{Cause, Level, LoadOptions, Node, Property, Triangle, Visibility, Warning};

type Meshes<'a> = BTreeMap<usize, Vec<DecodedPrimitive<'a>>>;

pub fn add_nodes(level: &mut Level, buffers: &Buffers, options: &LoadOptions) -> Result<()> {
    let scene_nodes = scene_nodes(buffers.document, &options.limits)?;
    let root = DAffine3::from_mat3(options.file_to_world());
    let placer = Placer {
        buffers,
        options,
        meshes: read_meshes(buffers, &scene_nodes, options)?,
        transforms: world_transforms(&buffers.document.nodes, root),
    };
    let mut copies: Vec<Copies> = Vec::with_capacity(scene_nodes.len());
    for scene_node in &scene_nodes {
        let parent = scene_node.parent.map(|parent| copies[parent].first);
        copies.push(placer.add(level, scene_node, parent).within(scene_node)?);
    }
    animate(level, buffers, &scene_nodes, &copies, root, options)
}

/// Reads the meshes in use, and counts nodes and triangles before any is made.
fn read_meshes<'a>(
    buffers: &'a Buffers,
    scene_nodes: &[SceneNode],
    options: &LoadOptions,
) -> Result<Meshes<'a>> {
    let mut meshes = Meshes::new();
    let nodes = Budget::new("nodes", options.limits.nodes);
    let triangles = Budget::new("triangles", options.limits.triangles);
    for scene_node @ &SceneNode { node, .. } in scene_nodes {
        let copies = instances::count(buffers.document, node).within(scene_node)? as u64;
        nodes.spend(copies).within(scene_node)?;
        let Some(mesh) = node.mesh else { continue };
        let source = item(&buffers.document.meshes, mesh, "mesh").within(scene_node)?;
        if let Entry::Vacant(entry) = meshes.entry(mesh) {
            entry.insert(read_primitives(buffers, source).within(format_args!("mesh {mesh}"))?);
        }
        let each: u64 = meshes[&mesh].iter().map(|primitive| primitive.len() as u64).sum();
        triangles.spend(each.saturating_mul(copies)).within(scene_node)?;
    }
    Ok(meshes)
}

struct Placer<'a, 'file> {
    buffers: &'a Buffers<'file>,
    options: &'a LoadOptions,
    meshes: Meshes<'a>,
    /// Of each of the file's nodes, in the world.
    transforms: Vec<DAffine3>,
}

impl Placer<'_, '_> {
    fn add(
        &self,
        level: &mut Level,
        &SceneNode { index, node, .. }: &SceneNode,
        parent: Option<usize>,
    ) -> Result<Copies> {
        let instances = instances::transforms(self.buffers, node)?;
        let bare = Node { parent, ..self.bare_node(node, instances.len())? };
        let primitives = self.deformed_primitives(node)?;
        if primitives
            .iter()
            .any(|(_, deformed)| deformed.as_ref().is_some_and(|it| it.joint.is_some()))
        {
            level.warnings.push(Warning::Skinned { node: bare.name.clone() });
        }
        let first = level.nodes.len();
        for instance in &instances {
            let transform =
                instance.map_or(self.transforms[index], |it| self.transforms[index] * it);
            let mut copy = Node {
                pose: pose_of(&transform, self.options)?,
                scale: scale_of(&transform, self.options).as_vec3(),
                ..bare.clone()
            };
            let count = primitives.iter().map(|(primitive, _)| primitive.len()).sum();
            copy.triangles.reserve_exact(count);
            copy.tags.reserve_exact(count);
            for (primitive, deformed) in &primitives {
                add_triangles(&mut copy, primitive, deformed.as_ref(), &transform)
                    .within(format_args!("mesh {}", node.mesh.unwrap_or_default()))?;
            }
            level.nodes.push(copy);
        }
        Ok(Copies { first, instances })
    }

    /// A node with all but its place and its triangles, of which there will be `copies`.
    fn bare_node(&self, node: &schema::Node, copies: usize) -> Result<Node> {
        let mut bare = Node::new(node.name.clone().unwrap_or_default());
        if node.extensions.visibility.visible == Some(false) {
            bare.visibility = Visibility::Hidden;
        }
        // In Blender a property may be on the object or on its mesh.
        let of_mesh = node.mesh.map(|mesh| &self.buffers.document.meshes[mesh].extras);
        let mut bytes = bare.name.len();
        for extras in of_mesh.into_iter().chain([&node.extras]) {
            if let Property::Map(properties) = extras::to_property(extras) {
                bare.properties.extend(properties);
                bytes += extras::memory_for(extras);
            }
        }
        // What a file says once may be copied many times.
        self.buffers.source.bytes.spend((bytes as u64).saturating_mul(copies as u64))?;
        Ok(bare)
    }

    fn deformed_primitives(
        &self,
        node: &schema::Node,
    ) -> Result<Vec<(&DecodedPrimitive<'_>, Option<Deformed>)>> {
        let Some(mesh) = node.mesh else { return Ok(Vec::new()) };
        let deformation = Deformation::of(self.buffers, node, mesh, &self.transforms)?;
        let deformed = |primitive| {
            Ok((primitive, deformation.apply(primitive).within(format_args!("mesh {mesh}"))?))
        };
        self.meshes[&mesh].iter().map(deformed).collect()
    }
}

fn add_triangles(
    node: &mut Node,
    primitive: &DecodedPrimitive,
    deformed: Option<&Deformed>,
    transform: &DAffine3,
) -> Result<()> {
    let joint = deformed.and_then(|deformed| deformed.joint);
    let is_mirrored = joint.unwrap_or(*transform).matrix3.determinant() < 0.0;
    let transform = if joint.is_some() { &DAffine3::IDENTITY } else { transform };
    let place = |vertex: usize| {
        let local = deformed
            .map_or_else(|| primitive.positions.get(vertex).into(), |it| it.positions[vertex]);
        transform.transform_point3(local).as_vec3()
    };
    for index in 0..primitive.len() {
        let [a, b, c] =
            primitive.triangle(index).within(format_args!("triangle {index}"))?.map(place);
        if !(a.is_finite() && b.is_finite() && c.is_finite()) {
            return Err(Cause::NotFinite).within(format_args!("triangle {index}"));
        }
        node.triangles.push(if is_mirrored {
            Triangle::new(a, c, b)
        } else {
            Triangle::new(a, b, c)
        });
    }
    node.tags.resize(node.triangles.len(), primitive.tag);
    Ok(())
}
