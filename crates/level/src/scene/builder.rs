//! Puts a level's colliders into a scene: all of them, or none.

use octostep_spatial::{Collider, Layers, OctreeOptions, Region, Scene};

use super::patch::Patch;
use super::solid::{Members, Solid};
use super::{BuildSceneError, ColliderCause, LevelColliders, groups, motion, volume};
use crate::marks::{self, Mark};
use crate::{Class, Form, Kind, Level, Node, Pose, Warning};

pub fn build(
    level: &Level,
    classes: &[Class],
    options: &OctreeOptions,
    scene: &mut Scene,
) -> Result<LevelColliders, BuildSceneError> {
    let made = LevelColliders { of_nodes: vec![None; level.nodes.len()], ..Default::default() };
    let mut builder = Builder { level, classes, options, made };
    let added = groups::groups(level, classes)
        .try_for_each(|nodes| builder.add(scene, &nodes).map_err(|cause| (nodes[0], cause)));
    let mut made = builder.made;
    match added.and_then(|()| motion::set_in_motion(level, classes, &made, scene)) {
        Ok(motions) => made.motions = motions,
        Err((node, cause)) => {
            made.ids().for_each(|id| _ = scene.remove(id));
            return Err(BuildSceneError { node: level.nodes[node].name.clone(), cause });
        }
    }
    made.warnings.extend(concave_convcols(level, classes));
    made.warnings.extend(degenerate_triangles(level, classes));
    // The instances of one object all have the same faults.
    made.warnings.dedup();
    Ok(made)
}

struct Builder<'a> {
    level: &'a Level,
    classes: &'a [Class],
    options: &'a OctreeOptions,
    made: LevelColliders,
}

impl Builder<'_> {
    /// Adds the colliders that `nodes` share.
    fn add(&mut self, scene: &mut Scene, nodes: &[usize]) -> Result<(), ColliderCause> {
        let (first, class) = (nodes[0], self.classes[nodes[0]]);
        let is_static = class.kind == Kind::Static;
        let pose = if is_static { Pose::IDENTITY } else { self.level.nodes[first].pose };
        let mut first_id = None;
        let parts =
            nodes.iter().map(|&node| (node, &self.level.nodes[node], self.classes[node].form));
        for (collider, mut members) in
            colliders(parts, class, pose, self.options, &mut self.made.warnings)?
        {
            let id = scene.insert(collider, pose)?;
            for &(_, node) in &members {
                self.made.of_nodes[node].get_or_insert(id);
            }
            // An event names a moving collider by the node at its top, though that may be an empty.
            if !is_static {
                members.insert(0, (0, first));
            }
            self.made.nodes.insert(id, members);
            first_id.get_or_insert(id);
        }
        for &node in nodes {
            self.made.of_nodes[node] = self.made.of_nodes[node].or(first_id);
        }
        Ok(())
    }
}

/// The colliders that some nodes share, relative to `pose`. Each node comes with its index and its form.
pub fn colliders<'a>(
    nodes: impl IntoIterator<Item = (usize, &'a Node, Form)>,
    class: Class,
    pose: Pose,
    options: &OctreeOptions,
    warnings: &mut Vec<Warning>,
) -> Result<Vec<(Collider, Members)>, ColliderCause> {
    let (mut volumes, mut solid) = (Vec::new(), Solid::at(pose));
    for (index, node, form) in nodes {
        if class.kind.is_volume() {
            volumes.extend(volume::colliders(node, class.kind, warnings)?);
        } else {
            solid.add(index, node, form, warnings)?;
        }
    }
    let mut colliders = solid.finish(options)?;
    colliders.extend(volumes.into_iter().map(|volume| (volume, Members::new())));
    for (collider, _) in &mut colliders {
        let layer = 1_u32.checked_shl(class.layer.into());
        collider.layers = Layers(layer.ok_or(ColliderCause::Layer(class.layer))?);
    }
    Ok(colliders)
}

/// Godot makes a hull of a `-convcol` mesh, so a designer who knows it expects no dent to collide.
fn concave_convcols(level: &Level, classes: &[Class]) -> Vec<Warning> {
    let (mut is_marked, mut warnings) = (Vec::new(), Vec::new());
    for (index, (node, class)) in level.nodes.iter().zip(classes).enumerate() {
        let is_own =
            marks::of(node).iter().any(|it| matches!(it, Mark::ConvCol | Mark::ConvColOnly));
        is_marked.push(is_own || level.parent_of(index).is_some_and(|parent| is_marked[parent]));
        let is_solid = matches!(class.kind, Kind::Static | Kind::Dynamic);
        if is_marked[index] && is_solid && class.form == Form::Mesh {
            let patch = Patch::whole(node, &node.pose);
            if Region::hull(&patch.corners()).is_ok_and(|hull| patch.has_a_dent(&hull)) {
                warnings.push(Warning::ConcaveConvcol { node: node.name.clone() });
            }
        }
    }
    warnings
}

fn degenerate_triangles(level: &Level, classes: &[Class]) -> Option<Warning> {
    let nodes = level.nodes.iter().zip(classes);
    let colliding =
        nodes.filter(|(_, class)| !matches!(class.kind, Kind::Decoration | Kind::Spawn));
    let triangles = colliding.flat_map(|(node, _)| &node.triangles);
    let count = triangles.filter(|triangle| triangle.area() == 0.0).count();
    (count > 0).then_some(Warning::Degenerate { count })
}
