//! Getting out of the inside of a solid, such as ground that has been raised over the character.

use octostep_spatial::internal::PlacedInternals;

use super::depenetrate::{compass, push_free};
use crate::glam::DVec3;
use crate::mover::collide::{Burial, Collision};
use crate::mover::tolerance::{ANY_DEPTH, MAX_EXITS, MIN_GAP, SKIN};
use crate::{Body, Event};

/// Moves `feet` out of whatever they are buried in: on top of it, or out of the side of something tall.
#[inline(always)]
pub fn unbury(world: &mut Collision, body: &Body, feet: &mut DVec3, events: &mut Vec<Event>) {
    let is_known = world.is_known_unburied(body, *feet);
    // In a crush, the way out of a solid could be through a wall.
    let is_clear =
        body.crushed_by.is_none() && (is_known || test_and_leave(world, body, feet, events));
    world.set_unburied(is_clear);
}

/// Returns whether the capsule was inside nothing at all. A pusher counts for that, because it is going
/// to bury the character if it stops.
#[inline(never)]
fn test_and_leave(
    world: &mut Collision,
    body: &Body,
    feet: &mut DVec3,
    events: &mut Vec<Event>,
) -> bool {
    if world.burial(body).depth(*feet).is_none() {
        return true;
    }
    if depth(world, body, *feet).is_some() {
        match way_out(world, body, *feet) {
            Some(free) => *feet = free,
            // If it overlaps a surface, depenetration has yet to try.
            None if world.contacts_at(*feet).least_gap >= MIN_GAP => events.push(Event::Stuck),
            None => {}
        }
        world.look_around(*feet);
    }
    false
}

/// How deep the lower cap is in solids that are still in the character's frame. Pushers crush instead.
fn depth(world: &Collision, body: &Body, feet: DVec3) -> Option<f64> {
    Burial { admits: &|placed| !world.is_pusher(placed), ..world.burial(body) }.depth(feet)
}

/// The top, if that is within the character's height. Otherwise the nearer of the top and the sides.
#[cold]
fn way_out(world: &mut Collision, body: &Body, feet: DVec3) -> Option<DVec3> {
    let shape = *world.shape();
    let top = rise(world, body, feet);
    let mut nearest = top.map_or(f64::INFINITY, |top| top.distance(feet));
    if nearest <= shape.height() {
        return top;
    }
    let mut best = top;
    for way in compass(shape.up) {
        if let Some(side) =
            side(world, body, feet, way, nearest).filter(|side| side.distance(feet) < nearest)
        {
            (best, nearest) = (Some(side), side.distance(feet));
        }
    }
    best
}

/// The first place straight above that has room.
fn rise(world: &mut Collision, body: &Body, mut feet: DVec3) -> Option<DVec3> {
    let shape = *world.shape();
    let mut cramped = 0.0;
    for _ in 0..MAX_EXITS {
        if let Some(depth) = depth(world, body, feet) {
            (feet, cramped) = (shape.cap(feet) + shape.up * (depth + SKIN), 0.0);
        } else if let Some(free) = room_near(world, body, feet) {
            return Some(free);
        } else if cramped < shape.height() {
            // A gap too low to stand in. The way leads on into its ceiling.
            (feet, cramped) = (feet + shape.up * shape.radius, cramped + shape.radius);
        } else {
            break;
        }
    }
    None
}

/// The first place along `way`, and `within` a distance, that has room and ground. Without the ground,
/// a chunk that was raised would drop the character off its edge.
fn side(world: &mut Collision, body: &Body, feet: DVec3, way: DVec3, within: f64) -> Option<DVec3> {
    let (shape, mut distance) = (*world.shape(), 0.0);
    let cap = shape.cap(feet);
    for _ in 0..MAX_EXITS {
        match world.burial(body).exit(cap + way * distance, way, 0.0) {
            Some(further) if distance < within => distance += further + SKIN,
            _ => break,
        }
    }
    let free = (distance > 0.0)
        .then(|| room_near(world, body, feet + way * (distance + shape.radius)))??;
    let drop = if body.ground().is_some() { shape.radius + shape.step_reach() } else { ANY_DEPTH };
    let burial = world.burial(body);
    let is_behind_a_wall = burial.meets_solid(feet, free - feet, |solid| solid.inside().is_none());
    (!is_behind_a_wall && burial.meets_solid(free, -shape.up * drop, |_| true)).then_some(free)
}

fn room_near(world: &mut Collision, body: &Body, feet: DVec3) -> Option<DVec3> {
    let free = push_free(world, feet)?;
    depth(world, body, free).is_none().then_some(free)
}
