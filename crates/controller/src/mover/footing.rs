use octostep_spatial::{Pose, Target};

use crate::glam::Vec3;

/// What is under a character.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct Ground {
    /// The point that holds it.
    pub point: Vec3,
    /// The unit direction from there to the capsule's axis. On an edge it isn't the face's.
    pub normal: Vec3,
    /// The normal of the face.
    pub face_normal: Vec3,
    /// The collider, triangle and tag.
    pub target: Target,
    /// Where the collider was. The character is carried by the change from this.
    pub pose: Pose,
}

impl Ground {
    /// Ground with these parts, for state that arrives in a format of your own.
    #[must_use]
    pub const fn new(
        point: Vec3,
        normal: Vec3,
        face_normal: Vec3,
        target: Target,
        pose: Pose,
    ) -> Self {
        Self { point, normal, face_normal, target, pose }
    }
}

/// What holds a character up.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub enum Footing {
    /// Not known yet: it has just been put here. Within 2 cm of ground, it starts on it.
    Placed,
    /// It stands on this.
    Grounded(Ground),
    /// It leans on this, which is too steep to stand on.
    Sliding(Ground),
    /// Nothing holds it up.
    Airborne,
}
