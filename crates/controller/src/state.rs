use crate::glam::{DVec3, Vec3};
use crate::{Body, Footing, Mode, MotorState, StepError};

/// What a character is doing.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Status {
    /// It has been put here, and hasn't been stepped since.
    Spawned,
    /// It stands on something.
    Grounded,
    /// It is on something too steep to stand on.
    Sliding,
    /// It is in the air, or in noclip.
    Airborne,
    /// It is on a ladder.
    Climbing,
    /// It is in water up to its chest.
    Swimming,
    /// It [flies](State::start_flying), even if it touches the ground.
    Flying,
    /// It is climbing onto a ledge.
    Mantling,
}

impl Status {
    /// Its name in lower case.
    #[must_use]
    pub const fn name(self) -> &'static str {
        match self {
            Self::Spawned => "spawned",
            Self::Grounded => "grounded",
            Self::Sliding => "sliding",
            Self::Airborne => "airborne",
            Self::Climbing => "climbing",
            Self::Swimming => "swimming",
            Self::Flying => "flying",
            Self::Mantling => "mantling",
        }
    }
}

/// Everything about a character that a step changes. Restore it and replay, and the bits are the same.
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[non_exhaustive]
pub struct State {
    #[cfg(feature = "serde")]
    pub(crate) format: octostep_spatial::internal::Format<2>,
    /// Where it is, and what it stands on.
    pub body: Body,
    /// The motor's timers.
    pub motor: MotorState,
}

impl State {
    /// A character at rest with its feet at `position`, a `Vec3` or a `DVec3`.
    #[must_use]
    pub fn at(position: impl Into<DVec3>) -> Self {
        Self::from_parts(Body::at(position), MotorState::default())
    }

    /// The state with these parts.
    #[must_use]
    pub fn from_parts(body: Body, motor: MotorState) -> Self {
        Self {
            #[cfg(feature = "serde")]
            format: octostep_spatial::internal::Format,
            body,
            motor,
        }
    }

    /// The feet, rounded for drawing. [`Body::position`] has every bit.
    #[inline]
    #[must_use]
    pub fn position(&self) -> Vec3 {
        self.body.position.as_vec3()
    }

    /// What it is doing.
    #[inline]
    #[must_use]
    pub fn status(&self) -> Status {
        match (self.body.footing, self.motor.mode) {
            (Footing::Placed, _) => Status::Spawned,
            (_, Mode::Swimming) => Status::Swimming,
            (_, Mode::Flying) => Status::Flying,
            (_, Mode::Mantling) => Status::Mantling,
            (Footing::Grounded(_), _) => Status::Grounded,
            (_, Mode::Climbing) => Status::Climbing,
            (Footing::Sliding(_), _) => Status::Sliding,
            (Footing::Airborne, _) => Status::Airborne,
        }
    }

    /// Checks what each step checks, so that a state from the network or a save can be refused before it is kept.
    ///
    /// # Errors
    /// If a part of it isn't finite, or it is out of range.
    #[inline(always)]
    pub fn validate(&self) -> Result<(), StepError> {
        self.body.validate()?;
        if self.motor.is_finite() { Ok(()) } else { Err(StepError::InvalidState) }
    }

    /// Puts it at `position`, at rest. It passes through nothing on the way, triggers included.
    pub fn teleport(&mut self, position: impl Into<DVec3>) {
        self.body.teleport(position);
        let mode = if self.motor.mode == Mode::Flying { Mode::Flying } else { Mode::Running };
        self.motor = MotorState { mode, noclip: self.motor.noclip, ..MotorState::default() };
    }

    /// Has it fly where it wishes, up and down too, as a drone does. It steers as on the ground, and
    /// still collides. Gravity, ladders and water have no hold on it.
    pub fn start_flying(&mut self) {
        self.motor.mode = Mode::Flying;
    }

    /// Gives it back to gravity, with the velocity that it has.
    pub fn stop_flying(&mut self) {
        if self.motor.mode == Mode::Flying {
            self.motor.mode = Mode::Running;
        }
    }

    /// Adds `change` to its velocity at the next step, as knockback or a jump pad does.
    pub fn add_impulse(&mut self, change: Vec3) {
        self.motor.impulse += change;
    }
}
