//! A chain of transforms as a pose, and what is left over.

use bevy_math::{DAffine3, DMat3, DVec3, Quat, Vec3};
use bevy_transform::components::Transform;

use crate::spatial::Pose;

/// A share of a scale. Less than this is the rounding of `f32` transforms.
const ROUNDING: f64 = 1e-5;

/// Where an entity is, and how it is deformed.
///
/// The two are kept apart, so that a parent that turns leaves the stretch of its children as it is, to the bit. A
/// product of matrices would rescale every part of a vehicle by a rounding on every tick.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Placement {
    pub pose: Pose,
    /// It is applied before the pose.
    pub stretch: Stretch,
}

/// A scale, which a parent's uneven scale may have turned into a shear.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Stretch(pub DMat3);

impl Placement {
    pub const IDENTITY: Self = Self { pose: Pose::IDENTITY, stretch: Stretch(DMat3::IDENTITY) };

    /// The placement of a child that has the transform `local`.
    pub fn then(&self, local: &Transform) -> Self {
        let (outer, scale) = (self.stretch.0, DMat3::from_diagonal(local.scale.as_dvec3()));
        let is_even = outer == DMat3::from_diagonal(DVec3::splat(outer.x_axis.x));
        let (rotation, stretch) = if is_even || local.rotation == Quat::IDENTITY {
            (local.rotation, outer * scale)
        } else {
            let axes = outer * matrix_of(local.rotation) * scale;
            let rotation = Pose::from_affine(&DAffine3::from_mat3(axes)).rotation;
            (rotation, matrix_of(rotation).transpose() * axes)
        };
        let offset = Pose::new((outer * local.translation.as_dvec3()).as_vec3(), rotation);
        // Composing rounds the rotation again, and then a collider wouldn't have the very pose that it was given.
        let pose = match (self.pose, offset) {
            (outer, inner) if outer == Pose::IDENTITY => inner,
            (outer, inner) if inner == Pose::IDENTITY => outer,
            _ => self.pose.compose(&offset),
        };
        Self { pose, stretch: Stretch(stretch) }
    }

    /// Where a point of the entity's is in the world.
    pub fn to_world(self, point: Vec3) -> Vec3 {
        self.pose.transform_point(self.stretch.apply(point))
    }

    /// The entity's coordinates for a point in the world. `None` if it is flat.
    pub fn to_local(self, point: Vec3) -> Option<Vec3> {
        let stretched = self.pose.inverse_transform_point(point).as_dvec3();
        Some((self.stretch.0.try_inverse()? * stretched).as_vec3())
    }
}

impl Stretch {
    pub fn apply(&self, point: Vec3) -> Vec3 {
        (self.0 * point.as_dvec3()).as_vec3()
    }

    /// As a scale that a collider can take. `None` if it shears or flattens.
    pub fn as_scale(&self) -> Option<Vec3> {
        let scale = self.0.diagonal();
        let is_a_scale = self.is_near(&Self(DMat3::from_diagonal(scale)));
        Some(scale.as_vec3()).filter(|scale| is_a_scale && scale.cmpne(Vec3::ZERO).all())
    }

    /// The factor, if it is a scale of one size on every axis.
    pub fn as_even_scale(&self) -> Option<f32> {
        let scale = self.as_scale()?.abs();
        let spread = f64::from(scale.max_element() - scale.min_element());
        (spread <= ROUNDING * f64::from(scale.x)).then_some(scale.x)
    }

    /// Whether it leaves no surface. A scale of zero is a usual way to hide something.
    pub fn is_collapsed(&self) -> bool {
        let DMat3 { x_axis: x, y_axis: y, z_axis: z } = self.0;
        [x.cross(y), y.cross(z), z.cross(x)] == [DVec3::ZERO; 3]
    }

    pub fn is_near(&self, other: &Self) -> bool {
        (0..3)
            .map(|axis| (self.0.col(axis), other.0.col(axis)))
            .all(|(ours, theirs)| ours.abs_diff_eq(theirs, ROUNDING * ours.abs().max_element()))
    }
}

fn matrix_of(rotation: Quat) -> DMat3 {
    let rotation = rotation.as_dquat();
    DMat3::from_quat(rotation / rotation.length())
}

#[cfg(test)]
mod tests {
    use bevy_math::vec3;

    use super::*;

    fn turned(axis: Vec3, angle: f32) -> Transform {
        Transform::from_xyz(1.0, 2.0, 3.0)
            .with_rotation(Pose::IDENTITY.turned(axis, angle).rotation)
    }

    #[test]
    fn a_chain_takes_points_where_its_transforms_do() {
        let scales = [
            Vec3::ONE,
            Vec3::splat(-2.0),
            vec3(-1.0, 1.0, 1.0),
            vec3(3.0, 0.5, 1.0),
            Vec3::X + Vec3::Z,
        ];
        for (outer, inner) in
            scales.into_iter().flat_map(|outer| scales.map(|inner| (outer, inner)))
        {
            let parent = turned(Vec3::ONE, 0.7).with_scale(outer);
            let child = turned(Vec3::Z, 0.4).with_scale(inner);
            let point = vec3(0.3, -1.0, 2.0);
            let placed = Placement::IDENTITY.then(&parent).then(&child).to_world(point);
            let wanted = parent.transform_point(child.transform_point(point));
            assert!(
                placed.abs_diff_eq(wanted, 1e-4),
                "{outer} and {inner}: {placed}, not {wanted}"
            );
        }
    }

    #[test]
    fn only_a_slanted_child_of_an_uneven_parent_is_sheared() {
        let parent = Placement::IDENTITY.then(&Transform::from_scale(vec3(3.0, 1.0, 1.0)));
        let scale =
            |angle: f32| parent.then(&turned(Vec3::Z, angle.to_radians())).stretch.as_scale();
        assert!(scale(90.0).unwrap().abs_diff_eq(vec3(1.0, 3.0, 1.0), 1e-5));
        assert_eq!(scale(30.0), None);
    }
}
