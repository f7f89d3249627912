//! Getting out of overlaps, after a bad spawn, a teleport or a squeeze.

use std::f64::consts::TAU;

use octostep_spatial::ColliderId;

use crate::Event;
use crate::bisect::bisect;
use crate::glam::DVec3;
use crate::mover::collide::{Collision, QueryFilter};
use crate::mover::solve::ClipPlanes;
use crate::mover::tolerance::{
    BISECTIONS, GAP_ROUNDING, LEANING, MAX_PLANES, MIN_GAP, SEARCH_DIRECTIONS, SEARCH_RADII, SKIN,
};

/// Moves `feet` to the nearest place that has room for the capsule, or else the best that can be found.
///
/// `crusher` is what is known to be squeezing it, if anything, and becomes what is crushing it.
#[inline(always)]
pub fn depenetrate(
    world: &mut Collision,
    feet: &mut DVec3,
    crusher: &mut Option<ColliderId>,
    events: &mut Vec<Event>,
) {
    let (mut gap, squeezer) = (world.contacts_at(*feet).least_gap, crusher.take());
    if gap < MIN_GAP {
        (*feet, *crusher) = find_room(world, *feet, squeezer, events);
        world.look_around(*feet);
        gap = world.contacts_at(*feet).least_gap.max(0.0);
    }
    world.allow_gap(gap);
}

#[cold]
fn find_room(
    world: &mut Collision,
    feet: DVec3,
    crusher: Option<ColliderId>,
    events: &mut Vec<Event>,
) -> (DVec3, Option<ColliderId>) {
    // The way out may cross a surface.
    world.set_unburied(false);
    if let Some(free) = push_free(world, feet) {
        return (free, None);
    }
    // In a crush what is still wins, so that nothing that moves can press anyone out of the level.
    if let Some(feet) = push_out_of_still(world, feet).or_else(|| lean_with_frame(world, feet)) {
        let deepest = world.deepest_contact(feet, -GAP_ROUNDING);
        return (feet, deepest.map(|contact| contact.target.collider));
    }
    if let Some(press) = missed_press(world, feet)
        && let Some(feet) =
            world.only(QueryFilter::StillExcept(press), |world| push_out(world, feet, 0.0))
    {
        return (feet, Some(press));
    }
    // It may be caught between its carrier and what that moves through.
    if (!world.frame().is_still() || world.surroundings().vehicle.is_some())
        && let Some(feet) =
            world.only(world.surroundings().winner(), |world| push_out(world, feet, 0.0))
    {
        return (feet, world.frame().carrier);
    }
    // In a crush, a search for room could take the capsule out through a wall.
    if crusher.is_some() {
        return (feet, crusher);
    }
    // If the centre is inside a thin wall, the only way out is through a surface close to it.
    let radius = world.shape().radius;
    let exit = [0.0, radius].into_iter().find_map(|exempt| search(world, feet, exempt));
    if exit.is_none() {
        events.push(Event::Stuck);
    }
    (exit.unwrap_or(feet), None)
}

fn push_out_of_still(world: &mut Collision, feet: DVec3) -> Option<DVec3> {
    world.only(QueryFilter::Still, |world| push_out(world, feet, 0.0))
}

/// Tilts the capsule as its frame has tilted, if that frees it. A narrow slot in a ship that rolls
/// would otherwise close on an upright capsule, and press it out through the hull.
fn lean_with_frame(world: &mut Collision, feet: DVec3) -> Option<DVec3> {
    let upright = *world.shape();
    let up = (world.frame().turn? * upright.up).normalize();
    let shifted = feet + (upright.up - up) * upright.radius;
    world.set_shape(upright.with_up(up), shifted);
    let free = push_out_of_still(world, shifted);
    if free.is_none() {
        world.set_shape(upright, feet);
    }
    free
}

/// A press that closed and stopped in ticks that the character missed looks as still as the walls. It
/// is taken to be the deepest overlap, if that has moved since the last step.
fn missed_press(world: &mut Collision, feet: DVec3) -> Option<ColliderId> {
    let frame = *world.frame();
    let is_late = frame.is_first_in_tick && frame.last_step.saturating_add(1) < world.tick();
    let deepest = world.deepest_contact(feet, -GAP_ROUNDING).filter(|_| is_late)?.target.collider;
    world.platform(deepest)?.has_moved_since(frame.last_step).then_some(deepest)
}

/// Pushes out to the skin, or else to a touch: a slot may have room for the capsule but not for its skin.
pub fn push_free(world: &mut Collision, feet: DVec3) -> Option<DVec3> {
    [SKIN, 0.0].into_iter().find_map(|gap| push_out(world, feet, gap))
}

/// Pushes out of the deepest overlap, again and again, until everything is `gap` away. No push goes
/// back into a surface that an earlier one left. `None` if they leave no way out.
pub fn push_out(world: &mut Collision, start: DVec3, gap: f64) -> Option<DVec3> {
    let shape = *world.shape();
    let mut feet = start;
    let mut left_behind = ClipPlanes::new();
    for _ in 0..MAX_PLANES {
        let Some(contact) = world.deepest_contact(feet, gap - GAP_ROUNDING) else {
            return Some(feet);
        };
        let (normal, depth) = (contact.normal, gap - contact.gap);
        // Straight up off a floor if possible, so that nobody is shifted down a slope.
        let ways = [shape.is_walkable(normal).then_some(shape.up), Some(normal)];
        let mut ways = ways.into_iter().flatten().map(|way| left_behind.clip(way));
        let way = ways.find(|way| way.dot(normal) > LEANING * LEANING)?;
        let push = way * (depth / way.dot(normal));
        // Between nearly opposite surfaces, a shallow overlap would shoot the capsule far away.
        let is_in_proportion = push.length() < depth / LEANING;
        if !is_in_proportion || world.center_crosses(feet, feet + push, 0.0) {
            return None;
        }
        left_behind.add(normal);
        feet += push;
    }
    None
}

/// The nearest free place beside or above, tried ring by ring. On the way there the centre crosses
/// no surface, other than still ones that start within `exempt_within` of it.
fn search(world: &mut Collision, feet: DVec3, exempt_within: f64) -> Option<DVec3> {
    let (up, radius) = (world.shape().up, world.shape().radius);
    let ways = compass(up).flat_map(|way| [way, (way + up).normalize()]).chain([up]);
    let mut exit_along = |way: DVec3, reach: f64| {
        let mut is_free = |distance: f64| {
            let place = feet + way * distance;
            !world.overlaps_around(feet, place) && !world.center_crosses(feet, place, exempt_within)
        };
        is_free(reach).then(|| feet + way * bisect(reach, 0.0, BISECTIONS, is_free))
    };
    (1..=SEARCH_RADII).find_map(|ring| {
        let exits = ways.clone().filter_map(|way| exit_along(way, radius * f64::from(ring)));
        exits.min_by(|a, b| a.distance_squared(feet).total_cmp(&b.distance_squared(feet)))
    })
}

/// Horizontal unit vectors, evenly spaced.
pub fn compass(up: DVec3) -> impl Iterator<Item = DVec3> + Clone {
    let (east, north) = up.any_orthonormal_pair();
    (0..SEARCH_DIRECTIONS).map(move |index| {
        let (sin, cos) = libm::sincos(TAU * f64::from(index) / f64::from(SEARCH_DIRECTIONS));
        east * cos + north * sin
    })
}
