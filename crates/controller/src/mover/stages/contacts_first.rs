//! The first try at a move. Nearly all are routine: across a floor, along a wall, over a crest, around
//! the nose of a stair, or through open air.
//!
//! On the ground that takes no sweep. Each substep is solved once against what the capsule already
//! touches. The contacts at its end then show whether it is free there, how far to correct the
//! height, and what the new ground is. Checking only the end is enough, because a substep is short:
//! see `CharacterShape::max_ground_substep`. With its rise it is never longer than a radius, so no
//! surface can come between its two ends.
//!
//! This is how a stair is climbed while its nose is under the lower cap. A riser that is higher than
//! that, or a steep nose that the capsule is already pressing against, is left to `walk::step_up`.

use arrayvec::ArrayVec;

use super::ground::stands_on_flattest;
use super::progress::Progress;
use super::slide::count_substeps;
use super::surface::classify;
use crate::glam::DVec3;
use crate::mover::collide::{Collision, Contact};
use crate::mover::solve::{GroundConstraints, climb};
use crate::mover::tolerance::{
    AIR_SUBSTEP, ANGLE_ROUNDING, CONTACT_GAP, MAX_ROUNDS, MAX_SLIDES, SAME_EDGE, TOO_CLOSE,
};
use crate::{Footing, Motion, Report, Snap};

/// Makes the move for as long as it is routine. If all of it is, this updates `footing`. Otherwise it
/// returns `None`, and what is left in `now` must be swept.
#[inline(always)]
pub fn try_move(
    world: &mut Collision,
    now: &mut Progress,
    footing: &mut Footing,
    motion: &Motion,
    report: &mut Report,
) -> Option<()> {
    let flattest = world.contacts_at(now.feet).all.first().map(|contact| contact.target);
    match (footing, flattest) {
        (Footing::Grounded(ground), Some(target))
            if ground.target == target && !motion.is_rising(world.shape().up) =>
        {
            now.flatten(world.shape());
            let (substeps, wish) = count_substeps(now.remaining, world.shape().max_ground_substep);
            for _ in 0..substeps {
                walk_substep(world, now, wish, motion, report)?;
            }
            // Even a character that stands still must check that its ground still holds it.
            if substeps == 0 && !stands_on_flattest(world, now.feet) {
                return None;
            }
            let pose = world.pose_of(world.last_contacts().all.first()?.target.collider);
            *ground = world.last_contacts().all.first()?.to_ground(pose);
            now.inherited = DVec3::ZERO;
            Some(())
        }
        (Footing::Airborne, None) => fly(world, now, report),
        _ => None,
    }
}

#[inline(always)]
fn fly(world: &mut Collision, now: &mut Progress, report: &mut Report) -> Option<()> {
    let (end, longest) = (now.feet + now.remaining, world.shape().radius * AIR_SUBSTEP);
    let is_open = now.remaining.length_squared() <= longest * longest
        && world.is_open(now.feet, now.remaining);
    is_open.then(|| {
        now.feet = end;
        now.inherited = world.shape().horizontal(now.inherited);
        report.path.push(end);
    })
}

/// One substep from the flattest contact, which is the ground. It changes nothing if it fails.
#[inline(always)]
fn walk_substep(
    world: &mut Collision,
    now: &mut Progress,
    wish: DVec3,
    motion: &Motion,
    report: &mut Report,
) -> Option<()> {
    let (shape, contacts) = (world.shape(), world.last_contacts());
    let ground = *contacts.all.first()?;
    let mut by = wish + shape.up * climb(ground.floor_normal(shape), wish, shape.up);
    let (mut velocity, mut pressed) = (now.velocity, ArrayVec::new());
    if contacts.all[1..].iter().any(|contact| contact.blocks(by, shape)) {
        (by, velocity) = solve_contacts(world, now, wish, &mut pressed)?;
    }

    let feet = correct_height(world, now.feet, now.feet + by, motion.snap)?;
    if !stands_on_flattest(world, feet) {
        return None;
    }
    let (shape, new_ground) = (world.shape(), world.last_contacts().all.first()?);
    if !ground.is_same_face(new_ground) {
        if !ground.can_step_to(shape, new_ground) {
            return None;
        }
        now.stepped += ground.step_height_to(shape, new_ground, feet - now.feet);
    }
    now.finish_substep(wish, feet, report);
    if !pressed.is_empty() {
        now.meet(world, velocity, &pressed, motion, report);
    }
    Some(())
}

/// What is left of the wish and of the velocity by the contacts that the capsule presses against.
/// Those are added to `pressed`.
#[inline(never)]
fn solve_contacts(
    world: &mut Collision,
    now: &Progress,
    wish: DVec3,
    pressed: &mut ArrayVec<Contact, MAX_SLIDES>,
) -> Option<(DVec3, DVec3)> {
    let ground = *world.last_contacts().all.first()?;
    let mut constraints =
        GroundConstraints::on(ground.floor_normal(world.shape()), world.shape().up);
    loop {
        let (by, shape) = (constraints.solve(wish), world.shape());
        // A nose is touched twice, once for each face that meets there.
        let is_in_the_way = |contact: &Contact| {
            contact.blocks(by, shape)
                && contact.point.distance_squared(ground.point) > SAME_EDGE * SAME_EDGE
        };
        let Some(&contact) = world.last_contacts().pick(is_in_the_way) else {
            return Some((by, constraints.clip(now.velocity)));
        };
        let is_ground = classify(world, now.feet, &contact, Some(&ground)).is_ground();
        if is_ground && contact.is_walkable(world.shape()) {
            constraints.add_floor(contact.normal);
        } else if is_ground
            || contact.normal.dot(wish) >= 0.0
            || contact.cos_slope < 0.0 && !ground.is_walkable(world.shape())
        {
            // The way on may be up over it, or down along it or under it.
            return None;
        } else {
            constraints.add_obstacle(contact.normal);
        }
        pressed.try_push(contact).ok()?;
    }
}

/// Moves `feet` straight up or down until the capsule rests on what is under it, and keeps its
/// skin from every surface.
#[inline(always)]
fn correct_height(
    world: &mut Collision,
    start: DVec3,
    mut feet: DVec3,
    snap: Snap,
) -> Option<DVec3> {
    for _ in 0..MAX_ROUNDS {
        // From further off, as on a very steep ramp, the capsule could have passed through something.
        if feet.distance_squared(start) > world.shape().radius * world.shape().radius {
            return None;
        }
        let contacts = world.contacts_unless_blocked(feet)?;
        let rise = if contacts.least_gap < TOO_CLOSE {
            contacts.rise?
        } else if contacts.all.first().is_some_and(|flattest| flattest.cos_slope > ANGLE_ROUNDING) {
            return Some(feet);
        } else if snap == Snap::ToGround {
            // The ground that it left can't be further off than the capsule has moved.
            rise_onto_nearest(world, feet, CONTACT_GAP + feet.distance(start))?
        } else {
            return None;
        };
        feet += world.shape().up * rise;
    }
    None
}

/// The rise, which is negative, onto the highest thing within `max_gap` that the capsule can rest on.
#[inline(never)]
fn rise_onto_nearest(world: &mut Collision, feet: DVec3, max_gap: f64) -> Option<f64> {
    let mut highest = None;
    world.for_each_contact_within(feet, max_gap, |shape, contact| {
        let rise = contact.rise_to_rest(shape);
        highest = if rise > highest { rise } else { highest };
        // To close a gap the capsule must sink at least as far, so what is further off can't be higher.
        highest.map_or(max_gap, |rise: f64| CONTACT_GAP - rise.min(0.0))
    });
    highest
}
