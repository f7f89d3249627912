//! Running and falling.

use super::Movement;
use crate::glam::DVec3;
use crate::motor::context::MotorContext;
use crate::motor::steering::Steering;
use crate::motor::trajectory::Trajectory;
use crate::{Footing, Ground, SlopeSpeed, Snap};

/// On the ground, or in the air under gravity. It always applies.
#[inline(always)]
pub fn plan(motor: &mut MotorContext) -> Movement {
    let horizontal = motor.horizontal(motor.velocity);
    let across = match &motor.body.footing {
        Footing::Grounded(ground) if !motor.is_launched => along_ground(motor, horizontal, ground),
        Footing::Sliding(slope) => down_slope(motor, horizontal, slope),
        _ => through_air(motor, horizontal),
    };
    let stays_down = motor.body.ground().is_some() && !motor.has_jumped() && !motor.is_launched;
    let trajectory = if stays_down { across } else { across.plus(fall(motor)) };
    Movement { snap: Snap::ToGround, ..Movement::new(motor.state.mode, trajectory) }
}

#[inline(always)]
fn along_ground(motor: &MotorContext, velocity: DVec3, ground: &Ground) -> Trajectory {
    let (mut wish, mut steering) = (motor.horizontal(motor.wish), Steering::of(motor.settings));
    if let Some(surface) = motor.surfaces.iter().find(|it| it.covers(&ground.target)) {
        wish *= f64::from(surface.speed_factor);
        steering = steering.with_grip(surface.grip.into());
    }
    let mut trajectory = steering.steer_level(motor, wish, velocity);
    let (face, normal) = (ground.face_normal.as_dvec3(), ground.normal.as_dvec3());
    if motor.settings.slope_speed == SlopeSpeed::AlongSurface
        && face.dot(motor.up) >= normal.dot(motor.up)
    {
        let gradient = face.dot(trajectory.displacement.normalize_or_zero()) / face.dot(motor.up);
        trajectory.displacement /= (1.0 + gradient * gradient).sqrt().max(1.0);
    }
    trajectory
}

/// Steers relative to what a platform, an impulse or the wind handed over.
#[inline(always)]
fn through_air(motor: &mut MotorContext, velocity: DVec3) -> Trajectory {
    let wish = motor.horizontal(motor.wish);
    let own = velocity - motor.inherited;
    let acceleration = f64::from(motor.settings.air_acceleration);
    let air_speed = motor.settings.air_speed.into();
    let (way, wished_speed) = wish.normalize_and_length();
    let target = match (wished_speed > 0.0, acceleration == f64::INFINITY) {
        (true, true) => wish * (own.dot(way).max(air_speed) / wished_speed).min(1.0),
        (true, false) => way * wished_speed.min(air_speed).max(own.dot(way)),
        (false, true) => DVec3::ZERO,
        (false, false) => own,
    };
    let mut inherited = Trajectory::steady(motor.inherited, motor.dt);
    if let Some(forces) = motor.forces {
        let wind = motor.horizontal(forces.acceleration);
        inherited = inherited.plus(Trajectory::from_rest(wind, motor.dt));
        motor.inherited = inherited.velocity;
    }
    Trajectory::toward(target, own, acceleration, 0.0, motor.dt).plus(inherited)
}

/// Steers as in the air, but never against the slide.
#[inline(always)]
fn down_slope(motor: &mut MotorContext, velocity: DVec3, slope: &Ground) -> Trajectory {
    let downhill = motor.horizontal(slope.normal.as_dvec3()).normalize_or_zero();
    let mut trajectory = through_air(motor, velocity);
    let sliding = velocity.dot(downhill);
    if sliding > 0.0 {
        trajectory.velocity += downhill * (sliding - trajectory.velocity.dot(downhill)).max(0.0);
        trajectory.displacement +=
            downhill * (sliding * motor.dt - trajectory.displacement.dot(downhill)).max(0.0);
    }
    trajectory
}

#[inline(always)]
fn fall(motor: &MotorContext) -> Trajectory {
    let (settings, up, dt) = (motor.settings, motor.up, motor.dt);
    let updraught = motor.forces.map_or(0.0, |forces| forces.acceleration.dot(up));
    let (gravity, rise) = (f64::from(settings.gravity) - updraught, motor.velocity.dot(up));
    // Counted from a carrier that rises faster than this, a fall would never come down.
    let rising = motor.body.frame_velocity().dot(motor.body.up);
    let terminal =
        f64::from(if rising > settings.terminal_speed { rising } else { settings.terminal_speed });
    let end = (rise - gravity * dt).max((-terminal).min(rise));
    let time = if end == rise { 0.0 } else { (rise - end) / gravity };
    Trajectory { displacement: up * (end * dt + (rise - end) * time / 2.0), velocity: up * end }
}
