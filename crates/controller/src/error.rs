use std::ops::RangeInclusive;

use octostep_spatial::MAX_COORDINATE;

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

#[inline]
pub(crate) fn check(
    name: &'static str,
    value: f32,
    allowed: RangeInclusive<f32>,
) -> Result<(), SettingsError> {
    if allowed.contains(&value) { Ok(()) } else { Err(SettingsError { name, value, allowed }) }
}

/// Why a step was refused. The character is then as it was.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "the messages say it")]
pub enum StepError {
    #[error(transparent)]
    Settings(#[from] SettingsError),
    #[error("dt is {0}, but must be from 0 to {MAX_DT} s")]
    InvalidDt(f32),
    #[error("the input isn't finite")]
    InvalidInput,
    #[error("the character's state isn't finite")]
    InvalidState,
    #[error(
        "the character would move faster than {MAX_SPEED} m/s, or over {MAX_MOVE} m in one step"
    )]
    TooFast,
    #[error(
        "the character is over {MAX_COORDINATE} m from the origin: respawn it, or recentre the level"
    )]
    OutOfRange,
}
