//! The feel of movement: turns an input into a motion for the mover.

mod jump;
mod ladder;
mod run;
mod settings;
mod state;
mod steer;
mod swim;

use octostep_spatial::{Placed, Role, Scene, VolumeKind};

pub use settings::{MotorSettings, SlopeSpeed, WallJump};
pub use state::{Mode, MotorState};

use crate::glam::{DVec3, Vec3};
use crate::mover::check_dt;
use crate::{
    Body, BodySettings, Event, Footing, Gait, Input, Motion, Mover, Report, Settings, Snap, Stance,
    State, StepError, Wish,
};
use steer::Course;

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
        let up = self.prepare(&settings.body, &state.body)?;
        validate(settings, state, input, dt)?;
        if dt == 0.0 {
            return Ok(&self.report);
        }
        if state.body.footing == Footing::Placed && !state.motor.noclip {
            self.find_footing(settings, state, input, scene, up, dt)?;
        }
        let planned = Drive::new(settings, &state.body, state.motor, input, scene, up, dt).plan();
        planned.motion.validate()?;
        if state.motor.noclip {
            pass_through_everything(&mut state.body, &planned.motion, up, &mut self.report);
            state.motor = planned.state;
            return Ok(&self.report);
        }
        if planned.has_jumped {
            self.report.events.push(Event::Jumped);
        }
        (state.motor, state.body.inherited) = (planned.state, planned.inherited);
        self.advance(&mut state.body, &planned.motion, scene);
        if settings.motor.wall_jump.is_some() {
            state.motor.wall = jump::wall_met(&self.report, up).map(|normal| normal.as_vec3());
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
        self.advance(
            &mut body,
            &Motion::by(Vec3::ZERO, 0.0).with_stance(input.gait.stance()),
            scene,
        );
        body.velocity = state.body.velocity;
        if body.velocity.dot(body.up) > 0.0 {
            body.footing = Footing::Airborne;
        }
        // The step itself will find these again.
        self.report.events.retain(|event| !matches!(event, Event::Stuck | Event::Crushed { .. }));
        self.report.path.clear();
        // Nothing may change if the step is going to be refused.
        let planned = Drive::new(settings, &body, state.motor, input, scene, up, dt).plan();
        planned.motion.validate().inspect_err(|_| self.report.clear())?;
        state.body = body;
        Ok(())
    }
}

#[inline(always)]
fn validate(settings: &Settings, state: &State, input: &Input, dt: f32) -> Result<(), StepError> {
    settings.motor.validate()?;
    check_dt(dt)?;
    let (Wish::Direction(wish) | Wish::Velocity(wish)) = input.wish;
    Motion::at_velocity(wish, dt).validate()?;
    state.body.validate()?;
    if state.motor.is_finite() { Ok(()) } else { Err(StepError::InvalidState) }
}

fn pass_through_everything(body: &mut Body, motion: &Motion, up: DVec3, report: &mut Report) {
    report.path.extend([body.position, body.position + motion.displacement.as_dvec3()]);
    body.position += motion.displacement.as_dvec3();
    (body.velocity, body.inherited) = (motion.velocity, Vec3::ZERO);
    (body.footing, body.up) = (Footing::Airborne, up.as_vec3());
    report.events.extend(body.volumes.drain(..).map(Event::Exited));
}

/// All that planning one step works with.
struct Drive<'a> {
    settings: &'a MotorSettings,
    body_settings: &'a BodySettings,
    body: &'a Body,
    input: &'a Input,
    scene: &'a Scene,
    up: DVec3,
    dt: f64,
    /// The wished velocity.
    wish: DVec3,
    state: MotorState,
    velocity: DVec3,
    inherited: DVec3,
    has_jumped: bool,
    /// Whether an impulse has just thrown it upward.
    is_launched: bool,
}

struct Plan {
    motion: Motion,
    state: MotorState,
    inherited: Vec3,
    has_jumped: bool,
}

impl<'a> Drive<'a> {
    #[inline(always)]
    fn new(
        settings: &'a Settings,
        body: &'a Body,
        state: MotorState,
        input: &'a Input,
        scene: &'a Scene,
        up: DVec3,
        dt: f32,
    ) -> Self {
        let speed = match (input.gait, body.stance) {
            (Gait::Crouch, _) | (_, Stance::Crouched) => settings.motor.crouch_speed,
            (Gait::Sprint, _) => settings.motor.sprint_speed,
            (Gait::Run, _) => settings.motor.speed,
        };
        Self {
            settings: &settings.motor,
            body_settings: &settings.body,
            body,
            input,
            scene,
            up,
            dt: dt.into(),
            wish: match input.wish {
                Wish::Direction(way) => way.as_dvec3().clamp_length_max(1.0) * f64::from(speed),
                Wish::Velocity(velocity) => velocity.as_dvec3(),
            },
            state,
            velocity: body.velocity.as_dvec3(),
            inherited: body.inherited.as_dvec3(),
            has_jumped: false,
            is_launched: false,
        }
    }

    #[inline(always)]
    fn plan(mut self) -> Plan {
        self.run_timers();
        self.take_impulse();
        let (course, snap) = match self.move_freely() {
            Some(course) => (course, Snap::Off),
            None => {
                self.try_jump();
                (self.run(), Snap::ToGround)
            }
        };
        let mut motion =
            Motion::at_velocity(course.velocity.as_vec3(), self.dt as f32).with_snap(snap);
        motion.displacement = course.displacement.as_vec3();
        motion.stance = self.input.gait.stance();
        Plan {
            motion,
            state: self.state,
            inherited: self.inherited.as_vec3(),
            has_jumped: self.has_jumped,
        }
    }

    #[inline]
    fn take_impulse(&mut self) {
        let impulse = std::mem::take(&mut self.state.impulse).as_dvec3();
        if impulse == DVec3::ZERO {
            return;
        }
        self.velocity += impulse;
        // Steering that applies at once would otherwise cancel it.
        if self.settings.air_acceleration == f32::INFINITY {
            self.inherited += self.level(impulse);
        }
        let least_to_leave = f64::from(self.settings.gravity) * self.dt;
        self.is_launched = impulse.dot(self.up) > least_to_leave;
        if self.is_launched {
            self.state.coyote_timer = 0.0;
        }
    }

    /// The course, where gravity doesn't rule: in noclip, on a ladder or in water.
    #[inline(always)]
    fn move_freely(&mut self) -> Option<Course> {
        let mut free = None;
        if self.state.noclip {
            free = Some((Course::steady(self.wish, self.dt), Mode::Running));
        } else if !self.body.volumes.is_empty() && self.state.release_timer == 0.0 {
            free = self.climb_or_swim();
        }
        if let Some((_, mode)) = free {
            (self.state.mode, self.state.air_jumps_used, self.inherited) = (mode, 0, DVec3::ZERO);
        } else if self.state.mode != Mode::Jumping {
            self.state.mode = Mode::Running;
        }
        free.map(|(course, _)| course)
    }

    #[cold]
    fn climb_or_swim(&mut self) -> Option<(Course, Mode)> {
        match self.climb() {
            Some(course) => Some((course, Mode::Climbing)),
            None if self.has_jumped => None,
            None => self.swim().map(|course| (course, Mode::Swimming)),
        }
    }

    fn volumes(&self, kind: VolumeKind) -> impl Iterator<Item = &'a Placed> + use<'a> {
        let scene = self.scene;
        let touched = self.body.volumes.iter().filter_map(|&id| scene.get(id));
        touched.filter(move |placed| placed.collider().role() == Role::Volume(kind))
    }

    #[inline]
    fn level(&self, vector: DVec3) -> DVec3 {
        vector - self.up * vector.dot(self.up)
    }
}
