use glam::{Quat, Vec3};

use crate::precise::{Cuboid, Facet};
use crate::{Aabb, Pose};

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
    #[must_use]
    pub fn standing(feet: Vec3, up: Vec3, height: f32, radius: f32) -> Self {
        Self::new(feet + up * radius, feet + up * (height - radius), radius)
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

/// A solid box at any angle.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct OrientedBox {
    /// The middle.
    pub center: Vec3,
    /// Half the length along each of the box's own axes.
    pub half_extents: Vec3,
    /// Turns the box's axes into the world's.
    pub rotation: Quat,
}

impl OrientedBox {
    /// The box around `center`, turned by `rotation`.
    #[must_use]
    pub const fn new(center: Vec3, half_extents: Vec3, rotation: Quat) -> Self {
        Self { center, half_extents, rotation }
    }

    /// Where the box is, and how it is turned.
    #[must_use]
    pub const fn pose(&self) -> Pose {
        Pose::new(self.center, self.rotation)
    }

    /// The smallest box along the axes around it.
    #[must_use]
    pub fn bounds(&self) -> Aabb {
        Cuboid::from(self).bounds()
    }

    /// This box, moved by `offset`.
    #[must_use]
    pub fn translated(&self, offset: Vec3) -> Self {
        Self { center: self.center + offset, ..*self }
    }

    /// Its surface, wound counter-clockwise as seen from outside.
    #[must_use]
    pub fn triangles(&self) -> [Triangle; 12] {
        const FACES: [[usize; 4]; 6] =
            [[0, 4, 6, 2], [1, 3, 7, 5], [0, 1, 5, 4], [2, 6, 7, 3], [0, 2, 3, 1], [4, 5, 7, 6]];
        let corners = Cuboid::from(self).corners().map(|corner| corner.as_vec3());
        std::array::from_fn(|index| {
            let (face, half) = (FACES[index / 2], index % 2);
            Triangle::new(corners[face[0]], corners[face[1 + half]], corners[face[2 + half]])
        })
    }
}

impl From<Aabb> for OrientedBox {
    fn from(bounds: Aabb) -> Self {
        Self::new(bounds.center(), bounds.size() * 0.5, Quat::IDENTITY)
    }
}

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
        let facet = Facet::from(self);
        facet.has_area().then(|| facet.normal.as_vec3())
    }

    /// The area of one side.
    #[must_use]
    pub fn area(&self) -> f32 {
        let [a, b, c] = self.corners().map(|corner| corner.as_dvec3());
        ((b - a).cross(c - a).length() * 0.5) as f32
    }

    /// The smallest box around it.
    #[inline]
    #[must_use]
    pub fn bounds(&self) -> Aabb {
        Aabb::new(self.a.min(self.b).min(self.c), self.a.max(self.b).max(self.c))
    }

    /// This triangle, moved by `offset`.
    #[must_use]
    pub fn translated(&self, offset: Vec3) -> Self {
        self.corners().map(|corner| corner + offset).into()
    }
}

impl From<[Vec3; 3]> for Triangle {
    #[inline]
    fn from([a, b, c]: [Vec3; 3]) -> Self {
        Self::new(a, b, c)
    }
}
