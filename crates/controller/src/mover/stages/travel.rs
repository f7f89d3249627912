//! The character's own move, by sweeps: chooses between walking and flying, and changes from one to
//! the other.

use super::air::fly;
use super::ground::{GroundState, find_ground, find_ground_below};
use super::moving_surface::ground_velocity;
use super::progress::Progress;
use super::walk::walk;
use crate::glam::DVec3;
use crate::mover::collide::{Collision, Contact};
use crate::mover::tolerance::{NEAR_GROUND, SKIN};
use crate::{Event, Footing, Motion, Report, Snap};

/// Makes the rest of the move, and brings `footing` up to date.
#[inline(never)]
pub fn travel(
    world: &mut Collision,
    now: &mut Progress,
    footing: &mut Footing,
    motion: &Motion,
    report: &mut Report,
) {
    let (state, shape) = (walk_or_fly(world, now, footing, motion, report), *world.shape());
    let mut to_ground =
        |contact: Contact| contact.to_ground(world.pose_of(contact.target.collider));
    *footing = match state {
        GroundState::Supported(contact) => {
            now.velocity = shape.horizontal(now.velocity);
            now.inherited = DVec3::ZERO;
            Footing::Grounded(to_ground(contact))
        }
        GroundState::Sliding(contact) => Footing::Sliding(to_ground(contact)),
        GroundState::Airborne => Footing::Airborne,
    };
}

/// Walks if the character stands and stays down. Flies if not, or once the ground ends, and walks
/// on from a landing.
fn walk_or_fly(
    world: &mut Collision,
    now: &mut Progress,
    footing: &Footing,
    motion: &Motion,
    report: &mut Report,
) -> GroundState {
    let was_in_the_air = matches!(footing, Footing::Airborne | Footing::Sliding(_));
    let start = if was_in_the_air {
        None
    } else {
        starting_ground(world, now, footing, motion.snap, &mut report.path)
    };
    if let Some(start) = start
        && !motion.is_rising(world.shape().up)
        && let Some(ground) = walk(world, now, start, motion, report)
    {
        return GroundState::Supported(ground);
    }

    let state = fly(world, now, motion, report);
    if let Some(left_behind) = start {
        depart(world, now, &left_behind);
    }
    let GroundState::Supported(landing) = state else { return state };
    now.velocity -= ground_velocity(world, landing.target.collider, now.feet);
    if was_in_the_air {
        let speed = -world.shape().vertical(now.velocity);
        report.events.push(Event::Landed { speed: speed.max(0.0) as f32 });
    }

    if let Some(ground) = walk(world, now, landing, motion, report) {
        return GroundState::Supported(ground);
    }
    let state = fly(world, now, motion, report);
    depart(world, now, &landing);
    if let Some(second_landing) = state.support() {
        now.velocity -= ground_velocity(world, second_landing.target.collider, now.feet);
    }
    state
}

/// Hands the velocity of `ground` over to a character who has left it.
#[inline]
fn depart(world: &Collision, now: &mut Progress, ground: &Contact) {
    let handed_over = ground_velocity(world, ground.target.collider, now.feet);
    now.velocity += handed_over;
    now.inherited += world.shape().horizontal(handed_over);
    now.departed = Some(ground.target.collider);
}

/// What a character that stood, or has just been placed, stands on now. If that has dropped away a
/// little, as when a platform tilts, the feet follow it down.
fn starting_ground(
    world: &mut Collision,
    now: &mut Progress,
    footing: &Footing,
    snap: Snap,
    path: &mut Vec<DVec3>,
) -> Option<Contact> {
    let depth = match (footing, snap) {
        (Footing::Grounded(_), Snap::ToGround) => world.shape().snap_distance.max(NEAR_GROUND),
        _ => NEAR_GROUND,
    };
    find_ground(world, now.feet).support().or_else(|| {
        let (feet, ground) = find_ground_below(world, now.feet, depth, SKIN)?;
        now.feet = feet;
        path.push(feet);
        Some(ground)
    })
}
