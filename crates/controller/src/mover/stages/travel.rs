//! The character's own move: chooses between walking and flying, and changes from one to the other.

use super::air::fly;
use super::ground::{GroundState, find_ground};
use super::platforms::velocity_under;
use super::step::descend;
use super::walk::walk;
use crate::glam::DVec3;
use crate::mover::collide::{Collision, Contact};
use crate::mover::tolerance::{ALONG, PLACED_SNAP, SKIN, VERTICAL};
use crate::{Event, Footing, Motion, Report, Snap};

/// How far a move has got.
pub struct Progress {
    pub feet: DVec3,
    /// The displacement that is still to make.
    pub remaining: DVec3,
    pub velocity: DVec3,
    /// The part of the velocity that a platform or an impulse handed over.
    pub inherited: DVec3,
}

/// Walks if the character stands and stays down. Flies if not, or once the ground ends, and walks
/// on from a landing. `footing` is what held it before this move.
#[inline(always)]
pub fn travel(
    world: &mut Collision,
    now: &mut Progress,
    footing: &Footing,
    motion: &Motion,
    report: &mut Report,
) -> GroundState {
    let start = starting_ground(world, now, footing, motion.snap, &mut report.path);
    if let Some(ground) = start {
        // Rounding can tip a horizontal motion up a little, where up isn't along an axis.
        let displacement = motion.displacement.as_dvec3();
        let is_rising =
            world.shape().vertical(displacement) > VERTICAL * displacement.length() + ALONG;
        if !is_rising && let Some(ground) = walk(world, now, ground, motion, report) {
            return GroundState::Supported(ground);
        }
    }

    let state = fly(world, now, motion, report);
    // On the ground a velocity is relative to that ground, and in the air to the world.
    if let Some(left_behind) = start {
        let handed_over = velocity_under(world, left_behind.target.collider, now.feet);
        now.velocity += handed_over;
        now.inherited += world.shape().horizontal(handed_over);
    }
    let GroundState::Supported(landing) = state else { return state };
    now.velocity -= velocity_under(world, landing.target.collider, now.feet);
    if matches!(footing, Footing::Airborne | Footing::Sliding(_)) {
        let speed = -world.shape().vertical(now.velocity);
        report.events.push(Event::Landed { speed: speed.max(0.0) as f32 });
    }

    if let Some(ground) = walk(world, now, landing, motion, report) {
        return GroundState::Supported(ground);
    }
    now.velocity += velocity_under(world, landing.target.collider, now.feet);
    fly(world, now, motion, report)
}

/// What a character that stood, or has just been placed, stands on now. If that has dropped away a
/// little, as when a platform tilts, the feet follow it down.
#[inline(always)]
fn starting_ground(
    world: &mut Collision,
    now: &mut Progress,
    footing: &Footing,
    snap: Snap,
    path: &mut Vec<DVec3>,
) -> Option<Contact> {
    let depth = match (footing, snap) {
        (Footing::Airborne | Footing::Sliding(_), _) => return None,
        (Footing::Placed, _) | (_, Snap::Off) => PLACED_SNAP,
        (Footing::Grounded(_), Snap::ToGround) => world.shape().snap_distance.max(PLACED_SNAP),
    };
    find_ground(world, now.feet).support().or_else(|| {
        let (feet, ground) = descend(world, now.feet, depth)?;
        let is_straight_down = world.shape().horizontal(feet - now.feet).length() < SKIN;
        is_straight_down.then(|| {
            now.feet = feet;
            path.push(feet);
            ground
        })
    })
}
