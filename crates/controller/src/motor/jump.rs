//! Jumps: from the ground, just after leaving it, from walls and from the air.

use octostep_spatial::{Ray, Role};

use super::context::MotorContext;
use crate::glam::DVec3;
use crate::mover::climb;
use crate::{Blend, Button, Event, Mode, MotorState, OneWay, Report};

/// Seconds for which a jump up a slope stays in the air, at the least.
const MIN_AIR_TIME: f64 = 0.15;
/// A cosine. Walls whose normals are within 25° count as the same wall.
const SAME_WALL: f32 = 0.9;
/// A sine. A surface within 20° of upright can be jumped from.
const UPRIGHT: f64 = 0.34;

#[inline(always)]
pub fn run_timers(motor: &mut MotorContext) {
    let state = &mut motor.state;
    let MotorState { coyote_timer, buffer_timer, release_timer, wall_timer, .. } = state;
    for timer in [coyote_timer, buffer_timer, release_timer, wall_timer] {
        *timer = if *timer > motor.dt as f32 { *timer - motor.dt as f32 } else { 0.0 };
    }
    if motor.body.ground().is_some() {
        state.coyote_timer = motor.settings.coyote_time;
        state.air_jumps_used = 0;
        state.wall_timer = 0.0;
    }
    if motor.input.jump == Button::Pressed {
        state.buffer_timer = motor.settings.jump_buffer;
    }
}

#[inline(always)]
pub fn wants_to_jump(motor: &MotorContext) -> bool {
    (motor.input.jump == Button::Pressed || motor.state.buffer_timer > 0.0)
        && motor.settings.jump_speed > 0.0
        && may_jump(motor)
}

pub fn may_jump(motor: &MotorContext) -> bool {
    motor.input.ability.is_none_or(|ability| ability.blend != Blend::Replace) && !is_dropping(motor)
}

/// Whether it asks to drop through the one-way collider that it stands on.
pub fn is_dropping(motor: &MotorContext) -> bool {
    motor.input.one_way == OneWay::DropThrough && motor.ground_role() == Some(Role::OneWay)
}

#[inline(always)]
pub fn try_jump(motor: &mut MotorContext) {
    if motor.state.mode == Mode::Jumping {
        cut_jump_short(motor);
    }
    // Games bind a drop to down and jump, and that press mustn't undo it in the next step.
    if is_dropping(motor) {
        (motor.state.coyote_timer, motor.state.buffer_timer) = (0.0, 0.0);
    }
    if !wants_to_jump(motor) {
        return;
    }
    let has_footing = motor.body.ground().is_some() || motor.state.coyote_timer > 0.0;
    if has_footing || try_push_off_wall(motor) || try_spend_air_jump(motor) {
        jump(motor, takeoff_speed(motor));
        motor.state.mode = Mode::Jumping;
    }
}

/// The jump speed, or more if the ground ahead rises so fast that the jump wouldn't leave it.
fn takeoff_speed(motor: &MotorContext) -> f64 {
    let (speed, gravity) =
        (f64::from(motor.settings.jump_speed), f64::from(motor.settings.gravity));
    let Some(ground) = motor.body.ground() else { return speed };
    let time = MIN_AIR_TIME.min(speed / gravity);
    let speed_to_clear = |rise: f64| rise / time + gravity * time / 2.0;
    let (face, ahead) = (ground.face_normal.as_dvec3(), motor.horizontal(motor.velocity) * time);
    let climb = climb(face, ahead, motor.up);
    if !(climb.is_finite() && speed_to_clear(climb) > speed) {
        return speed;
    }
    // The slope may end before then, and its lip mustn't be a springboard. So a ray finds how
    // high the ground really is there.
    let above = climb + f64::from(motor.body_settings.radius);
    let origin = ground.point + (motor.pending_carry() + ahead + motor.up * above).as_vec3();
    let ray = Ray::new(origin, -motor.up.as_vec3()).with_max_distance(above as f32);
    let hit = motor.query_solids(|scene, solids| scene.cast_ray(ray, solids));
    let rise = hit.map_or(0.0, |hit| climb.min(above - f64::from(hit.distance)));
    // Within this cap, the jump peaks no higher than one made from that ground would.
    speed_to_clear(rise).min(speed + gravity * time).max(speed)
}

/// Rises at `speed`, or faster if it already does.
pub fn jump(motor: &mut MotorContext, speed: f64) {
    motor.velocity += motor.up * (speed - motor.velocity.dot(motor.up)).max(0.0);
    motor.state.coyote_timer = 0.0;
    motor.state.buffer_timer = 0.0;
    motor.event = Some(Event::Jumped);
}

fn cut_jump_short(motor: &mut MotorContext) {
    let rise = motor.velocity.dot(motor.up);
    if rise <= 0.0 || motor.is_launched {
        motor.state.mode = Mode::Running;
    } else if motor.input.jump == Button::Released {
        motor.velocity -= motor.up * rise * f64::from(1.0 - motor.settings.jump_release);
        motor.state.mode = Mode::Running;
    }
}

fn try_push_off_wall(motor: &mut MotorContext) -> bool {
    let (Some(settings), Some(wall)) = (motor.settings.wall_jump, motor.state.wall) else {
        return false;
    };
    if motor.state.wall_timer > 0.0 && wall.dot(motor.state.last_wall) > SAME_WALL {
        return false;
    }
    motor.state.last_wall = wall;
    motor.state.wall_timer = settings.cooldown;
    push_off(motor, wall.as_dvec3(), settings.push_speed.into());
    true
}

/// Leaves along the unit vector `away` at `speed`, which steering can't cancel at once. An impulse
/// that is faster, or points another way, is kept.
pub fn push_off(motor: &mut MotorContext, away: DVec3, speed: f64) {
    let outward = motor.velocity.dot(away);
    let speed = if motor.knockback_speed() > 0.0 { speed.max(outward) } else { speed };
    motor.velocity += away * (speed - outward);
    motor.inherited = DVec3::ZERO;
    motor.inherit(away * speed + motor.knockback().velocity.reject_from_normalized(away));
}

/// Only a fresh press counts: one that waits is meant for the ground.
fn try_spend_air_jump(motor: &mut MotorContext) -> bool {
    let is_allowed = motor.input.jump == Button::Pressed
        && motor.state.air_jumps_used < motor.settings.air_jumps;
    motor.state.air_jumps_used += u8::from(is_allowed);
    is_allowed
}

/// The horizontal normal of the last wall that a move met.
pub fn wall_met(report: &Report, up: DVec3) -> Option<DVec3> {
    let mut normals = report.contacts.iter().rev().map(|contact| contact.normal.as_dvec3());
    normals
        .find(|normal| normal.dot(up).abs() < UPRIGHT)
        .map(|normal| (normal - up * normal.dot(up)).normalize())
}
