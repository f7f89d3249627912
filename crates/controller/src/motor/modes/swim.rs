//! Water: swimming, floating with the head out, and climbing onto the side.

use octostep_spatial::internal::{PlacedInternals, RegionInternals};
use octostep_spatial::{Ray, VolumeKind};

use super::Movement;
use crate::Mode;
use crate::bisect::bisect;
use crate::motor::context::MotorContext;
use crate::motor::jump::{jump, may_jump, wants_to_jump};
use crate::motor::steering::Steering;

/// Metres below where the chest floats, beyond which the depth makes no difference.
const DEEP: f64 = 0.88;
/// Metres below where it floats, within which a swimmer is at the surface and can leap.
const NEAR_SURFACE: f64 = 0.12;
/// Halvings that find the surface to a quarter of a millimetre.
const SURFACE_BISECTIONS: u32 = 12;
/// Metres a second. A wish that points down by more than this is a dive, and not rounding.
const DIVING: f64 = 1e-3;
/// In radii from the axis: how near a side must be to climb out, and how far its top must be clear.
const SIDE_REACH: f32 = 1.5;
const LANDING_ROOM: f32 = 3.0;

pub fn plan(motor: &mut MotorContext) -> Option<Movement> {
    // The water mustn't brake a leap that is on its way out.
    let is_leaping = motor.state.release_timer > 0.0 && motor.velocity.dot(motor.up) > 0.0;
    if is_leaping || motor.has_jumped() {
        return None;
    }
    let (water, depth) = (motor.settings.water, chest_depth(motor)?);
    let (too_deep, surface) = (depth - f64::from(water.float_depth), chest_height(motor) + depth);
    let climbs_out = || may_jump(motor) && faces_a_low_side(motor, surface);
    if too_deep < NEAR_SURFACE && (wants_to_jump(motor) || climbs_out()) {
        let gravity = f64::from(motor.settings.gravity);
        let speed = (2.0 * gravity * (surface + f64::from(water.leap_height))).sqrt();
        jump(motor, speed);
        motor.state.release_timer = (speed / gravity.max(1.0)) as f32;
        return None;
    }
    let speed = f64::from(motor.settings.swim_speed);
    let wish = motor.wish.clamp_length_max(speed);
    let stroke = wish.dot(motor.up);
    let rise = if stroke < -DIVING {
        stroke
    } else {
        too_deep * f64::from(water.buoyancy) + stroke * too_deep.max(0.0)
    };
    let target = motor.horizontal(wish) + motor.up * rise.min(speed);
    let trajectory = Steering::new(0.0, water.drag).steer(motor, target, motor.velocity);
    Some(Movement::new(Mode::Swimming, trajectory))
}

fn chest_height(motor: &MotorContext) -> f64 {
    f64::from(motor.body_settings.height) * f64::from(motor.settings.water.chest)
}

/// How far under water the chest is, if it is. Beyond [`DEEP`] it is all the same.
pub fn chest_depth(motor: &MotorContext) -> Option<f64> {
    motor.volumes(VolumeKind::Water).next()?;
    let chest = motor.feet() + motor.up * chest_height(motor);
    let is_wet = |above: f64| {
        motor.volumes(VolumeKind::Water).any(|water| {
            let local = water.transform().inverse().point(chest + motor.up * above);
            water.collider().region().is_some_and(|region| region.depth_at(local) >= 0.0)
        })
    };
    let deepest = f64::from(motor.settings.water.float_depth) + DEEP;
    is_wet(0.0).then(|| bisect(0.0, deepest, SURFACE_BISECTIONS, is_wet))
}

/// Whether it swims at a wall whose top is within a leap of the surface, which is so high over the feet.
fn faces_a_low_side(motor: &MotorContext, surface: f64) -> bool {
    let Some(ahead) = motor.horizontal(motor.wish).try_normalize() else { return false };
    let is_blocked = |above: f64, radii: f32| {
        let origin = motor.feet() + motor.up * (surface + above);
        let ray = Ray::new(origin.as_vec3(), ahead.as_vec3());
        let ray = ray.with_max_distance(motor.body_settings.radius * radii);
        motor.query_solids(|scene, solids| scene.blocks_ray(ray, solids))
    };
    let leap = motor.settings.water.leap_height.into();
    is_blocked(-NEAR_SURFACE, SIDE_REACH) && !is_blocked(leap, LANDING_ROOM)
}
