//! Ladders. Wishing toward the wall climbs, and wishing away from it descends.

use octostep_spatial::internal::PlacedInternals;
use octostep_spatial::{Placed, Role, VolumeKind};

use super::{Movement, swim};
use crate::Mode;
use crate::glam::DVec3;
use crate::motor::context::MotorContext;
use crate::motor::jump::{jump, push_off, wants_to_jump};
use crate::motor::trajectory::Trajectory;

/// A sine. A surface within 20° of level is a floor or a ceiling, and not the ladder's wall.
const LEVEL: f64 = 0.34;
/// A sine. A wish within 6° of up or down means just that, whichever way it leans.
const VERTICAL: f64 = 0.1;
/// In radii: how far from the axis the search for the wall starts. That is still inside the
/// capsule, and so outside every solid.
const TOWARD_LADDER: f64 = 0.9;

/// What a wish comes to on one ladder.
struct Climb {
    /// The horizontal direction from the ladder to the character.
    outward: DVec3,
    rise: f64,
    across: DVec3,
    /// Metres from the feet up to the ladder's top.
    below_top: f64,
}

pub fn plan(motor: &mut MotorContext) -> Option<Movement> {
    if motor.state.release_timer > 0.0 {
        return None;
    }
    // Where ladders meet in a corner it climbs the one that it faces, and where they are stacked the upper.
    let rank = |climb: &Climb| (climb.rise != 0.0, climb.below_top);
    let climbs = motor.volumes(VolumeKind::Ladder).filter_map(|ladder| climb(motor, ladder));
    let climb = climbs.reduce(|best, next| if rank(&next) > rank(&best) { next } else { best })?;
    // A swimmer who wishes away from a pool's ladder means to swim off, and not to climb under.
    if climb.rise <= 0.0 && swim::chest_depth(motor).is_some() {
        return None;
    }

    let settings = motor.settings.ladder;
    let knockback = motor.knockback();
    if motor.knockback_speed() > settings.knock_off_speed.into() {
        motor.state.release_timer = settings.release_time;
        return None;
    }
    if motor.state.mode == Mode::Climbing && wants_to_jump(motor) {
        let speed = f64::from(motor.settings.jump_speed) * f64::from(settings.jump_off);
        push_off(motor, climb.outward, speed);
        jump(motor, speed);
        motor.state.release_timer = settings.release_time;
        return None;
    }
    let trajectory = Trajectory::steady(climb.across + motor.up * climb.rise, motor.dt);
    Some(Movement::new(Mode::Climbing, trajectory.plus(knockback)))
}

fn climb(motor: &MotorContext, ladder: &Placed) -> Option<Climb> {
    let (settings, feet, bounds) = (motor.settings.ladder, motor.feet(), ladder.bounds());
    let half_height = bounds.size().as_dvec3().dot(motor.up.abs()) / 2.0;
    let to_center = bounds.center().as_dvec3() - feet;
    let below_top = to_center.dot(motor.up) + half_height;
    let wall = wall_behind(motor, motor.horizontal(to_center), below_top);
    let outward = wall.unwrap_or_else(|| facing(motor, ladder, -to_center));

    let wish = motor.wish.clamp_length_max(motor.settings.ladder_speed.into());
    let (horizontal, inward) = (motor.horizontal(wish), -wish.dot(outward));
    let is_within = |angle: f32| inward.abs() > horizontal.length() * libm::cos(angle.into());
    let is_vertical = horizontal.length() < wish.length() * VERTICAL;
    let rise = if is_within(settings.climb_angle) && !is_vertical {
        wish.length().copysign(inward)
    } else {
        wish.dot(motor.up)
    };
    // From a floor it is only ever climbed up, and not where only its top sticks out over the ledge.
    let is_only_its_top = below_top < half_height.min(motor.body_settings.height.into());
    if stands_on_a_floor(motor) && (rise <= 0.0 || is_only_its_top) {
        return None;
    }
    // Leaning in takes it over the top, but would take it through a ladder with no wall.
    let is_at_top = below_top < f64::from(motor.body_settings.radius);
    let lean = if wall.is_some() || is_at_top { inward.max(0.0) } else { 0.0 };
    // Nobody looks squarely at a ladder, and a few degrees would add up to sliding off its side.
    let is_straight = is_within(settings.straight_angle);
    let sideways = if is_straight { DVec3::ZERO } else { horizontal + outward * inward };
    Some(Climb { outward, rise, across: sideways - outward * lean, below_top })
}

/// The head of the climber below is no floor.
fn stands_on_a_floor(motor: &MotorContext) -> bool {
    motor
        .ground_role()
        .is_some_and(|role| role != Role::Character || motor.state.mode != Mode::Climbing)
}

/// The horizontal normal of the wall, found beside the character's middle or under the ladder's top.
///
/// The search starts toward the ladder's middle, or a side wall that the capsule touches would be as near.
fn wall_behind(motor: &MotorContext, to_center: DVec3, below_top: f64) -> Option<DVec3> {
    let (radius, height) = (motor.body_settings.radius, motor.body_settings.height);
    let height = f64::from(height / 2.0).min(below_top - f64::from(radius));
    let shift = to_center.clamp_length_max(f64::from(radius) * TOWARD_LADDER);
    let from = (motor.feet() + shift + motor.up * height).as_vec3();
    let reach = radius + motor.settings.ladder.wall_reach - shift.length() as f32;
    let hit = motor.query_solids(|scene, solids| scene.closest_point(from, reach, solids))?;
    let normal = motor.horizontal(hit.normal.as_dvec3());
    (normal.length() > LEVEL).then(|| normal.normalize())
}

/// The way that a ladder with no wall faces, on the side of `offset` from its centre: across its
/// thin side, or straight out if it has none, as a rope hasn't.
fn facing(motor: &MotorContext, ladder: &Placed, offset: DVec3) -> DVec3 {
    let size = ladder.collider().bounds().size().as_dvec3();
    let thinnest = size.min_position();
    let is_flat = (0..3).all(|axis| axis == thinnest || size[axis] > 2.0 * size[thinnest]);
    let across = ladder.transform().vector(DVec3::AXES[thinnest]);
    let way = if is_flat { across * across.dot(offset).signum() } else { offset };
    motor.horizontal(way).normalize_or_zero()
}
