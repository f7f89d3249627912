use glam::{DAffine3, DMat3, DQuat, DVec3, Quat, Vec3};

use crate::internal::precise::Transform;

/// A rotation followed by a translation.
///
/// Its arithmetic gives the same bits on every target, which [`Quat`]'s own does not.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Pose {
    /// Where the origin goes.
    pub translation: Vec3,
    /// The turn about the origin. Normalised on use.
    pub rotation: Quat,
}

impl Pose {
    /// Leaves everything where it is.
    pub const IDENTITY: Self = Self::at(Vec3::ZERO);

    /// The pose with these parts.
    #[must_use]
    pub const fn new(translation: Vec3, rotation: Quat) -> Self {
        Self { translation, rotation }
    }

    /// The pose at `translation`, not turned.
    #[must_use]
    pub const fn at(translation: Vec3) -> Self {
        Self::new(translation, Quat::IDENTITY)
    }

    /// The rigid part of a scene graph's `transform`, which may also scale, mirror, shear or flatten.
    ///
    /// Z keeps its direction, and Y stays in its plane with Z, so a mirror counts as one along X.
    /// A transform that isn't finite gives a pose that isn't [valid](Self::is_valid).
    #[must_use]
    pub fn from_affine(transform: &DAffine3) -> Self {
        let front = transform.z_axis.normalize_or(DVec3::Z);
        let side = transform.y_axis.cross(front).normalize_or(front.any_orthonormal_vector());
        let rotation = DQuat::from_mat3(&DMat3::from_cols(side, front.cross(side), front));
        let rotation = if transform.is_finite() { rotation.as_quat() } else { Quat::NAN };
        Self::new(transform.translation.as_vec3(), rotation)
    }

    /// This pose, turned in place by `angle` radians about the world's `axis`.
    ///
    /// The axis may have any length but zero, which gives a pose that isn't [valid](Self::is_valid).
    #[must_use]
    pub fn turned(self, axis: Vec3, angle: f32) -> Self {
        let (sin, cos) = libm::sincos(f64::from(angle) * 0.5);
        let axis = axis.as_dvec3().normalize() * sin;
        let turn = DQuat::from_xyzw(axis.x, axis.y, axis.z, cos);
        Self::new(self.translation, (turn * self.unit_rotation()).as_quat())
    }

    /// Whether all of it is finite and the rotation isn't zero.
    #[inline]
    #[must_use]
    pub fn is_valid(&self) -> bool {
        let length_squared = self.rotation.as_dquat().length_squared();
        self.translation.is_finite() && length_squared.is_normal()
    }

    /// Where the pose takes `point`.
    #[must_use]
    pub fn transform_point(&self, point: Vec3) -> Vec3 {
        Transform::from(self).point(point.as_dvec3()).as_vec3()
    }

    /// The point that the pose takes to `point`.
    #[must_use]
    pub fn inverse_transform_point(&self, point: Vec3) -> Vec3 {
        Transform::from(self).inverse().point(point.as_dvec3()).as_vec3()
    }

    /// `vector`, turned by the rotation.
    #[must_use]
    pub fn transform_vector(&self, vector: Vec3) -> Vec3 {
        Transform::from(self).vector(vector.as_dvec3()).as_vec3()
    }

    /// Where something is whose pose is `offset` in this pose's coordinates.
    #[must_use]
    pub fn compose(&self, offset: &Self) -> Self {
        let rotation = (self.unit_rotation() * offset.unit_rotation()).as_quat();
        Self::new(self.transform_point(offset.translation), rotation)
    }

    /// `other` in this pose's coordinates: the offset that [`Self::compose`] takes to it.
    #[must_use]
    pub fn relative(&self, other: &Self) -> Self {
        let rotation = (self.unit_rotation().conjugate() * other.unit_rotation()).as_quat();
        Self::new(self.inverse_transform_point(other.translation), rotation)
    }

    /// The pose `fraction` of the way to `end`, at a steady speed and turning the short way.
    #[must_use]
    pub fn interpolate(&self, end: &Self, fraction: f32) -> Self {
        let fraction = f64::from(fraction);
        let start = self.translation.as_dvec3();
        let translation = (start + (end.translation.as_dvec3() - start) * fraction).as_vec3();
        if self.rotation == end.rotation {
            return Self::new(translation, self.rotation);
        }
        let turn = end.unit_rotation() * self.unit_rotation().conjugate();
        let turn = if turn.w < 0.0 { -turn } else { turn };
        let (sin, cos) = libm::sincos(libm::atan2(turn.xyz().length(), turn.w) * fraction);
        let axis = turn.xyz().normalize_or_zero() * sin;
        let partial = DQuat::from_xyzw(axis.x, axis.y, axis.z, cos);
        Self::new(translation, (partial * self.unit_rotation()).as_quat())
    }

    pub(crate) fn unit_rotation(&self) -> DQuat {
        self.rotation.as_dquat().normalize()
    }
}

impl From<Vec3> for Pose {
    fn from(translation: Vec3) -> Self {
        Self::at(translation)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_rigid_part_of_a_transform_is_found_at_any_scale() {
        let pose = Pose::at(Vec3::new(1.0, 2.0, 3.0)).turned(Vec3::ONE, 0.7);
        let scaled = |scale: [f64; 3]| {
            let (rotation, at) = (pose.unit_rotation(), pose.translation.as_dvec3());
            Pose::from_affine(&DAffine3::from_scale_rotation_translation(
                scale.into(),
                rotation,
                at,
            ))
        };
        for scale in [[1.0; 3], [0.001, 7.0, 2.0], [-1.0, 1.0, 1.0], [0.0, 1.0, 1.0]] {
            assert_eq!(scaled(scale).translation, pose.translation);
            assert!(scaled(scale).rotation.abs_diff_eq(pose.rotation, 1e-6), "{scale:?}");
        }
        assert!(scaled([0.0; 3]).is_valid());
        assert!(!scaled([f64::NAN, 1.0, 1.0]).is_valid());
    }
}
