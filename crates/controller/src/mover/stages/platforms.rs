//! Being carried and pushed by colliders that move.

use octostep_shapes::internal::precise::Transform;
use octostep_spatial::ColliderId;

use super::slide::slide;
use crate::glam::DVec3;
use crate::mover::collide::{Collision, QueryFilter};
use crate::mover::shape::CharacterShape;
use crate::mover::tolerance::{GAP_ROUNDING, MAX_MOVE, MAX_ROUNDS, NO_MOVE};
use crate::{Body, Footing};

/// Where the feet are once the ground has carried them and pushers have pushed them. If the ground
/// turned, that is added to `turn`.
#[inline(always)]
pub fn carry_and_push(world: &mut Collision, body: &Body, turn: &mut f32) -> DVec3 {
    if world.is_all_static() { body.position } else { follow_moving_colliders(world, body, turn) }
}

#[inline(never)]
fn follow_moving_colliders(world: &mut Collision, body: &Body, turn: &mut f32) -> DVec3 {
    let start = body.position;
    let mut feet = start;
    let mut carried = None;
    if let Some((ground, by_pose, by_belt)) = ride(world, body, turn) {
        carried = Some((ground, by_pose));
        // Only still things can hold a rider back. Those that move push it next.
        feet = slide(world, start, by_pose + by_belt, QueryFilter::StillExcept(ground));
        world.look_around(start, feet - start);
    }
    if is_first_in_tick(world, body) {
        for index in 0..world.pushers().len() {
            feet = resolve_pusher(world, world.pushers()[index], carried, start, feet);
        }
    }
    feet
}

/// Whether this is the body's first move in the scene's tick. A second step in one tick must not
/// push it again, and a body that has just been placed wasn't there to be pushed.
#[inline]
pub fn is_first_in_tick(world: &Collision, body: &Body) -> bool {
    body.tick != world.tick() && body.footing != Footing::Placed
}

/// How fast a collider's surface moves under the capsule at `feet`.
#[inline]
pub fn velocity_under(world: &Collision, collider: ColliderId, feet: DVec3) -> DVec3 {
    let cap = world.shape().axis(feet).start;
    world.platform(collider).map_or(DVec3::ZERO, |platform| platform.velocity_at(cap))
}

/// The id of the body's ground, and two displacements since its last step: by that ground's change
/// of pose, and by its conveyor belt. `None` for still ground.
#[inline]
fn ride(world: &Collision, body: &Body, turn: &mut f32) -> Option<(ColliderId, DVec3, DVec3)> {
    let ground = body.ground()?;
    let platform = world.platform(ground.target.collider)?;
    if platform.pose() == ground.pose && !platform.is_conveyor() {
        return None;
    }
    let from = platform.carries_from(ground.pose, body.tick);
    let motion = platform.motion_since(&from);
    let by_pose = displacement(world.shape(), &motion, body.position);
    let by_belt = platform.belt_motion_since(body.tick);
    // A longer carry comes of damaged state, and sweeping it could take seconds.
    if !(from.is_valid() && (by_pose + by_belt).length() <= MAX_MOVE.into()) {
        return None;
    }
    if from.rotation != platform.pose().rotation {
        *turn += yaw(&motion, world.shape().up);
    }
    Some((platform.id(), by_pose, by_belt))
}

/// Where the feet are once one pusher has cleared them from its way. They were at `start` before
/// the world moved, and `carried` has the ground and how far it would take them.
///
/// The sweep is made in the pusher's frame, so that no speed lets it pass through: the capsule
/// starts where it would be had it moved along, and slides back toward where it is.
fn resolve_pusher(
    world: &mut Collision,
    id: ColliderId,
    carried: Option<(ColliderId, DVec3)>,
    start: DVec3,
    mut feet: DVec3,
) -> DVec3 {
    let Some(pusher) = world.platform(id) else { return feet };
    let mut clear = start
        + match carried {
            Some((ground, carry)) if ground == id => carry,
            _ => displacement(world.shape(), &pusher.motion_since(&pusher.previous_pose()), start),
        };
    // The pusher and the still world take turns, so that the capsule slides out from between them
    // where it can, and is never pushed through a wall.
    for _ in 0..MAX_ROUNDS {
        clear = slide(world, clear, feet - clear, QueryFilter::Only(id));
        if clear.distance(feet) < NO_MOVE {
            break;
        }
        feet = slide(world, feet, clear - feet, QueryFilter::StillExcept(id));
        if clear.distance(feet) < GAP_ROUNDING {
            break;
        }
    }
    feet
}

/// How far `motion` takes the capsule. It stays upright, so it follows the centre of its lower cap,
/// which is the one point that keeps its gap to a floor that tilts.
fn displacement(shape: &CharacterShape, motion: &Transform, feet: DVec3) -> DVec3 {
    let cap = shape.axis(feet).start;
    motion.point(cap) - cap
}

/// The angle by which `motion` turns about `up`.
fn yaw(motion: &Transform, up: DVec3) -> f32 {
    let ahead = up.any_orthonormal_vector();
    let turned = motion.vector(ahead);
    libm::atan2(ahead.cross(turned).dot(up), ahead.dot(turned)) as f32
}
