use octostep_spatial::{ColliderId, Pose};

use crate::glam::Vec3;

/// The collider in whose frame a character moves while it isn't standing on it: what it climbs or
/// swims in, the interior that it is in, or what it last stood on.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct Carrier {
    /// Its id.
    pub collider: ColliderId,
    /// Where it was at the character's last step. A late step makes up all its motion since.
    pub pose: Pose,
    /// How fast it moved then, at the character's place.
    pub velocity: Vec3,
}

impl Carrier {
    /// A carrier with these parts, for state that arrives in a format of your own.
    #[must_use]
    pub const fn new(collider: ColliderId, pose: Pose, velocity: Vec3) -> Self {
        Self { collider, pose, velocity }
    }
}
