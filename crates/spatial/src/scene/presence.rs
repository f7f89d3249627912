use crate::glam::Vec3;
use crate::{Aabb, Pose};

/// What a character shows its neighbours besides its capsule, as of its last step. The scene only
/// keeps it, and the controller's `Intent` says what the velocities mean.
#[doc(hidden)]
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Presence {
    pub tick: u64,
    /// Whether it moves with its carrier, rather than in free flight.
    pub is_held: bool,
    /// Where its carrier was.
    pub carrier_pose: Pose,
    /// How far ahead of its capsule a search finds it, so that those in its way see it coming.
    pub lead: Vec3,
    pub mass: Option<f32>,
    pub velocity: Vec3,
    pub forced: Vec3,
    pub wish: Vec3,
    pub shove: Vec3,
    pub shove_mass: f32,
}

impl Presence {
    /// The longest `lead`, in metres.
    pub const MAX_LEAD: f32 = 100.0;

    #[inline]
    pub fn is_valid(&self) -> bool {
        /// Metres a second, well beyond what a step allows.
        const MAX_SPEED: f32 = 1e5;
        let speeds = self.velocity.abs() + self.forced.abs() + self.wish.abs() + self.shove.abs();
        speeds.cmple(Vec3::splat(MAX_SPEED)).all()
            && self.lead.abs().cmple(Vec3::splat(Self::MAX_LEAD)).all()
            && (0.0..f32::INFINITY).contains(&self.shove_mass)
            && self.mass.is_none_or(|mass| mass > 0.0 && mass.is_finite())
            && self.carrier_pose.is_valid()
    }

    #[inline]
    pub(super) fn stretch(&self, bounds: Aabb) -> Aabb {
        bounds.union(Aabb::new(bounds.min + self.lead, bounds.max + self.lead))
    }
}
