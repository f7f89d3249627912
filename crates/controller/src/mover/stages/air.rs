//! Moving through the air, and along slopes too steep to stand on.

use arrayvec::ArrayVec;

use super::ground::{GroundState, find_ground};
use super::moving_surface::MovingSurface;
use super::progress::Progress;
use super::slide::{Slide, count_substeps, slide};
use super::surface::{Surface, classify};
use crate::glam::DVec3;
use crate::mover::collide::{Collision, Contact};
use crate::mover::solve::{AirConstraints, climb};
use crate::mover::tolerance::{
    AIR_SUBSTEP, ANGLE_ROUNDING, MAX_SLIDES, NO_MOVE, SKIN, SWEEP_TOLERANCE,
};
use crate::{Event, Motion, Report};

/// Flies the rest of the move. After a landing it stops, and leaves the rest in `now`.
///
/// Only a character that is coming down can land. One on its way up is lifted over any ground that
/// it meets, so that a ramp or a stair neither eats its jump nor stops it dead.
pub fn fly(
    world: &mut Collision,
    now: &mut Progress,
    motion: &Motion,
    report: &mut Report,
) -> GroundState {
    let (up, radius) = (world.shape().up, world.shape().radius);
    let is_falling = now.remaining.dot(up) <= NO_MOVE;
    let (mut has_landed, mut has_hit_a_ceiling) = (false, false);
    for substeps in (1..=count_substeps(now.remaining, radius * AIR_SUBSTEP).0).rev() {
        let wish = if substeps > 1 { now.remaining / f64::from(substeps) } else { now.remaining };
        let mut constraints = AirConstraints::new(up, motion.steep_slopes);
        let mut moving = ArrayVec::<_, MAX_SLIDES>::new();
        let mut slide = Slide::from_contacts(now.feet, wish);
        while let Some(contact) = slide.next_hit(world, |rest| constraints.solve(rest)) {
            report.contacts.push(contact.to_report(motion.velocity));
            report.path.push(slide.feet);
            has_landed = is_falling
                && contact.cos_slope > ANGLE_ROUNDING
                && find_ground(world, slide.feet).support().is_some();
            if has_landed {
                break;
            }
            let surface = classify(world, slide.feet, &contact, None);
            if !(surface.is_ground() && lift_over(world, &mut slide, &constraints, &contact)) {
                has_hit_a_ceiling |= surface == Surface::Ceiling && !is_falling;
                constraints.add(contact.normal);
                moving.extend(MovingSurface::of(world, slide.feet, &contact));
            }
        }
        now.feet = slide.feet;
        now.remaining = constraints.solve(now.remaining - wish + slide.rest());
        let clip = |wanted| {
            let clipped = constraints.solve(wanted);
            moving.iter().fold(clipped, |clipped, surface| surface.correct(wanted, clipped))
        };
        now.velocity = clip(now.velocity);
        now.inherited = clip(now.inherited).reject_from_normalized(up);
        report.path.push(now.feet);
        if has_landed {
            break;
        }
    }
    if has_hit_a_ceiling {
        report.events.push(Event::HitCeiling);
    }
    if !has_landed {
        now.remaining = DVec3::ZERO;
    }
    match find_ground(world, now.feet) {
        GroundState::Supported(_) if !is_falling => GroundState::Airborne,
        state => state,
    }
}

/// Takes a slide that has met `ground` up, across and down again, as far as a walk would go in one
/// substep. Says whether that got it on. The velocity is untouched, so the lift is no launch.
#[cold]
fn lift_over(
    world: &mut Collision,
    flight: &mut Slide,
    constraints: &AirConstraints,
    ground: &Contact,
) -> bool {
    let (shape, start) = (*world.shape(), flight.feet);
    let rest = constraints.solve(flight.rest());
    let share = (shape.radius / 2.0 / shape.horizontal(rest).length()).min(1.0);
    let (across, rise) = (shape.horizontal(rest) * share, shape.vertical(rest) * share);
    let slope = climb(ground.floor_normal(&shape), across, shape.up);
    let lift = rise.max(slope).max(0.0) + shape.step_height + 2.0 * SKIN;

    let raised = slide(world, start, shape.up * lift);
    let over = slide(world, raised, across - shape.horizontal(raised - start));
    let down = shape.up * (rise - shape.vertical(over - start)).min(0.0);
    let hit = world.sweep(over, down);
    let feet = over + down * hit.map_or(1.0, |hit| hit.fraction);

    let got_on = shape.horizontal(feet - start).dot(ground.normal)
        < -SWEEP_TOLERANCE * shape.horizontal(ground.normal).length()
        && (hit.is_none() || find_ground(world, feet).support().is_some());
    if got_on {
        flight.skip_to(feet, share);
    }
    got_on
}
