//! What acts on a character from outside: impulses, and an input's acceleration.

use super::context::MotorContext;
use super::steering::Steering;
use super::trajectory::Trajectory;
use crate::glam::DVec3;

/// The forces of one step.
#[derive(Clone, Copy, Debug)]
pub struct Forces {
    pub acceleration: DVec3,
    /// What is left of recent impulses, as the default settings would brake them. A mode that sets
    /// the velocity outright adds this, or the impulse would be lost.
    pub knockback: Trajectory,
    /// Its speed at the start of the step.
    pub knockback_speed: f64,
}

impl Forces {
    pub fn horizontal(self, up: DVec3) -> Self {
        let acceleration = self.acceleration.reject_from_normalized(up);
        Self { acceleration, knockback: self.knockback.horizontal(up), ..self }
    }
}

/// Adds the waiting impulse to the velocity, and works out the step's forces if there are any.
pub fn apply(motor: &mut MotorContext) {
    let impulse = std::mem::take(&mut motor.state.impulse).as_dvec3();
    let start = motor.state.knockback.as_dvec3() + impulse;
    let acceleration = motor.input.acceleration.as_dvec3();
    if [impulse, start, acceleration] == [DVec3::ZERO; 3] {
        return;
    }
    let knockback = Steering::USUAL.toward(DVec3::ZERO, start, motor.dt);
    motor.state.knockback = knockback.velocity.as_vec3();
    motor.forces = Some(Forces { acceleration, knockback, knockback_speed: start.length() });

    motor.velocity += impulse;
    // One who is knocked along the ground may yet leave it, and must take the rest along.
    motor.inherit(if motor.body.ground().is_some() { start } else { impulse });
    let gravity = f64::from(motor.settings.gravity);
    motor.is_launched = impulse.dot(motor.up) > gravity * motor.dt
        || motor.body.ground().is_some() && acceleration.dot(motor.up) > gravity;
    if motor.is_launched {
        motor.state.coyote_timer = 0.0;
    }
}
