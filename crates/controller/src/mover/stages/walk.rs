//! Moving along the ground by sweeps. Each substep is the better of sliding and stepping up.

use arrayvec::ArrayVec;

use super::ground::{find_ground, find_ground_below};
use super::progress::Progress;
use super::slide::{Slide, count_substeps, slide};
use super::surface::classify;
use crate::glam::DVec3;
use crate::mover::collide::{Collision, Contact, ContactKind};
use crate::mover::solve::GroundConstraints;
use crate::mover::tolerance::{
    MAX_DRIFT, MAX_ROUNDS, MAX_SLIDES, NO_MOVE, SAME_EDGE, SKIN, SWEEP_TOLERANCE, WAY_DOWN,
};
use crate::{Motion, Report, Snap};

/// Where one way of making a substep would end. Nothing comes of it unless it is chosen.
struct Trial {
    feet: DVec3,
    /// What the obstacles leave of the velocity.
    velocity: DVec3,
    /// `None` if it has walked off the ground.
    ground: Option<Contact>,
    /// What it ran into.
    contacts: ArrayVec<Contact, MAX_SLIDES>,
}

/// Walks the rest of the move from `ground`, and returns the ground at its end. If the ground ends
/// first it returns `None`, and leaves the rest in `now`.
pub fn walk(
    world: &mut Collision,
    now: &mut Progress,
    mut ground: Contact,
    motion: &Motion,
    report: &mut Report,
) -> Option<Contact> {
    now.flatten(world.shape());
    let (substeps, wish) = count_substeps(now.remaining, world.shape().max_ground_substep);
    for _ in 0..substeps {
        let chosen = slide_or_step_up(world, now, &ground, wish, motion.snap);
        let moved = chosen.feet - now.feet;
        now.finish_substep(wish, chosen.feet, report);
        now.meet(world, chosen.velocity, &chosen.contacts, motion, report);
        let new_ground = chosen.ground?;
        now.stepped += ground.step_height_to(world.shape(), &new_ground, moved);
        ground = new_ground;
        // The remaining substeps would be blocked in the same way.
        if moved.length_squared() < NO_MOVE * NO_MOVE {
            break;
        }
    }
    Some(ground)
}

/// One substep of `wish` from `start`, where the capsule stands on `ground`.
///
/// It slides along the ground. If that meets a step, it also tries going up, across and down, and takes
/// whichever gets further.
fn slide_or_step_up(
    world: &mut Collision,
    start: &Progress,
    ground: &Contact,
    wish: DVec3,
    snap: Snap,
) -> Trial {
    let shape = *world.shape();
    let along_floor = GroundConstraints::on(ground.floor_normal(&shape), shape.up);
    let (mut slid, has_met_a_step) =
        slide_along_ground(world, start, ground, wish, start.feet, along_floor);

    // Hanging on a nose under something low, the only way on may be down around that nose.
    let is_leaving_a_nose = !ground.is_walkable(&shape) && ground.normal.dot(wish) > 0.0;
    if is_leaving_a_nose && slid.contacts.iter().any(|contact| contact.cos_slope < 0.0) {
        let way_down = GroundConstraints::down_from(ground.normal, shape.up);
        (slid, _) = slide_along_ground(world, start, ground, wish, start.feet, way_down);
    }

    if has_met_a_step && let Some(stepped) = step_up(world, start, ground, wish, slid.feet) {
        return stepped;
    }
    slid.ground = find_ground(world, slid.feet).support();
    if slid.ground.is_none()
        && snap == Snap::ToGround
        && let Some((feet, ground)) = snap_down(world, start, ground, wish, slid.feet)
    {
        (slid.feet, slid.ground) = (feet, Some(ground));
    }
    slid
}

/// Makes the horizontal part of a substep from `feet`, which may have been lifted. Returns a trial
/// whose ground is still to be found, and whether a step was among its obstacles.
fn slide_along_ground(
    world: &mut Collision,
    start: &Progress,
    ground: &Contact,
    wish: DVec3,
    feet: DVec3,
    mut constraints: GroundConstraints,
) -> (Trial, bool) {
    let shape = *world.shape();
    let (mut floor, mut has_met_a_step) = (*ground, false);
    let mut contacts = ArrayVec::new();
    // A lift that slid along a sloping ceiling has already made some of the move.
    let rest = wish - shape.horizontal(feet - start.feet);
    let mut slide = Slide::new(feet, rest);
    while let Some(contact) = slide.next_hit(world, |rest| constraints.solve(rest)) {
        contacts.push(contact);
        let is_ground = classify(world, slide.feet, &contact, Some(&floor)).is_ground();
        let falls_away = contact.kind == ContactKind::Solid
            && contact.normal.dot(wish) > 0.0
            && contact.cos_slope > WAY_DOWN;
        if is_ground && contact.is_walkable(&shape) {
            constraints.add_floor(contact.normal);
            floor = contact;
        } else if falls_away {
            // As an obstacle it would stop a walk down a slope that only gets steeper.
            constraints.add_way_down(contact.normal);
        } else {
            constraints.add_obstacle(contact.normal);
            has_met_a_step |= is_ground;
        }
    }
    let velocity = constraints.clip(start.velocity);
    (Trial { feet: slide.feet, velocity, ground: None, contacts }, has_met_a_step)
}

/// Up by the step height, across, and down onto the ground, if that gets further along `wish` than
/// the place `to_beat`.
fn step_up(
    world: &mut Collision,
    start: &Progress,
    ground: &Contact,
    wish: DVec3,
    mut to_beat: DVec3,
) -> Option<Trial> {
    let shape = *world.shape();
    // On a nose the feet hang below the contact, and the step height counts from the contact.
    let mut lift = shape.vertical(ground.point - start.feet) + shape.step_height + 2.0 * SKIN;
    let mut best = None;
    for _ in 0..MAX_ROUNDS {
        let raised = slide(world, start.feet, shape.up * lift);
        let (across, _) = slide_along_ground(
            world,
            start,
            ground,
            wish,
            raised,
            GroundConstraints::on(shape.up, shape.up),
        );
        let top_of_axis = shape.axis(start.feet).end();
        let has_hit_its_head =
            across.contacts.iter().any(|contact| shape.vertical(contact.point - top_of_axis) > 0.0);
        let is_better = |feet: DVec3| (feet - to_beat).dot(wish) > SWEEP_TOLERANCE * wish.length();
        if is_better(across.feet)
            && let Some((feet, ground)) = snap_down(world, start, ground, wish, across.feet)
            && is_better(feet)
        {
            to_beat = feet;
            best = Some(Trial { feet, ground: Some(ground), ..across });
        }
        if !has_hit_its_head {
            break;
        }
        // A low step in a low doorway needs less than the full lift.
        lift /= 2.0;
    }
    best
}

/// The place and the ground under `feet`, if the substep may end there.
fn snap_down(
    world: &mut Collision,
    start: &Progress,
    ground: &Contact,
    wish: DVec3,
    feet: DVec3,
) -> Option<(DVec3, Contact)> {
    let shape = *world.shape();
    let (_, over_ground) = ground.heights_of(&shape, feet);
    // The cap can hang as much as a radius below the edge that holds it.
    let depth = over_ground + shape.snap_distance + shape.radius;
    // Sliding off something steep on the way down must neither undo the substep nor add speed.
    let length = wish.length();
    let (lowered, new_ground) = find_ground_below(world, feet, depth, length * MAX_DRIFT)?;
    let keeps_its_pace = shape.horizontal(lowered - start.feet).length() <= length + SAME_EDGE;
    (keeps_its_pace && ground.can_step_to(&shape, &new_ground)).then_some((lowered, new_ground))
}
