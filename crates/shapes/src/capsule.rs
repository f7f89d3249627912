use glam::Vec3;

use crate::{Aabb, Sphere};

/// Every point within `radius` of the segment from `a` to `b`, which may have no length.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Capsule {
    /// One end of the axis.
    pub a: Vec3,
    /// The other end of the axis.
    pub b: Vec3,
    /// The distance from the axis to the surface.
    pub radius: f32,
}

impl Capsule {
    /// The capsule around the segment from `a` to `b`.
    #[must_use]
    pub const fn new(a: Vec3, b: Vec3, radius: f32) -> Self {
        Self { a, b, radius }
    }

    /// The capsule that stands on `feet` along the unit vector `up`; `height` includes both caps.
    /// If that is less than the diameter, it is a sphere.
    #[must_use]
    pub fn standing(feet: Vec3, up: Vec3, height: f32, radius: f32) -> Self {
        let top = if height < 2.0 * radius { radius } else { height - radius };
        Self::new(feet + up * radius, feet + up * top, radius)
    }

    /// The middle of the axis.
    #[must_use]
    pub fn center(&self) -> Vec3 {
        (self.a + self.b) * 0.5
    }

    /// The smallest box around it.
    #[inline]
    #[must_use]
    pub fn bounds(&self) -> Aabb {
        Aabb::new(self.a.min(self.b), self.a.max(self.b)).expanded(self.radius)
    }

    /// This capsule, moved by `offset`.
    #[must_use]
    pub fn translated(&self, offset: Vec3) -> Self {
        Self::new(self.a + offset, self.b + offset, self.radius)
    }
}

impl From<Sphere> for Capsule {
    fn from(sphere: Sphere) -> Self {
        Self::new(sphere.center, sphere.center, sphere.radius)
    }
}

/// A point, as a capsule of no size.
impl From<Vec3> for Capsule {
    fn from(point: Vec3) -> Self {
        Self::new(point, point, 0.0)
    }
}
