//! Jumps: from the ground, just after leaving it, from walls and from the air.

use octostep_spatial::Ray;

use super::{Mode, MotorContext};
use crate::glam::DVec3;
use crate::mover::climb;
use crate::{Button, MotorState, Report};

/// Seconds for which a jump up a slope stays in the air, at the least.
const MIN_AIR_TIME: f64 = 0.15;
/// A cosine. Walls whose normals are within 25° count as the same wall.
const SAME_WALL: f32 = 0.9;
/// A sine. A surface within 20° of upright can be jumped from.
const UPRIGHT: f64 = 0.34;

impl MotorContext<'_> {
    #[inline(always)]
    pub(super) fn run_timers(&mut self) {
        let state = &mut self.state;
        let MotorState { coyote_timer, buffer_timer, release_timer, wall_timer, .. } = state;
        for timer in [coyote_timer, buffer_timer, release_timer, wall_timer] {
            *timer = if *timer > self.dt as f32 { *timer - self.dt as f32 } else { 0.0 };
        }
        if self.body.ground().is_some() {
            state.coyote_timer = self.settings.coyote_time;
            state.air_jumps_used = 0;
            state.wall_timer = 0.0;
        }
        if self.input.jump == Button::Pressed {
            state.buffer_timer = self.settings.jump_buffer;
        }
    }

    #[inline(always)]
    pub(super) fn wants_to_jump(&self) -> bool {
        (self.input.jump == Button::Pressed || self.state.buffer_timer > 0.0)
            && self.settings.jump_speed > 0.0
    }

    #[inline(always)]
    pub(super) fn try_jump(&mut self) {
        if self.state.mode == Mode::Jumping {
            self.cut_jump_short();
        }
        if !self.wants_to_jump() {
            return;
        }
        let has_footing = self.body.ground().is_some() || self.state.coyote_timer > 0.0;
        if has_footing || self.try_push_off_wall() || self.try_spend_air_jump() {
            self.jump(self.takeoff_speed());
            self.state.mode = Mode::Jumping;
        }
    }

    /// The jump speed, or more if the ground ahead rises so fast that the jump wouldn't leave it.
    fn takeoff_speed(&self) -> f64 {
        let (speed, gravity) =
            (f64::from(self.settings.jump_speed), f64::from(self.settings.gravity));
        let Some(ground) = self.body.ground() else { return speed };
        let time = MIN_AIR_TIME.min(speed / gravity);
        let speed_to_clear = |rise: f64| rise / time + gravity * time / 2.0;
        let (face, ahead) = (ground.face_normal.as_dvec3(), self.horizontal(self.velocity) * time);
        let climb = climb(face, ahead, self.up);
        if !(climb.is_finite() && speed_to_clear(climb) > speed) {
            return speed;
        }
        // The slope may end before then, and its lip mustn't be a springboard. So a ray finds how
        // high the ground really is there.
        let above = climb + f64::from(self.body_settings.radius);
        let origin = ground.point + (self.pending_carry() + ahead + self.up * above).as_vec3();
        let ray = Ray::new(origin, -self.up.as_vec3()).with_max_distance(above as f32);
        let hit = self.query_solids(|scene, solids| scene.cast_ray(ray, solids));
        let rise = hit.map_or(0.0, |hit| climb.min(above - f64::from(hit.distance)));
        // Within this cap, the jump peaks no higher than one made from that ground would.
        speed_to_clear(rise).min(speed + gravity * time).max(speed)
    }

    /// Rises at `speed`, or faster if it already does.
    pub(super) fn jump(&mut self, speed: f64) {
        self.velocity += self.up * (speed - self.velocity.dot(self.up)).max(0.0);
        self.state.coyote_timer = 0.0;
        self.state.buffer_timer = 0.0;
        self.has_jumped = true;
    }

    fn cut_jump_short(&mut self) {
        let rise = self.velocity.dot(self.up);
        if rise <= 0.0 || self.is_launched {
            self.state.mode = Mode::Running;
        } else if self.input.jump == Button::Released {
            self.velocity -= self.up * rise * f64::from(1.0 - self.settings.jump_release);
            self.state.mode = Mode::Running;
        }
    }

    fn try_push_off_wall(&mut self) -> bool {
        let (Some(settings), Some(wall)) = (self.settings.wall_jump, self.state.wall) else {
            return false;
        };
        if self.state.wall_timer > 0.0 && wall.dot(self.state.last_wall) > SAME_WALL {
            return false;
        }
        self.state.last_wall = wall;
        self.state.wall_timer = settings.cooldown;
        self.push_off(wall.as_dvec3(), settings.push_speed.into());
        true
    }

    /// Leaves along the unit vector `away` at `speed`, which steering can't cancel at once.
    pub(super) fn push_off(&mut self, away: DVec3, speed: f64) {
        self.velocity += away * (speed - self.velocity.dot(away));
        self.inherited = if self.settings.air_acceleration == f32::INFINITY {
            away * speed
        } else {
            DVec3::ZERO
        };
    }

    /// Only a fresh press counts: one that waits is meant for the ground.
    fn try_spend_air_jump(&mut self) -> bool {
        let is_allowed = self.input.jump == Button::Pressed
            && self.state.air_jumps_used < self.settings.air_jumps;
        self.state.air_jumps_used += u8::from(is_allowed);
        is_allowed
    }
}

/// The horizontal normal of the last wall that a move met.
pub fn wall_met(report: &Report, up: DVec3) -> Option<DVec3> {
    let mut normals = report.contacts.iter().rev().map(|contact| contact.normal.as_dvec3());
    normals
        .find(|normal| normal.dot(up).abs() < UPRIGHT)
        .map(|normal| (normal - up * normal.dot(up)).normalize())
}
