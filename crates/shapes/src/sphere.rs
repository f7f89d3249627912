use glam::Vec3;

use crate::Aabb;

/// Every point within `radius` of `center`.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Sphere {
    /// The middle.
    pub center: Vec3,
    /// The distance from the middle to the surface.
    pub radius: f32,
}

impl Sphere {
    /// The sphere around `center`.
    #[must_use]
    pub const fn new(center: Vec3, radius: f32) -> Self {
        Self { center, radius }
    }

    /// The smallest box around it.
    #[must_use]
    pub fn bounds(&self) -> Aabb {
        Aabb::from_center(self.center, Vec3::splat(self.radius))
    }

    /// This sphere, moved by `offset`.
    #[must_use]
    pub fn translated(&self, offset: Vec3) -> Self {
        Self::new(self.center + offset, self.radius)
    }
}
