use glam::{DVec3, Quat, Vec3};

use crate::internal::precise::Cuboid;
use crate::{Aabb, Pose, Triangle};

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

    pub(crate) const fn pose(&self) -> Pose {
        Pose::new(self.center, self.rotation)
    }

    /// The smallest box along the axes around it.
    #[must_use]
    pub fn bounds(&self) -> Aabb {
        Cuboid::from(self).bounds()
    }

    /// Its surface, wound counter-clockwise as seen from outside.
    #[must_use]
    pub fn triangles(&self) -> [Triangle; 12] {
        const FACES: [[usize; 4]; 6] =
            [[0, 4, 6, 2], [1, 3, 7, 5], [0, 1, 5, 4], [2, 6, 7, 3], [0, 2, 3, 1], [4, 5, 7, 6]];
        let corners = Cuboid::from(self).corners().map(DVec3::as_vec3);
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
