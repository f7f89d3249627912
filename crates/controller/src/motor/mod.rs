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
use crate::mover::board_what_is_below;
use crate::mover::tolerance::MAX_SPEED;
use crate::{
    Body, Carrier, Event, Footing, Input, Motion, Mover, Report, Settings, State, StepError, Wish,
};
use context::{MotorContext, Plan, wished_velocity};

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
        self.prefetch();
        self.report.clear();
        let up = self.prepare(&settings.body)?;
        validate(settings, state, input, dt)?;
        if dt == 0.0 {
            return Ok(&self.report);
        }
        let (body, motor) = (&state.body, state.motor);
        let planned = if matches!(body.footing, Footing::Placed) && !motor.noclip {
            self.settle_and_plan(settings, state, input, scene, up, dt)?
        } else if MotorContext::only_runs(body, &motor, input) {
            MotorContext::new(settings, body, motor, input, scene, up, dt).plan_run()
        } else {
            MotorContext::new(settings, body, motor, input, scene, up, dt).plan()
        };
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
        if settings.body.mass.is_some() {
            let wish = wished_velocity(&settings.motor, state.body.stance, input);
            state.body.intent.wish = wish.reject_from_normalized(up).as_vec3();
        }
        self.tick(&mut state.body, &planned.motion, scene);
        if settings.motor.wall_jump.is_some() {
            state.motor.wall = jump::wall_met(&self.report, up).map(DVec3::as_vec3);
        }
        Ok(&self.report)
    }

    /// Plans the first step of a character that has just been placed. A move of no length first
    /// finds its ground and its volumes, so that it can jump, swim or climb at once.
    #[cold]
    #[inline(never)]
    fn settle_and_plan(
        &mut self,
        settings: &Settings,
        state: &mut State,
        input: &Input,
        scene: &Scene,
        up: DVec3,
        dt: f32,
    ) -> Result<Plan, StepError> {
        // The copy borrows a list for its volumes, so that a spawn in one allocates nothing.
        let mut body = Body { volumes: std::mem::take(&mut self.spare_volumes), ..state.body };
        body.volumes.clone_from(&state.body.volumes);
        board_what_is_below(&settings.body, &mut body, scene);
        let (velocity, inherited) = (body.relative_velocity(), body.relative_inherited());
        let boarded = body.carrier;
        self.tick(&mut body, &Motion::by(Vec3::ZERO, 0.0).with_stance(input.gait.stance()), scene);
        // Only the place and the footing are kept. The step itself reports overlaps and volumes.
        self.report.clear();
        if velocity.dot(body.up) > 0.0 {
            let here = |carrier: Carrier| {
                Some(Carrier { pose: scene.get(carrier.collider)?.pose(), ..carrier })
            };
            (body.footing, body.carrier) = (Footing::Airborne, boarded.and_then(here));
        }
        let carried = body.frame_velocity();
        body.velocity = velocity + carried;
        body.inherited = inherited + carried.reject_from_normalized(body.up);
        let planned = MotorContext::new(settings, &body, state.motor, input, scene, up, dt).plan();
        // Nothing may change if the step is going to be refused.
        planned.motion.validate()?;
        self.spare_volumes =
            std::mem::replace(&mut body.volumes, std::mem::take(&mut state.body.volumes));
        state.body = body;
        Ok(planned)
    }
}

#[inline(always)]
fn validate(settings: &Settings, state: &State, input: &Input, dt: f32) -> Result<(), StepError> {
    settings.motor.validate()?;
    check_dt(dt)?;
    match input.wish {
        wish if wish.vector().length_squared() <= MAX_SPEED * MAX_SPEED => {}
        wish if !wish.vector().is_finite() => return Err(StepError::InvalidInput),
        Wish::Velocity(_) => return Err(StepError::TooFast),
        // A direction of any length is as good as a unit one.
        Wish::Direction(_) => {}
    }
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
    (body.carrier, body.vehicle, body.crushed_by, body.intent) = Default::default();
    report.events.extend(body.volumes.drain(..).map(Event::Exited));
}
