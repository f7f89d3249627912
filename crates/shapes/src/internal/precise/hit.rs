use glam::DVec3;

use super::{Convex, Separation, Transform};
use crate::tolerance::TOUCH;
use crate::{Hit, Side};

/// A [`Hit`] before it is rounded.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct DHit {
    pub distance: f64,
    pub depth: f64,
    pub point: DVec3,
    pub normal: DVec3,
    pub face_normal: DVec3,
    pub side: Side,
}

impl DHit {
    /// A touch or an overlap after `distance`. At an edge, the face that best faces `facing` counts.
    #[inline(always)]
    pub(super) fn new(obstacle: &Convex, at: &Separation, distance: f64, facing: DVec3) -> Self {
        let face_normal = obstacle.face_normal(at.normal, facing);
        let is_back = matches!(obstacle, Convex::Triangle(triangle) if triangle.normal.dot(face_normal) < 0.0);
        Self {
            distance,
            depth: if at.gap < -TOUCH { -at.gap } else { 0.0 },
            point: at.point,
            normal: at.normal,
            face_normal,
            side: if is_back { Side::Back } else { Side::Front },
        }
    }

    #[inline]
    pub fn transformed(&self, transform: &Transform) -> Self {
        Self {
            point: transform.point(self.point),
            normal: transform.vector(self.normal),
            face_normal: transform.vector(self.face_normal),
            ..*self
        }
    }

    #[inline]
    pub fn to_hit(&self) -> Hit {
        Hit {
            distance: self.distance as f32,
            depth: self.depth as f32,
            point: self.point.as_vec3(),
            normal: self.normal.as_vec3(),
            face_normal: self.face_normal.as_vec3(),
            side: self.side,
            target: (),
        }
    }
}
