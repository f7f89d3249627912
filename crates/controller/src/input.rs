use crate::Stance;
use crate::glam::Vec3;

/// Where a character wants to go.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub enum Wish {
    /// A direction in the world, at the gait's speed. One shorter than 1 is that much slower.
    Direction(Vec3),
    /// A velocity in the world, whatever the gait.
    Velocity(Vec3),
}

impl Wish {
    /// The direction or the velocity, as it was given.
    #[inline]
    #[must_use]
    pub const fn vector(self) -> Vec3 {
        let (Self::Direction(vector) | Self::Velocity(vector)) = self;
        vector
    }
}

impl Default for Wish {
    fn default() -> Self {
        Self::Direction(Vec3::ZERO)
    }
}

/// What a button did since the last step.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub enum Button {
    /// It is up.
    #[default]
    Released,
    /// It went down.
    Pressed,
    /// It stayed down.
    Held,
}

/// Whether a character wants to run, sprint or crouch.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub enum Gait {
    /// Upright, once there is room.
    #[default]
    Run,
    /// Upright, at the sprint speed.
    Sprint,
    /// Crouched, at the crouch speed.
    Crouch,
}

impl Gait {
    #[inline]
    pub(crate) fn stance(self) -> Stance {
        if self == Self::Crouch { Stance::Crouched } else { Stance::Standing }
    }
}

/// One step's commands, from a player or an AI.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct Input {
    /// Where to go. The part along up counts only on ladders, in water and in noclip.
    pub wish: Wish,
    /// The jump button.
    pub jump: Button,
    /// Run, sprint or crouch.
    pub gait: Gait,
}

impl Input {
    /// Runs along `direction`.
    #[must_use]
    pub fn toward(direction: Vec3) -> Self {
        Self { wish: Wish::Direction(direction), ..Self::default() }
    }

    /// Wishes for exactly `velocity`.
    #[must_use]
    pub fn at_velocity(velocity: Vec3) -> Self {
        Self { wish: Wish::Velocity(velocity), ..Self::default() }
    }

    /// This input, with another state of the jump button.
    #[must_use]
    pub const fn with_jump(self, jump: Button) -> Self {
        Self { jump, ..self }
    }

    /// This input, at another gait.
    #[must_use]
    pub const fn with_gait(self, gait: Gait) -> Self {
        Self { gait, ..self }
    }
}
