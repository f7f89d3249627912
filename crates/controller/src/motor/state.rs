use octostep_spatial::ColliderId;

use crate::Stance;
use crate::glam::Vec3;

/// What a character is moving through.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub enum Mode {
    /// Air, on the ground or off it.
    #[default]
    Running,
    /// Air, rising from a jump that letting go of the button would still cut short.
    Jumping,
    /// A ladder.
    Climbing,
    /// Water.
    Swimming,
    /// Air, with no gravity. It lasts until [`State::stop_flying`](crate::State::stop_flying).
    Flying,
    /// The way up onto a ledge.
    Mantling,
}

/// A mantle that is under way.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct MantleState {
    /// The ledge.
    pub collider: ColliderId,
    /// Where the feet are going, in that collider's coordinates.
    pub goal: Vec3,
    /// Where that was in the world, at the last step.
    pub seen_at: Vec3,
    /// The tallest stance that there is room for.
    pub stance: Stance,
    /// The seconds before it gives up.
    pub timer: f32,
}

impl MantleState {
    /// A mantle with these parts, for state that arrives in a format of your own.
    #[must_use]
    pub const fn new(
        collider: ColliderId,
        goal: Vec3,
        seen_at: Vec3,
        stance: Stance,
        timer: f32,
    ) -> Self {
        Self { collider, goal, seen_at, stance, timer }
    }
}

/// The part of a character's state that the motor keeps. Timers are the seconds that are left.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct MotorState {
    /// What it is moving through.
    pub mode: Mode,
    /// While set, it flies where it wishes, through everything.
    pub noclip: bool,
    /// A change of velocity that waits for the next step.
    pub impulse: Vec3,
    /// The time in which a jump still works after leaving the ground.
    pub coyote_timer: f32,
    /// The time for which a press of jump still waits.
    pub buffer_timer: f32,
    /// The time before it takes hold of a ladder or swims again, after leaving one by a jump or a blow.
    pub release_timer: f32,
    /// Jumps made in the air since it last stood.
    pub air_jumps_used: u8,
    /// The normal of the wall that it met in the air in the last step, if wall jumps are on.
    pub wall: Option<Vec3>,
    /// The normal of the wall that it last jumped from.
    pub last_wall: Vec3,
    /// The time before that wall can be used again.
    pub wall_timer: f32,
    /// What is left of recent impulses. It moves a character whose steering would cancel them at once.
    #[cfg_attr(feature = "serde", serde(default))]
    pub knockback: Vec3,
    /// The mantle that is under way.
    pub mantle: Option<MantleState>,
}

impl MotorState {
    #[inline]
    pub(crate) fn is_finite(&self) -> bool {
        let vectors =
            self.impulse + self.knockback + self.last_wall + self.wall.unwrap_or_default();
        let timers = self.coyote_timer + self.buffer_timer + self.release_timer + self.wall_timer;
        let mantle = self.mantle.map_or(0.0, |it| (it.goal + it.seen_at).element_sum() + it.timer);
        (vectors.element_sum() + timers + mantle).is_finite()
    }
}
