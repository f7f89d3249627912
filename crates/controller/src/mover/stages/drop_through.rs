//! Dropping through a one-way collider.

use octostep_spatial::Role;

use super::progress::Progress;
use super::slide::slide;
use crate::Footing;
use crate::mover::collide::Collision;
use crate::mover::solve::climb;
use crate::mover::tolerance::{HEIGHT_ROUNDING, SKIN};

/// Sinks the feet just into the one-way collider that they stand on. From there it doesn't block, so
/// one tick's request is enough, and nothing need be remembered.
#[cold]
pub fn drop_through(world: &mut Collision, footing: &mut Footing, now: &mut Progress) {
    let Footing::Grounded(ground) = *footing else { return };
    if world.platform(ground.target.collider).is_none_or(|it| it.role() != Role::OneWay) {
        return;
    }
    let (inward, depth) = (-ground.normal.as_dvec3(), SKIN + 3.0 * HEIGHT_ROUNDING);
    let sunk = slide(world, now.feet, inward * depth);
    // It stays where it is if a solid floor holds it too.
    if (sunk - now.feet).dot(inward) <= depth - HEIGHT_ROUNDING {
        return;
    }
    (now.feet, *footing) = (sunk, Footing::Airborne);
    // On the way down a ramp, a level move would take the feet out of it again.
    let up = world.shape().up;
    for motion in [&mut now.remaining, &mut now.velocity] {
        *motion += up * climb(-inward, *motion, up).min(0.0);
    }
}
