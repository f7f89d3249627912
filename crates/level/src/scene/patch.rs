use std::ops::Range;

use octostep_spatial::{Region, Tag};

use crate::glam::Vec3;
use crate::{Node, Pose, Triangle};

/// A share of a hull's size. A face this far inside the hull shows a dent.
const CONCAVITY: f32 = 0.005;
/// Faces that are looked at for a dent.
const MAX_FACES: usize = 2000;

/// Triangles in a collider's own space, with their tags.
#[derive(Default)]
pub struct Patch {
    pub triangles: Vec<Triangle>,
    pub tags: Vec<Tag>,
}

impl Patch {
    /// A node's triangles that have any area, relative to `pose`.
    pub fn whole(node: &Node, pose: &Pose) -> Self {
        Self::part(node, 0..node.triangles.len(), pose)
    }

    /// One for each of a node's brushes, or one for the whole if it has none.
    pub fn pieces(node: &Node, pose: &Pose) -> Vec<Self> {
        if node.brushes.is_empty() {
            return vec![Self::whole(node, pose)];
        }
        let brushes = node.brushes.iter().map(|brush| Self::part(node, brush.clone(), pose));
        brushes.filter(|patch| !patch.triangles.is_empty()).collect()
    }

    fn part(node: &Node, range: Range<usize>, pose: &Pose) -> Self {
        let range = range.start..range.end.min(node.triangles.len());
        let mut patch = Self {
            triangles: Vec::with_capacity(range.len()),
            tags: Vec::with_capacity(range.len()),
        };
        for index in range {
            let triangle = node.triangles[index];
            if triangle.area() != 0.0 {
                patch.triangles.push(to_local(triangle, pose));
                patch.tags.push(node.tags.get(index).copied().unwrap_or(0));
            }
        }
        patch
    }

    pub fn append(&mut self, other: Self) {
        if self.triangles.is_empty() {
            *self = other;
        } else {
            self.triangles.extend(other.triangles);
            self.tags.extend(other.tags);
        }
    }

    pub fn corners(&self) -> Vec<Vec3> {
        self.triangles.iter().flat_map(Triangle::corners).collect()
    }

    /// Whether a face lies well inside `hull`, which is the hull of these triangles.
    pub fn has_a_dent(&self, hull: &Region) -> bool {
        let deepest_allowed = hull.bounds().size().length() * CONCAVITY;
        let mut faces = self.triangles.iter().step_by(self.triangles.len().div_ceil(MAX_FACES));
        faces.any(|&face| hull.depth_of(centroid(face)) > deepest_allowed)
    }
}

pub fn centroid(Triangle { a, b, c }: Triangle) -> Vec3 {
    (a + b + c) / 3.0
}

fn to_local(triangle: Triangle, pose: &Pose) -> Triangle {
    if *pose == Pose::IDENTITY {
        triangle
    } else {
        triangle.corners().map(|corner| pose.inverse_transform_point(corner)).into()
    }
}
