use crate::{BodySettings, MotorSettings, SettingsError, Surface};

/// Everything about a character that a step doesn't change. Any of it may change between steps.
#[derive(Clone, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[non_exhaustive]
pub struct Settings {
    #[cfg(feature = "serde")]
    pub(crate) format: octostep_spatial::internal::Format<2>,
    /// Its size, and what it can climb.
    pub body: BodySettings,
    /// Its feel.
    pub motor: MotorSettings,
    /// Ground that feels different, such as ice and mud; none. The first that matches counts.
    pub surfaces: Vec<Surface>,
}

impl Settings {
    /// A person's pace, for walkthroughs: 1.4 m/s, Earth's gravity and no jump.
    #[must_use]
    pub fn walking() -> Self {
        let body = BodySettings { radius: 0.25, step_height: 0.25, ..BodySettings::default() };
        let motor = MotorSettings {
            speed: 1.4,
            sprint_speed: 3.0,
            crouch_speed: 0.8,
            acceleration: 6.0,
            air_speed: 1.0,
            gravity: 9.81,
            jump_speed: 0.0,
            ladder_speed: 0.8,
            swim_speed: 1.0,
            ..MotorSettings::default()
        };
        Self { body, motor, ..Self::default() }
    }

    /// Checks what each step checks, so that a mistake can be reported sooner.
    ///
    /// # Errors
    /// The first setting that is out of range.
    pub fn validate(&self) -> Result<(), SettingsError> {
        self.body.validate()?;
        self.validate_feel()
    }

    /// Checks all but the body's settings, which a mover checks only when they change.
    #[inline(always)]
    pub(crate) fn validate_feel(&self) -> Result<(), SettingsError> {
        self.motor.validate()?;
        self.surfaces.iter().try_for_each(Surface::validate)
    }
}
