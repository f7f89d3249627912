//! Steering toward a velocity, wherever a character has a hold on something: the ground, the water,
//! or the air that it flies in.

use super::context::MotorContext;
use super::trajectory::Trajectory;
use crate::MotorSettings;
use crate::glam::DVec3;

/// How fast the difference from the wished velocity goes.
#[derive(Clone, Copy, Debug)]
pub struct Steering {
    acceleration: f64,
    damping: f64,
    /// The share of the usual hold that those two stand for.
    grip: f64,
}

impl Steering {
    pub const INSTANT: Self = Self::new(f32::INFINITY, 0.0);
    pub const USUAL: Self = Self::of(&MotorSettings::DEFAULT);

    #[inline(always)]
    pub const fn new(acceleration: f32, damping: f32) -> Self {
        Self { acceleration: acceleration as f64, damping: damping as f64, grip: 1.0 }
    }

    /// On the ground.
    #[inline(always)]
    pub const fn of(settings: &MotorSettings) -> Self {
        Self::new(settings.acceleration, settings.damping)
    }

    /// This steering, on a surface with that share of the usual hold.
    pub fn with_grip(self, grip: f64) -> Self {
        /// With no grip at all, the drift in a wind would be infinite.
        const LEAST_GRIP: f64 = 1e-3;
        // A share of infinity is infinity, and ice wouldn't be slippery.
        let full = if grip < 1.0 && self.is_instant() { Self::USUAL } else { self };
        let grip = grip.max(LEAST_GRIP);
        Self { acceleration: full.acceleration * grip, damping: full.damping * grip, grip }
    }

    /// Whether it is so firm that it would cancel an impulse before that had been felt: 10 m/s within
    /// a sixtieth of a second.
    #[inline]
    pub fn is_instant(self) -> bool {
        self.acceleration >= 600.0 || self.damping >= 60.0
    }

    /// From `velocity` toward `target`, with nothing else acting.
    #[inline(always)]
    pub fn toward(self, target: DVec3, velocity: DVec3, dt: f64) -> Trajectory {
        Trajectory::toward(target, velocity, self.acceleration, self.damping, dt)
    }

    /// The same, under the step's [forces](super::forces).
    pub fn steer(self, motor: &MotorContext, target: DVec3, velocity: DVec3) -> Trajectory {
        let Some(forces) = motor.forces else { return self.toward(target, velocity, motor.dt) };
        // Added to the velocity, any wind that is weaker than the steering would be cancelled whole.
        // So it shifts the target.
        let drift = forces.acceleration * (f64::from(motor.settings.drift_time) / self.grip);
        if self.is_instant() {
            Trajectory::steady(target + drift, motor.dt).plus(forces.knockback)
        } else {
            self.toward(target + drift, velocity, motor.dt)
        }
    }

    /// The same along the ground, which takes up what points into it.
    #[inline(always)]
    pub fn steer_level(self, motor: &MotorContext, target: DVec3, velocity: DVec3) -> Trajectory {
        let Some(forces) = motor.forces else { return self.toward(target, velocity, motor.dt) };
        let level = MotorContext { forces: Some(forces.horizontal(motor.up)), ..*motor };
        self.steer(&level, target, velocity)
    }
}
