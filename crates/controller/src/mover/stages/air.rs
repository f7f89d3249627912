//! Moving through the air, and along slopes too steep to stand on.

use super::ground::{GroundState, find_ground};
use super::slide::{Slide, count_substeps};
use super::travel::Progress;
use crate::glam::DVec3;
use crate::mover::collide::{Collision, QueryFilter};
use crate::mover::solve::AirConstraints;
use crate::mover::tolerance::{LEANING, NO_MOVE, VERTICAL};
use crate::{Event, Motion, Report};

/// In radii, the longest substep. A longer one would gather much that it passes far from.
const AIR_SUBSTEP: f64 = 4.0;

/// Flies the rest of the move, or up to a landing.
#[inline]
pub fn fly(
    world: &mut Collision,
    now: &mut Progress,
    motion: &Motion,
    report: &mut Report,
) -> GroundState {
    let shape = *world.shape();
    let is_falling = shape.vertical(now.remaining) <= NO_MOVE;
    let mut has_hit_a_ceiling = false;
    let mut landing = None;
    for substeps in (1..=count_substeps(now.remaining, shape.radius * AIR_SUBSTEP)).rev() {
        let wish = if substeps > 1 { now.remaining / f64::from(substeps) } else { now.remaining };
        let mut constraints = AirConstraints::new(shape.up, motion.steep_slopes);
        let mut slide = Slide::new(now.feet, wish, QueryFilter::All);
        while let Some(contact) = slide.next_hit(world, |rest| constraints.solve(rest)) {
            let vertical = shape.vertical(contact.normal);
            report.contacts.push(contact.to_report(motion.velocity.as_dvec3()));
            report.path.push(slide.feet);
            if vertical > VERTICAL && (is_falling || shape.is_walkable(contact.normal)) {
                landing = find_ground(world, slide.feet).support();
                if landing.is_some() {
                    break;
                }
            }
            has_hit_a_ceiling |= vertical < -LEANING && !is_falling;
            constraints.add(contact.normal);
        }
        now.feet = slide.feet;
        now.remaining = constraints.solve(now.remaining - wish * (1.0 - slide.unspent));
        now.velocity = constraints.solve(now.velocity);
        now.inherited = shape.horizontal(constraints.solve(now.inherited));
        report.path.push(now.feet);
        if landing.is_some() {
            break;
        }
    }
    if has_hit_a_ceiling {
        report.events.push(Event::HitCeiling);
    }
    if let Some(support) = landing {
        return GroundState::Supported(support);
    }
    now.remaining = DVec3::ZERO;
    match find_ground(world, now.feet) {
        GroundState::Supported(_) if !is_falling => GroundState::Airborne,
        ground => ground,
    }
}
