use glam::Vec3;

use crate::Aabb;
use crate::internal::precise::DTriangle;

/// Three corners. From the front they run counter-clockwise; both sides collide.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Triangle {
    /// The first corner.
    pub a: Vec3,
    /// The second corner.
    pub b: Vec3,
    /// The third corner.
    pub c: Vec3,
}

impl Triangle {
    /// The triangle with these corners.
    #[inline]
    #[must_use]
    pub const fn new(a: Vec3, b: Vec3, c: Vec3) -> Self {
        Self { a, b, c }
    }

    /// The corners, in order.
    #[inline]
    #[must_use]
    pub const fn corners(&self) -> [Vec3; 3] {
        [self.a, self.b, self.c]
    }

    /// The unit normal of the front, or `None` if there is no area.
    #[must_use]
    pub fn normal(&self) -> Option<Vec3> {
        let triangle = DTriangle::from(self);
        triangle.has_area().then(|| triangle.normal.as_vec3())
    }

    /// The area of one side.
    #[must_use]
    pub fn area(&self) -> f32 {
        let [a, b, c] = self.corners().map(Vec3::as_dvec3);
        ((b - a).cross(c - a).length() * 0.5) as f32
    }

    /// The smallest box around it.
    #[inline]
    #[must_use]
    pub fn bounds(&self) -> Aabb {
        Aabb::new(self.a.min(self.b).min(self.c), self.a.max(self.b).max(self.c))
    }
}

impl From<[Vec3; 3]> for Triangle {
    #[inline]
    fn from([a, b, c]: [Vec3; 3]) -> Self {
        Self::new(a, b, c)
    }
}
