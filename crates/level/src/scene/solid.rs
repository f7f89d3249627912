//! Gathers the meshes and the hulls of the nodes that share a collider.

use octostep_spatial::{Collider, ConvexHull, HullError, Octree, OctreeOptions, OrientedBox};

use super::ColliderCause;
use super::patch::{Patch, centroid};
use crate::glam::Vec3;
use crate::{Form, Node, Pose, Warning};

/// Metres. A box that is scaled to a sheet is given this much, so that it is still a solid.
const LEAST_HALF_THICKNESS: f32 = 0.005;

/// The nodes of a collider, each with the index of its first triangle.
pub type Members = Vec<(u32, usize)>;

/// The node that a triangle came from.
pub fn member_with(members: &Members, triangle: u32) -> Option<usize> {
    let after = members.partition_point(|&(first, _)| first <= triangle);
    Some(members.get(after.checked_sub(1)?)?.1)
}

/// One collider can't hold both a mesh and hulls, so this may become two.
#[derive(Default)]
pub struct Solid {
    /// What its geometry is relative to.
    pose: Pose,
    mesh: Patch,
    mesh_members: Members,
    hulls: Vec<ConvexHull>,
    hull_members: Members,
    hull_triangles: usize,
}

impl Solid {
    pub fn at(pose: Pose) -> Self {
        Self { pose, ..Self::default() }
    }

    pub fn add(
        &mut self,
        index: usize,
        node: &Node,
        form: Form,
        warnings: &mut Vec<Warning>,
    ) -> Result<(), HullError> {
        match (form, node.triangles.is_empty()) {
            (Form::Box, true) => self.add_hull(index, box_of(node, &self.pose)?),
            (_, true) => {}
            (Form::Convex, false) => {
                for piece in Patch::pieces(node, &self.pose) {
                    match tagged_hull(&piece) {
                        Err(HullError::Flat) => {
                            warnings.push(Warning::FlatHull { node: node.name.clone() });
                            self.add_mesh(index, piece);
                        }
                        hull => self.add_hull(index, hull?),
                    }
                }
            }
            (_, false) => self.add_mesh(index, Patch::whole(node, &self.pose)),
        }
        Ok(())
    }

    fn add_mesh(&mut self, node: usize, patch: Patch) {
        self.mesh_members.push((self.mesh.triangles.len() as u32, node));
        self.mesh.append(patch);
    }

    fn add_hull(&mut self, node: usize, hull: ConvexHull) {
        self.hull_members.push((self.hull_triangles as u32, node));
        self.hull_triangles += hull.triangles().len();
        self.hulls.push(hull);
    }

    pub fn finish(
        self,
        options: &OctreeOptions,
    ) -> Result<Vec<(Collider, Members)>, ColliderCause> {
        let mut colliders = Vec::new();
        if !self.mesh.triangles.is_empty() {
            let octree = Octree::with_options(&self.mesh.triangles, &self.mesh.tags, options)?;
            colliders.push((Collider::mesh(octree), self.mesh_members));
        }
        if !self.hulls.is_empty() {
            colliders.push((Collider::compound(self.hulls), self.hull_members));
        }
        Ok(colliders)
    }
}

fn box_of(node: &Node, pose: &Pose) -> Result<ConvexHull, HullError> {
    let (offset, reach) =
        (pose.relative(&node.pose), node.scale.max(Vec3::splat(LEAST_HALF_THICKNESS)));
    let faces = OrientedBox::new(offset.translation, reach, offset.rotation).triangles();
    ConvexHull::new(faces.map(|face| face.corners()).as_flattened())
}

/// Each face of the hull takes the tag of the nearest triangle of the patch.
fn tagged_hull(patch: &Patch) -> Result<ConvexHull, HullError> {
    let hull = ConvexHull::new(&patch.corners())?;
    let first = patch.tags[0];
    let is_mixed = patch.tags.iter().any(|&tag| tag != first);
    let options = OctreeOptions::default();
    let tree = is_mixed
        .then(|| Octree::with_options(&patch.triangles, &patch.tags, &options).ok())
        .flatten();
    Ok(hull.with_tags(|face| {
        let nearest =
            tree.as_ref().and_then(|tree| tree.closest_point(centroid(face), f32::INFINITY));
        nearest.map_or(first, |hit| hit.target.tag)
    }))
}
