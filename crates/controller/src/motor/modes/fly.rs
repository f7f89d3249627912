//! Flying with collision, as a drone or a spectator does.

use octostep_spatial::{Ray, VolumeKind};

use super::Movement;
use crate::glam::DVec3;
use crate::motor::context::MotorContext;
use crate::motor::steering::Steering;
use crate::mover::tolerance::CARRIER_REACH;
use crate::{Mode, SteepSlopes};

pub fn plan(motor: &mut MotorContext) -> Option<Movement> {
    if motor.state.mode != Mode::Flying {
        return None;
    }
    // Velocities are relative to the carrier. Without this, a drone would bob up and down for ever
    // with the lift that it took off from.
    let carried = motor.body.frame_velocity().as_dvec3();
    let is_inside = motor.volumes(VolumeKind::Interior).next().is_some();
    let is_aboard = carried == DVec3::ZERO || is_inside || is_over_deck(motor, carried);
    let target = if is_aboard { motor.wish } else { motor.wish - carried };
    let trajectory = Steering::of(motor.settings).steer(motor, target, motor.velocity);
    Some(Movement { steep_slopes: SteepSlopes::Deflect, ..Movement::new(Mode::Flying, trajectory) })
}

/// Whether what is below the character moves more like its carrier than like the still world.
fn is_over_deck(motor: &MotorContext, carried: DVec3) -> bool {
    let origin = motor.feet() + motor.up * f64::from(motor.body_settings.radius);
    let ray = Ray::new(origin.as_vec3(), -motor.up.as_vec3());
    let ray = ray.with_max_distance(CARRIER_REACH as f32);
    let below = motor.scene.cast_ray(ray, &motor.body.filter(motor.body_settings));
    let below = below.and_then(|hit| motor.scene.velocity_at(hit.target.collider, hit.point));
    below.is_some_and(|below| below.distance(carried.as_vec3()) < below.length())
}
