//! The feel of movement: turns an input into a motion for the mover. [`plan::plan`] has one step
//! from top to bottom, and [`modes`] has a file for each way of moving.

mod ability;
mod context;
mod forces;
mod jump;
mod mode_settings;
mod modes;
mod plan;
mod settings;
mod state;
mod steering;
mod trajectory;

use octostep_shapes::internal::with_avx2;
use octostep_spatial::Scene;
use octostep_spatial::internal::SceneInternals;

pub use mode_settings::{LadderSettings, Mantle, WallJump, WaterSettings};
pub use settings::{MotorSettings, SlopeSpeed};
pub use state::{MantleState, Mode, MotorState};

use crate::error::check_dt;
use crate::glam::{DVec3, Vec3};
use crate::mover::board_what_is_below;
use crate::{
    Blend, Body, Carrier, Event, Footing, Input, Motion, Mover, Report, Settings, State, StepError,
};
use context::{MotorContext, wished_velocity};
use plan::{Plan, only_runs, plan, plan_run};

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
        with_avx2(
            scene.simd(),
            #[inline(always)]
            || self.plan_and_move(settings, state, input, scene, dt),
        )?;
        Ok(&self.report)
    }

    #[inline(always)]
    fn plan_and_move(
        &mut self,
        settings: &Settings,
        state: &mut State,
        input: &Input,
        scene: &Scene,
        dt: f32,
    ) -> Result<(), StepError> {
        self.prefetch();
        self.report.clear();
        let up = self.prepare(&settings.body)?;
        validate(settings, state, input, dt)?;
        if dt == 0.0 {
            return Ok(());
        }
        let (body, motor) = (&state.body, &state.motor);
        // Each branch adopts its own plan, so that the usual one never has to store it.
        let motion = if matches!(body.footing, Footing::Placed) && !motor.noclip {
            self.settle_and_plan(settings, state, input, scene, up, dt)?
                .adopt(state, &mut self.report)?
        } else if only_runs(settings, state, input) {
            plan_run(MotorContext::new(settings, body, *motor, input, scene, up, dt))
                .adopt(state, &mut self.report)?
        } else {
            let planned = plan(MotorContext::new(settings, body, *motor, input, scene, up, dt));
            if motor.noclip {
                planned.motion.validate()?;
                pass_through_everything(&mut state.body, &planned.motion, up, &mut self.report);
                state.motor = planned.state;
                return Ok(());
            }
            planned.adopt(state, &mut self.report)?
        };
        if settings.body.mass.is_some() {
            state.body.intent.wish = shoving_velocity(settings, &state.body, input, up);
        }
        self.tick(&mut state.body, &motion, scene);
        if settings.motor.wall_jump.is_some() {
            state.motor.wall = jump::wall_met(&self.report, up).map(DVec3::as_vec3);
        }
        Ok(())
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
        // Only the place, the footing and the carrier's turn are kept. The step itself reports overlaps and volumes.
        let turn = self.report.turn;
        self.report.clear();
        self.report.turn = turn;
        if velocity.dot(body.up) > 0.0 {
            let here = |carrier: Carrier| {
                Some(Carrier { pose: scene.get(carrier.collider)?.pose(), ..carrier })
            };
            (body.footing, body.carrier) = (Footing::Airborne, boarded.and_then(here));
        }
        let carried = body.frame_velocity();
        body.velocity = velocity + carried;
        body.inherited = inherited + carried.reject_from_normalized(body.up);
        let planned = plan(MotorContext::new(settings, &body, state.motor, input, scene, up, dt));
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
    settings.validate_feel()?;
    check_dt(dt)?;
    input.validate()?;
    state.validate()
}

/// What a character with a mass shoves others with: its wish, or the ability that has taken over.
fn shoving_velocity(settings: &Settings, body: &Body, input: &Input, up: DVec3) -> Vec3 {
    let wish = wished_velocity(&settings.motor, body.stance, input);
    let wish = match input.ability {
        None => wish,
        Some(ability) if ability.blend == Blend::Add => wish + ability.velocity.as_dvec3(),
        Some(ability) => ability.velocity.as_dvec3(),
    };
    wish.reject_from_normalized(up).as_vec3()
}

fn pass_through_everything(body: &mut Body, motion: &Motion, up: DVec3, report: &mut Report) {
    report.path.extend([body.position, body.position + motion.displacement.as_dvec3()]);
    body.position += motion.displacement.as_dvec3();
    body.velocity = motion.velocity;
    body.inherited = Vec3::ZERO;
    body.footing = Footing::Airborne;
    body.up = up.as_vec3();
    body.forget_surroundings();
    report.events.extend(body.volumes.drain(..).map(Event::Exited));
}
