//! Flying through everything.

use super::Movement;
use crate::Mode;
use crate::motor::context::MotorContext;
use crate::motor::steering::Steering;

pub fn plan(motor: &mut MotorContext) -> Option<Movement> {
    // One who was flying flies on when noclip ends.
    let mode = if motor.state.mode == Mode::Flying { Mode::Flying } else { Mode::Running };
    let trajectory = || Steering::INSTANT.steer(motor, motor.wish, motor.velocity);
    motor.state.noclip.then(|| Movement::new(mode, trajectory()))
}
