//! The first try at a move. Nearly all are routine: across a floor, along a wall, over a crest, around
//! the nose of a stair, or through open air.
//!
//! On the ground that takes no sweep. Each substep is solved once against what the capsule already
//! touches. The contacts at its end then show whether it is free there, how far to correct the
//! height, and what the new ground is. Checking only the end is enough, because a substep is short:
//! see [`CharacterShape::max_ground_substep`]. With its rise it is never longer than a radius, so no
//! surface can come between its two ends.
//!
//! This is how a stair is climbed while its nose is under the lower cap. A riser that is higher than
//! that, or a steep nose that the capsule is already pressing against, is left to `walk::step_up`.

use arrayvec::ArrayVec;

use super::ground::stands_on_flattest;
use super::progress::Progress;
use super::slide::count_substeps;
use super::surface::{classify, is_floor_face};
use crate::glam::DVec3;
use crate::mover::collide::{Collision, Contact};
use crate::mover::shape::CharacterShape;
use crate::mover::solve::{GroundConstraints, climb};
use crate::mover::tolerance::{
    AIR_SUBSTEP, ANGLE_ROUNDING, CONTACT_GAP, GAP_ROUNDING, MAX_ROUNDS, MAX_SLIDES, SAME_EDGE, SKIN,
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
            *ground = world.ground(world.last_contacts().all.first()?);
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
        let contacts = world.contacts_at(feet);
        let rise = if contacts.least_gap < SKIN - GAP_ROUNDING {
            rise_out_of_overlap(world)?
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

/// The rise that clears all the last contacts, if the capsule can rest on each that is too close.
#[inline(never)]
fn rise_out_of_overlap(world: &Collision) -> Option<f64> {
    let contacts = world.last_contacts().all.iter();
    let mut too_close = contacts.filter(|contact| contact.gap < SKIN - GAP_ROUNDING);
    too_close
        .try_fold(0.0, |most, contact| Some(rise_to_rest_on(world.shape(), contact)?.max(most)))
}

/// The rise, which is negative, onto the highest thing within `max_gap` that the capsule can rest on.
#[inline(never)]
fn rise_onto_nearest(world: &mut Collision, feet: DVec3, max_gap: f64) -> Option<f64> {
    let mut highest = None;
    world.for_each_contact_within(feet, max_gap, |shape, contact| {
        let rise = rise_to_rest_on(shape, contact);
        highest = if rise > highest { rise } else { highest };
    });
    highest
}

/// How far the capsule must rise, or sink if negative, to rest on a contact with the skin between.
/// `None` for a face beyond the slope limit, and for anything that isn't under the lower cap.
#[inline]
fn rise_to_rest_on(shape: &CharacterShape, contact: &Contact) -> Option<f64> {
    let cos = contact.cos_slope;
    if contact.is_on_face {
        return is_floor_face(shape, contact).then(|| (SKIN - contact.gap) / cos);
    }
    // On an edge the cap rolls about the contact point, so its centre must be on a circle about that.
    let (distance, resting) = (shape.radius + contact.gap, shape.radius + SKIN);
    let height_squared = resting * resting - distance * distance * (1.0 - cos * cos);
    (cos > ANGLE_ROUNDING && height_squared > 0.0).then(|| height_squared.sqrt() - distance * cos)
}
