use glam::{DMat3, DVec3, Quat};

use super::Cuboid;
use crate::{Aabb, Pose};

/// A [`Pose`] in `f64`, with its rotation as a matrix.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Transform {
    pub rotation: DMat3,
    pub translation: DVec3,
}

impl Transform {
    #[inline]
    pub fn point(&self, point: DVec3) -> DVec3 {
        self.rotation * point + self.translation
    }

    #[inline]
    pub fn vector(&self, vector: DVec3) -> DVec3 {
        self.rotation * vector
    }

    #[inline]
    pub fn inverse(&self) -> Self {
        let rotation = self.rotation.transpose();
        Self { rotation, translation: -(rotation * self.translation) }
    }

    /// `first`, then this.
    pub fn after(&self, first: &Self) -> Self {
        Self {
            rotation: self.rotation * first.rotation,
            translation: self.point(first.translation),
        }
    }

    /// A box around all that `bounds` becomes.
    #[inline]
    pub fn bounds(&self, bounds: &Aabb) -> Aabb {
        let min = bounds.min.as_dvec3();
        let max = bounds.max.as_dvec3();
        let center = self.point((min + max) * 0.5);
        Cuboid { center, axes: self.rotation, half_extents: (max - min) * 0.5 }.bounds()
    }
}

impl From<&Pose> for Transform {
    #[inline]
    fn from(pose: &Pose) -> Self {
        let rotation = if pose.rotation == Quat::IDENTITY {
            DMat3::IDENTITY
        } else {
            DMat3::from_quat(pose.unit_rotation())
        };
        Self { rotation, translation: pose.translation.as_dvec3() }
    }
}
