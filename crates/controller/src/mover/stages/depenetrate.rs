//! Getting out of overlaps, after a bad spawn, a teleport or a squeeze.

use std::f64::consts::TAU;

use crate::Event;
use crate::bisect::bisect;
use crate::glam::DVec3;
use crate::mover::collide::{Collision, QueryFilter};
use crate::mover::solve::ClipPlanes;
use crate::mover::tolerance::{
    BISECTIONS, GAP_ROUNDING, LEANING, MAX_PLANES, MIN_GAP, SEARCH_DIRECTIONS, SEARCH_RADII, SKIN,
};

/// The nearest place to `feet` that has room for the capsule, or else the best that can be done.
#[inline(always)]
pub fn depenetrate(world: &mut Collision, feet: DVec3, events: &mut Vec<Event>) -> DVec3 {
    let gap = world.contacts_at(feet).least_gap;
    if gap >= MIN_GAP {
        world.allow_gap(gap);
        return feet;
    }
    let freed = find_room(world, feet, events);
    let gap = world.contacts_at(freed).least_gap.max(0.0);
    world.allow_gap(gap);
    freed
}

#[cold]
fn find_room(world: &mut Collision, feet: DVec3, events: &mut Vec<Event>) -> DVec3 {
    // A slot may have room for the capsule but not for its skin.
    if let Some(free) =
        [SKIN, 0.0].into_iter().find_map(|gap| push_out(world, feet, gap, QueryFilter::All))
    {
        return free;
    }
    // In a crush the static world wins, so that nothing that moves can press anyone out of the level.
    if let Some(feet) = push_out(world, feet, 0.0, QueryFilter::Static) {
        let pusher = world.deepest_contact(feet, -GAP_ROUNDING, QueryFilter::All);
        events.extend(pusher.map(|contact| Event::Crushed { pusher: contact.target.collider }));
        return feet;
    }
    // If the centre is inside a thin wall, the only way out is through a surface close to it.
    let radius = world.shape().radius;
    [0.0, radius]
        .into_iter()
        .find_map(|exempt_within| search(world, feet, exempt_within))
        .unwrap_or_else(|| {
            events.push(Event::Stuck);
            feet
        })
}

/// Pushes out of the deepest overlap, again and again, until everything is `gap` away. No push goes
/// back into a surface that an earlier one left. `None` if they leave no way out.
pub fn push_out(
    world: &mut Collision,
    start: DVec3,
    gap: f64,
    filter: QueryFilter,
) -> Option<DVec3> {
    let shape = *world.shape();
    let mut feet = start;
    let mut left_behind = ClipPlanes::new();
    for _ in 0..MAX_PLANES {
        let Some(contact) = world.deepest_contact(feet, gap - GAP_ROUNDING, filter) else {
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
        if !is_in_proportion || world.center_crosses(feet, feet + push, 0.0, filter) {
            return None;
        }
        left_behind.add(normal);
        feet += push;
    }
    None
}

/// The nearest free place beside or above, tried ring by ring. On the way there the centre crosses
/// no surface, other than static ones that start within `exempt_within` of it.
fn search(world: &mut Collision, feet: DVec3, exempt_within: f64) -> Option<DVec3> {
    let (up, radius) = (world.shape().up, world.shape().radius);
    let (east, north) = up.any_orthonormal_pair();
    let compass = (0..SEARCH_DIRECTIONS).map(|index| {
        let (sin, cos) = libm::sincos(TAU * f64::from(index) / f64::from(SEARCH_DIRECTIONS));
        east * cos + north * sin
    });
    let ways = compass.flat_map(|way| [way, (way + up).normalize()]).chain([up]);
    let mut exit_along = |way: DVec3, reach: f64| {
        let mut is_free = |distance: f64| {
            let place = feet + way * distance;
            world.deepest_contact(place, -GAP_ROUNDING, QueryFilter::All).is_none()
                && !world.center_crosses(feet, place, exempt_within, QueryFilter::All)
        };
        is_free(reach).then(|| feet + way * bisect(reach, 0.0, BISECTIONS, is_free))
    };
    (1..=SEARCH_RADII).find_map(|ring| {
        let exits = ways.clone().filter_map(|way| exit_along(way, radius * f64::from(ring)));
        exits.min_by(|a, b| a.distance_squared(feet).total_cmp(&b.distance_squared(feet)))
    })
}
