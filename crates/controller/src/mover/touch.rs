use octostep_spatial::Target;

use super::figure::Figure;
use super::tolerance::{LEEWAY, ON_FACE, SAME_EDGE};
use crate::glam::DVec3;

/// Where a capsule lies against a part.
#[derive(Clone, Copy, Debug)]
pub struct Touch {
    pub gap: f64,
    pub normal: DVec3,
    pub point: DVec3,
    pub face_normal: DVec3,
    pub target: Target,
    pub kind: Toucher,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Toucher {
    Solid,
    /// A character that is really this near.
    Character,
    /// Only the plane halfway to one.
    Fence,
}

impl Touch {
    #[inline]
    pub fn is_on_face(&self) -> bool {
        self.normal.dot(self.face_normal) > 1.0 - ON_FACE
    }

    /// The range of heights that `point` could be said to have over this support: over the point
    /// itself, and over its face carried on. The radius adds nothing to either.
    pub fn heights_of(&self, figure: &Figure, point: DVec3) -> (f64, f64) {
        let offset = point - self.point;
        let direct = figure.rise(offset);
        if !figure.is_walkable(self.face_normal) {
            return (direct, direct);
        }
        let over_face = self.face_normal.dot(offset) / figure.rise(self.face_normal);
        (direct.min(over_face), direct.max(over_face))
    }

    /// Whether this is a seam in the surface that `other` is on, and not a feature of its own.
    pub fn is_hidden_by(&self, other: &Self) -> bool {
        !self.is_on_face()
            && (other.is_on_face() || other.gap < self.gap - SAME_EDGE)
            && other.normal.dot(self.point - other.point) < LEEWAY
    }
}
