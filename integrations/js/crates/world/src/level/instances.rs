//! Nodes that share one tree, where copying the triangles of each would cost too much.

use std::sync::Arc;

use octostep_controller::glam::DAffine3;
use octostep_controller::spatial::{Aabb, Collider, ColliderId, Layers, Octree, Triangle};
use octostep_level::{Class, ColliderCause, Form, Kind};

use super::builder::Source;
use crate::follow::{Follower, Travel, is_square};
use crate::scene::Scene;
use common::mesh::Mesh;

/// Up to this many triangles, the copies of a mesh are merged with the static world, because one tree is faster
/// to search than many.
const MOST_MERGED: u64 = 250_000;
/// The copies of a mesh this small take less memory than a collider for each would.
const SMALL: usize = 32;

pub fn collides(class: &Class) -> bool {
    !matches!(class.kind, Kind::Decoration | Kind::Spawn)
}

fn can_share(source: &Source) -> bool {
    source.meshes.len() == 1 && is_square(&source.transform)
}

/// For each node, whether its mesh is copied too often to be merged.
pub fn worth_sharing(sources: &[Source], meshes: &[Mesh]) -> Vec<bool> {
    let mut copies = vec![0_u64; meshes.len()];
    for source in sources.iter().filter(|source| can_share(source)) {
        copies[source.meshes[0] as usize] += 1;
    }
    let is_heavy = |mesh: usize| {
        let triangles = meshes[mesh].count();
        triangles > SMALL && (copies[mesh] - 1) * triangles as u64 > MOST_MERGED
    };
    sources.iter().map(|source| can_share(source) && is_heavy(source.meshes[0] as usize)).collect()
}

/// An instance that moves always shares, since it has a collider of its own anyway.
pub fn shares(source: &Source, class: &Class, is_worth_it: bool) -> bool {
    match class.kind {
        _ if !collides(class) => is_worth_it,
        _ if class.form != Form::Mesh => false,
        Kind::Static => is_worth_it,
        Kind::Dynamic => source.is_instance && can_share(source),
        _ => false,
    }
}

/// The marks ask only whether a node has triangles, and roughly where.
pub fn stand_in(bounds: Aabb, transform: &DAffine3) -> Triangle {
    let corners = [bounds.min, bounds.max, bounds.min.with_y(bounds.max.y)];
    corners.map(|corner| transform.transform_point3(corner.into()).as_vec3()).into()
}

pub struct Instance<'a> {
    pub mesh: &'a Mesh,
    /// Of the mesh, once any instance has built it.
    pub tree: &'a mut Option<Arc<Octree>>,
    pub source: &'a Source,
    pub class: &'a Class,
}

impl Instance<'_> {
    pub fn insert(self, scene: &mut Scene) -> Result<ColliderId, ColliderCause> {
        let tree = match self.tree {
            Some(tree) => tree,
            None => self.tree.insert(self.mesh.to_octree()?.into()),
        };
        let collider = Collider::mesh(tree.clone()).with_layers(Layers(1 << self.class.layer));
        let transform = &self.source.transform;
        let id = scene.inner.insert(collider, octostep_level::Pose::from_affine(transform))?;
        let mut follower = Follower::default();
        let scaled = follower.follow(&mut scene.inner, id, transform, Travel::Teleport);
        scaled.inspect_err(|_| _ = scene.inner.remove(id))?;
        scene.followers.insert(id, follower);
        Ok(id)
    }
}
