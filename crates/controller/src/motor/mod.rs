//! The feel of movement: turns an input into a motion for the mover.

mod context;
mod jump;
mod ladder;
mod run;
mod settings;
mod state;
mod steer;
mod swim;

use octostep_spatial::Scene;

pub use settings::{MotorSettings, SlopeSpeed, WallJump};
pub use state::{Mode, MotorState};

use crate::error::check_dt;
use crate::glam::{DVec3, Vec3};
use crate::{Body, Event, Footing, Input, Motion, Mover, Report, Settings, State, StepError};
use context::MotorContext;

impl Mover {
    /// Advances one character by `dt` seconds. A `dt` of zero changes nothing.
    ///
    /// It may be called several times for a character in one [tick](Scene::begin_tick), or not at all.
    ///
    /// # Errors
    /// If a setting is out of range, or a value isn't finite or is absurd. The state is then unchanged.
    pub fn step(
        &mut self,
        settings: &Settings,
        state: &mut State,
        input: &Input,
        scene: &Scene,
        dt: f32,
    ) -> Result<&Report, StepError> {
        self.report.clear();
        let up = self.prepare(&settings.body)?;
        validate(settings, state, input, dt)?;
        if dt == 0.0 {
            return Ok(&self.report);
        }
        if state.body.footing == Footing::Placed && !state.motor.noclip {
            self.find_footing(settings, state, input, scene, up, dt)?;
        }
        let planned =
            MotorContext::new(settings, &state.body, state.motor, input, scene, up, dt).plan();
        planned.motion.validate()?;
        if state.motor.noclip {
            pass_through_everything(&mut state.body, &planned.motion, up, &mut self.report);
            state.motor = planned.state;
            return Ok(&self.report);
        }
        if planned.has_jumped {
            self.report.events.push(Event::Jumped);
        }
        state.motor = planned.state;
        state.body.inherited = planned.inherited;
        self.tick(&mut state.body, &planned.motion, scene);
        if settings.motor.wall_jump.is_some() {
            state.motor.wall = jump::wall_met(&self.report, up).map(DVec3::as_vec3);
        }
        Ok(&self.report)
    }

    /// Lets a character that has just been placed jump, swim or climb in its first step.
    #[cold]
    #[inline(never)]
    fn find_footing(
        &mut self,
        settings: &Settings,
        state: &mut State,
        input: &Input,
        scene: &Scene,
        up: DVec3,
        dt: f32,
    ) -> Result<(), StepError> {
        let mut body = state.body.clone();
        self.tick(&mut body, &Motion::by(Vec3::ZERO, 0.0).with_stance(input.gait.stance()), scene);
        body.velocity = state.body.velocity;
        if body.velocity.dot(body.up) > 0.0 {
            body.footing = Footing::Airborne;
        }
        // The step itself will find these again.
        self.report.events.retain(|event| !matches!(event, Event::Stuck | Event::Crushed { .. }));
        self.report.path.clear();
        // Nothing may change if the step is going to be refused.
        let planned = MotorContext::new(settings, &body, state.motor, input, scene, up, dt).plan();
        planned.motion.validate().inspect_err(|_| self.report.clear())?;
        state.body = body;
        Ok(())
    }
}

#[inline(always)]
fn validate(settings: &Settings, state: &State, input: &Input, dt: f32) -> Result<(), StepError> {
    settings.motor.validate()?;
    check_dt(dt)?;
    Motion::at_velocity(input.wish.vector(), dt).validate()?;
    state.body.validate()?;
    if state.motor.is_finite() { Ok(()) } else { Err(StepError::InvalidState) }
}

fn pass_through_everything(body: &mut Body, motion: &Motion, up: DVec3, report: &mut Report) {
    report.path.extend([body.position, body.position + motion.displacement.as_dvec3()]);
    body.position += motion.displacement.as_dvec3();
    body.velocity = motion.velocity;
    body.inherited = Vec3::ZERO;
    body.footing = Footing::Airborne;
    body.up = up.as_vec3();
    report.events.extend(body.volumes.drain(..).map(Event::Exited));
}
