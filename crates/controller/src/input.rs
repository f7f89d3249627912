use crate::glam::Vec3;
use crate::mover::tolerance::MAX_SPEED;
use crate::{Ability, OneWay, Stance, StepError};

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
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(from = "crate::stored::StoredInput", into = "crate::stored::StoredInput")
)]
#[non_exhaustive]
pub struct Input {
    /// Where to go. The part along up counts only on ladders, in water and in flight.
    pub wish: Wish,
    /// The jump button.
    pub jump: Button,
    /// Run, sprint or crouch.
    pub gait: Gait,
    /// A motion of the game's own, such as a dash.
    pub ability: Option<Ability>,
    /// An acceleration from outside, such as a wind or a current. In the air it acts as gravity does.
    /// Elsewhere it makes the character [drift](crate::MotorSettings::drift_time), unless that holds on to
    /// a ladder or a ledge.
    pub acceleration: Vec3,
    /// Whether to drop through one-way colliders.
    pub one_way: OneWay,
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

    /// This input, with a motion of the game's own.
    #[must_use]
    pub const fn with_ability(self, ability: Ability) -> Self {
        Self { ability: Some(ability), ..self }
    }

    /// This input, in a wind or a current.
    #[must_use]
    pub const fn with_acceleration(self, acceleration: Vec3) -> Self {
        Self { acceleration, ..self }
    }

    /// This input, with another rule for one-way colliders.
    #[must_use]
    pub const fn with_one_way(self, one_way: OneWay) -> Self {
        Self { one_way, ..self }
    }

    /// Whether it has an ability, an acceleration or a request to drop.
    #[inline(always)]
    pub(crate) fn has_extras(&self) -> bool {
        self.ability.is_some() | (self.acceleration != Vec3::ZERO) | (self.one_way != OneWay::Land)
    }

    /// Checks what each step checks, so that a client's input can be refused before its tick.
    ///
    /// # Errors
    /// If a part of it isn't finite, or is too fast.
    #[inline(always)]
    pub fn validate(&self) -> Result<(), StepError> {
        match self.wish {
            wish if wish.vector().length_squared() <= MAX_SPEED * MAX_SPEED => {}
            // A direction of any length is as good as a unit one.
            Wish::Direction(direction) if direction.is_finite() => {}
            wish => check_speed(wish.vector())?,
        }
        if self.has_extras() { self.validate_extras() } else { Ok(()) }
    }

    #[cold]
    fn validate_extras(&self) -> Result<(), StepError> {
        check_speed(self.acceleration)?;
        let Some(Ability { velocity, exit_speed, .. }) = self.ability else { return Ok(()) };
        check_speed(velocity)?;
        if exit_speed >= 0.0 { Ok(()) } else { Err(StepError::InvalidInput) }
    }
}

fn check_speed(velocity: Vec3) -> Result<(), StepError> {
    match velocity.length_squared() <= MAX_SPEED * MAX_SPEED {
        true => Ok(()),
        false if velocity.is_finite() => Err(StepError::TooFast),
        false => Err(StepError::InvalidInput),
    }
}
