#[cfg(feature = "serde")]
use octostep_shapes::internal::unbounded;

use crate::glam::Vec3;

/// How an [`Ability`] goes together with the motor's own motion.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub enum Blend {
    /// It takes the place of steering, gravity and jumps, as a dash or a grapple does.
    Replace,
    /// It takes the place of steering alone, as a slide or root motion does.
    ReplaceHorizontal,
    /// It moves the character as well, and leaves no velocity behind.
    Add,
}

/// A motion of the game's own, for one step. Timers, the ground, events and collision all go on.
///
/// ```
/// use octostep_controller::{Ability, Input, glam::Vec3};
///
/// let dash = Ability::replace(Vec3::X * 20.0).with_exit_speed(5.0);
/// let input = Input::toward(Vec3::X).with_ability(dash);
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct Ability {
    /// Along the world's axes, and relative to what carries the character, as a wish is.
    pub velocity: Vec3,
    /// What becomes of the motor's own motion.
    pub blend: Blend,
    /// The most of that velocity that the character has after the step. By default it is infinite, so all of
    /// it carries on as momentum. With zero, a dash stops dead.
    #[cfg_attr(feature = "serde", serde(with = "unbounded"))]
    pub exit_speed: f32,
}

impl Ability {
    /// Moves at `velocity`, with no steering, gravity or jump.
    #[must_use]
    pub const fn replace(velocity: Vec3) -> Self {
        Self { velocity, blend: Blend::Replace, exit_speed: f32::INFINITY }
    }

    /// Moves at the horizontal part of `velocity`, and still falls and jumps.
    #[must_use]
    pub const fn replace_horizontal(velocity: Vec3) -> Self {
        Self { blend: Blend::ReplaceHorizontal, ..Self::replace(velocity) }
    }

    /// Moves at `velocity` on top of its own motion.
    #[must_use]
    pub const fn additive(velocity: Vec3) -> Self {
        Self { blend: Blend::Add, ..Self::replace(velocity) }
    }

    /// This ability, leaving at most this speed behind.
    #[must_use]
    pub const fn with_exit_speed(self, exit_speed: f32) -> Self {
        Self { exit_speed, ..self }
    }
}
