use std::ops::RangeInclusive;

use octostep_spatial::MAX_COORDINATE;

use crate::look_ahead::MAX_STEPS;
use crate::mover::tolerance::{MAX_DT, MAX_MOVE, MAX_SPEED};

/// A setting that can't work.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[error("{name} is {value}, but must be from {} to {}", allowed.start(), allowed.end())]
#[non_exhaustive]
pub struct SettingsError {
    /// The field's name.
    pub name: &'static str,
    /// Its value.
    pub value: f32,
    /// What it may be, given the other settings.
    pub allowed: RangeInclusive<f32>,
}

/// Why a step was refused. The character is then as it was.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum StepError {
    /// A setting is out of range.
    #[error(transparent)]
    Settings(#[from] SettingsError),
    /// The step's length is negative, over a second, or not a number.
    #[error("dt is {0}, but must be from 0 to {MAX_DT} s")]
    InvalidDt(f32),
    /// Part of an input or a motion is NaN or infinite, or an ability's exit speed is negative.
    #[error("the input isn't finite, or has a negative speed")]
    InvalidInput,
    /// Part of the state is NaN or infinite, as after such an impulse or teleport.
    #[error("the character's state isn't finite")]
    InvalidState,
    /// The move would be faster than 10 km/s, or longer than 1 km.
    #[error(
        "the character would move faster than {MAX_SPEED} m/s, or over {MAX_MOVE} m in one step"
    )]
    TooFast,
    /// The character is beyond [`MAX_COORDINATE`], as after a long fall.
    #[error(
        "the character is over {MAX_COORDINATE} m from the origin: respawn it, or recentre the level"
    )]
    OutOfRange,
    /// A look ahead's length is negative or not a number, or would take too many steps.
    #[error(
        "can't look {0} s ahead: that must be from 0 to {MAX_STEPS} steps, each longer than zero"
    )]
    InvalidLookAhead(f32),
}

#[inline]
pub(crate) fn check_dt(dt: f32) -> Result<(), StepError> {
    if (0.0..=MAX_DT).contains(&dt) { Ok(()) } else { Err(StepError::InvalidDt(dt)) }
}

#[inline]
pub(crate) fn check(
    name: &'static str,
    value: f32,
    allowed: RangeInclusive<f32>,
) -> Result<(), SettingsError> {
    if allowed.contains(&value) { Ok(()) } else { Err(SettingsError { name, value, allowed }) }
}
