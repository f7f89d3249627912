//! Plans one step: what the character asks of the mover, and what becomes of the motor's state.

use super::context::MotorContext;
use super::modes::{self, Movement};
use super::{ability, forces, jump};
use crate::glam::Vec3;
use crate::{Button, Event, Input, Mode, Motion, MotorState, Report, Settings, State, StepError};

pub struct Plan {
    pub motion: Motion,
    pub state: MotorState,
    pub inherited: Vec3,
    pub event: Option<Event>,
}

impl Plan {
    /// Makes it the character's, and returns the motion. If that is refused, nothing changes.
    #[inline(always)]
    pub fn adopt(self, state: &mut State, report: &mut Report) -> Result<Motion, StepError> {
        self.motion.validate()?;
        if let Some(event) = self.event {
            report.events.push(event);
        }
        (state.motor, state.body.inherited) = (self.state, self.inherited);
        Ok(self.motion)
    }
}

/// The whole motor, from top to bottom.
#[inline(never)]
pub fn plan(mut motor: MotorContext) -> Plan {
    jump::run_timers(&mut motor);
    forces::apply(&mut motor);
    let mut movement = modes::plan(&mut motor);
    if let Some(ability) = motor.input.ability {
        movement.trajectory = ability::apply(&mut motor, ability, movement.trajectory);
    }
    finish(motor, movement)
}

/// Whether a character has nothing to do but run or fall, as in most steps.
#[inline(always)]
pub fn only_runs(settings: &Settings, State { body, motor, .. }: &State, input: &Input) -> bool {
    let may_mantle = settings.motor.mantle.is_some() & (input.jump == Button::Held);
    (motor.mode == Mode::Running)
        & !motor.noclip
        & (motor.impulse == Vec3::ZERO)
        & (motor.knockback == Vec3::ZERO)
        & (motor.buffer_timer == 0.0)
        & (input.jump != Button::Pressed)
        & !may_mantle
        & !input.has_extras()
        & body.volumes.is_empty()
        & settings.surfaces.is_empty()
}

/// What [`plan`] comes to for one who [`only_runs`]. With no call to anything else, the compiler
/// keeps the context in registers.
#[inline(always)]
pub fn plan_run(motor: MotorContext) -> Plan {
    let mut motor = MotorContext { surfaces: &[], ..motor };
    jump::run_timers(&mut motor);
    let movement = modes::run::plan(&mut motor);
    finish(motor, movement)
}

#[inline(always)]
fn finish(motor: MotorContext, movement: Movement) -> Plan {
    let Movement { mode, trajectory, snap, steep_slopes, stance, .. } = movement;
    let motion = Motion {
        displacement: trajectory.displacement.as_vec3(),
        velocity: trajectory.velocity.as_vec3(),
        dt: motor.dt as f32,
        stance: stance.unwrap_or(motor.input.gait.stance()),
        snap,
        steep_slopes,
        one_way: motor.input.one_way,
    };
    let state = MotorState { mode, ..motor.state };
    Plan { motion, state, inherited: motor.inherited.as_vec3(), event: motor.event }
}
