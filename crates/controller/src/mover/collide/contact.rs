use octostep_spatial::Target;

use crate::glam::DVec3;
use crate::mover::shape::CharacterShape;
use crate::mover::tolerance::{HEIGHT_ROUNDING, ON_FACE, SAME_EDGE};

/// Where the capsule touches one primitive. The report's [`crate::Contact`] is this, rounded.
#[derive(Clone, Copy, Debug)]
pub struct Contact {
    /// The distance between the two, or minus the depth of their overlap.
    pub gap: f64,
    /// The unit direction from `point` to the capsule's axis.
    pub normal: DVec3,
    pub point: DVec3,
    /// The normal of the touched face. It differs from `normal` at an edge or a corner.
    pub face_normal: DVec3,
    pub target: Target,
    pub kind: ContactKind,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ContactKind {
    Solid,
    /// Another character, which is near enough to stand on.
    Character,
    /// Only the bisector plane toward another character, who is further off.
    Bisector,
}

impl Contact {
    /// Whether it is on the inside of a face, and not on an edge or a corner.
    #[inline]
    pub fn is_on_face(&self) -> bool {
        self.normal.dot(self.face_normal) > 1.0 - ON_FACE
    }

    /// The lesser and the greater of two heights of `point` above this ground: above the contact
    /// point, and above the plane of its face. They differ on a ramp, where either could be the
    /// height of the step that follows.
    pub fn heights_of(&self, shape: &CharacterShape, point: DVec3) -> (f64, f64) {
        let offset = point - self.point;
        let above_point = shape.vertical(offset);
        if !shape.is_walkable(self.face_normal) {
            return (above_point, above_point);
        }
        let above_face = self.face_normal.dot(offset) / shape.vertical(self.face_normal);
        (above_point.min(above_face), above_point.max(above_face))
    }

    /// Whether this is a ghost contact: an internal edge of the surface that `other` is on.
    pub fn is_internal_edge_of(&self, other: &Self) -> bool {
        !self.is_on_face()
            && (other.is_on_face() || other.gap < self.gap - SAME_EDGE)
            && other.normal.dot(self.point - other.point) < HEIGHT_ROUNDING
    }

    /// This contact as it is reported, for a character that meant to move at `velocity`.
    pub fn to_report(self, velocity: DVec3) -> crate::Contact {
        crate::Contact {
            point: self.point.as_vec3(),
            normal: self.normal.as_vec3(),
            face_normal: self.face_normal.as_vec3(),
            speed: (-self.normal.dot(velocity)).max(0.0) as f32,
            target: self.target,
        }
    }
}
