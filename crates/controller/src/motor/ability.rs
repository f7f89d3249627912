//! Lays an input's [`Ability`] over the movement that a mode has planned.

use super::context::MotorContext;
use super::steering::Steering;
use super::trajectory::Trajectory;
use crate::glam::DVec3;
use crate::{Ability, Blend};

pub fn apply(motor: &mut MotorContext, ability: Ability, planned: Trajectory) -> Trajectory {
    let (velocity, up) = (ability.velocity.as_dvec3(), motor.up);
    let mut own = match ability.blend {
        Blend::Add => return planned.plus(Trajectory::shift(velocity * motor.dt)),
        Blend::Replace => Trajectory::steady(velocity, motor.dt),
        Blend::ReplaceHorizontal => Trajectory::steady(motor.horizontal(velocity), motor.dt),
    };
    own.velocity = own.velocity.clamp_length_max(ability.exit_speed.into());
    let pushed = own.plus(Steering::INSTANT.steer(motor, DVec3::ZERO, DVec3::ZERO));
    motor.inherited = DVec3::ZERO;
    motor.inherit(pushed.velocity);
    if ability.blend == Blend::Replace {
        pushed
    } else {
        pushed.horizontal(up).plus(planned.vertical(up))
    }
}
