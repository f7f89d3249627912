//! Keeping clear of other characters, and making way for them.
//!
//! Two things keep a pair apart. A plane between them, which neither may cross, shares out the gap, as
//! in a Voronoi diagram. And each adds its share of a correction to its own move: to open an overlap,
//! or to make way for one who shoves or is driven into it. That move is swept like any other, so walls
//! always win. Both work from what was published, so they agree without knowing who steps first.

use arrayvec::ArrayVec;
use octostep_shapes::internal::precise::Separation;
use octostep_spatial::ColliderId;
use octostep_spatial::internal::Presence;

use super::demands::{Demands, meet_demands, weigh_neighbors};
use super::progress::Progress;
use super::pushers::Pushes;
use super::slide::slide;
use crate::glam::DVec3;
use crate::mover::collide::{Collision, Neighbor};
use crate::mover::solve::gap_share;
use crate::mover::tolerance::{
    EDGE_CLEARANCE, LEANING, MAX_NEIGHBORS, MAX_SPEED, NEAR_GROUND, PARTING_SPEED, SKIN,
    SWEEP_TOLERANCE,
};
use crate::{Body, Event, Intent};

type Separations = ArrayVec<Separation, MAX_NEIGHBORS>;

/// Adds the character's share of the corrections to its move, puts a plane between it and each
/// neighbour, and updates its intent. A pusher that drives it into another crushes it.
#[inline(always)]
pub fn keep_apart(
    world: &mut Collision,
    body: &mut Body,
    now: &mut Progress,
    pushes: &Pushes,
    dt: f64,
    events: &mut Vec<Event>,
) {
    if world.has_characters() || body.collider.is_some() {
        heed_neighbors(world, body, now, pushes, dt, events);
    }
}

#[inline(never)]
fn heed_neighbors(
    world: &mut Collision,
    body: &mut Body,
    now: &mut Progress,
    pushes: &Pushes,
    dt: f64,
    events: &mut Vec<Event>,
) {
    let mass = world.settings().mass;
    let pushed = world.shape().horizontal(pushes.displacement) / world.tick_length();
    let pushed = if pushed.is_finite() && body.collider.is_some() { pushed } else { DVec3::ZERO };
    let wish = body.intent.wish;
    let pushed = pushed.clamp_length_max(MAX_SPEED.into());
    body.intent = Intent { forced: pushed.as_vec3(), ..Intent::default() };
    if let Some(mass) = mass {
        (body.intent.wish, body.intent.shove, body.intent.shove_mass) = (wish, wish, mass);
    }
    if world.surroundings().neighbors.is_empty() {
        return;
    }

    // Nobody sees a character that isn't published, so it can neither shove nor be counted on.
    let unseen = Presence { velocity: now.velocity.as_vec3(), ..Presence::default() };
    let own = (body.collider, world.own_presence().unwrap_or(unseen));
    let mut separations = Separations::new();
    find_separations(world, body.collider, now.feet, &mut separations);
    if lift_off_heads(world, body, now, &separations, dt) {
        find_separations(world, body.collider, now.feet, &mut separations);
    }
    let mut demands = Demands::default();
    weigh_neighbors(world, &own, &separations, dt, &mut demands, events);
    let forced = meet_demands(world, &demands, now, &mut body.intent, dt);
    let parting = demands.parting.clamp_length_max(PARTING_SPEED * dt);
    now.remaining += parting;
    if world.expect_move(now.remaining) {
        world.look_around(now.feet);
        find_separations(world, body.collider, now.feet, &mut separations);
    }
    add_bisectors(world, &own.1, &separations, now.feet, forced, parting);

    // A push takes a tick to pass down a queue, so only a deeper overlap than that is a crush.
    let deepest_passing = 3.0 * pushes.displacement.length() + NEAR_GROUND;
    let is_in_the_way = |at: &Separation| at.gap < -deepest_passing && at.normal.dot(pushed) < 0.0;
    body.crushed_by =
        body.crushed_by.or(pushes.mover.filter(|_| separations.iter().any(is_in_the_way)));
}

/// What is left of a `ride` on the head of `mount` if it may use only half of the gap to anyone
/// else. A rider is then scraped off by a third character, and not carried into it.
pub fn ride_clear_of_others(
    world: &mut Collision,
    mount: ColliderId,
    feet: DVec3,
    ride: DVec3,
) -> DVec3 {
    if world.expect_move(ride) {
        world.look_around(feet);
    }
    let (shape, mut share) = (world.shape(), 1.0);
    // A mount that rises must lift its rider, whatever is in the way.
    let yielding = ride - shape.up * shape.vertical(ride).max(0.0);
    for neighbor in world.surroundings().neighbors.iter().filter(|it| it.target.collider != mount) {
        let at = neighbor.separation(shape, feet);
        // One who rides ahead has yet to be carried on, so its last move counts as room.
        let retreat = -neighbor.presence.velocity.as_dvec3().dot(at.normal) * world.tick_length();
        let room = (at.gap - SKIN).max(0.0) / 2.0 + retreat.max(0.0);
        let (closing, is_on_top) = (-yielding.dot(at.normal), shape.is_walkable(-at.normal));
        if closing * share > room && !is_on_top {
            share = room / closing;
        }
    }
    ride - yielding * (1.0 - share)
}

/// It fills a list of the caller's, because returning one would copy its whole capacity.
fn find_separations(
    world: &Collision,
    own: Option<ColliderId>,
    feet: DVec3,
    all: &mut Separations,
) {
    let shape = world.shape();
    let separation = |neighbor: &Neighbor| {
        let mut at = neighbor.separation(shape, feet);
        if at.gap + shape.radius + neighbor.radius < SWEEP_TOLERANCE {
            at.normal = way_apart(own, neighbor.target.collider, shape.up);
        }
        at
    };
    all.clear();
    all.extend(world.surroundings().neighbors.iter().map(separation));
}

/// A horizontal direction for one of two characters in one place. Each id stands for a point on a
/// circle, so the directions of a whole heap agree with each other, and it opens out.
#[cold]
fn way_apart(own: Option<ColliderId>, other: ColliderId, up: DVec3) -> DVec3 {
    /// Radians. Its multiples spread evenly around a circle.
    const GOLDEN_ANGLE: f64 = 2.399_963_229_728_653;
    let (east, north) = up.any_orthonormal_pair();
    let point = |id: ColliderId| {
        let (sin, cos) = libm::sincos(GOLDEN_ANGLE * f64::from((id.0 ^ id.0 >> 33) as u32));
        east * cos + north * sin
    };
    let fallback = if own < Some(other) { -east } else { east };
    (own.map_or(DVec3::ZERO, point) - point(other)).normalize_or(fallback)
}

/// Raises a character out of any that have come up into it from below. Says whether it did.
///
/// A walk ignores the upward part of a move, so parting alone would leave it sunk in.
fn lift_off_heads(
    world: &mut Collision,
    body: &Body,
    now: &mut Progress,
    separations: &[Separation],
    dt: f64,
) -> bool {
    let shape = world.shape();
    let pairs = world.surroundings().neighbors.iter().zip(separations);
    // One who is wedged between two heads stands on a side that would be too steep by itself.
    let is_underfoot = |neighbor: &Neighbor, at: &Separation| {
        let is_ground = body.ground().is_some_and(|ground| ground.target == neighbor.target);
        shape.is_walkable(at.normal) || (is_ground && shape.vertical(at.normal) > LEANING)
    };
    let below = pairs.filter(|(neighbor, at)| at.gap < 0.0 && is_underfoot(neighbor, at));
    let rises = below.map(|(neighbor, at)| {
        let most = (PARTING_SPEED + shape.vertical(neighbor.drift).max(0.0)) * dt;
        ((SKIN - at.gap) / shape.vertical(at.normal)).min(most)
    });
    let Some(lift) = rises.reduce(f64::max).map(|rise| shape.up * rise) else { return false };
    let raised = slide(world, now.feet, lift);
    // As after a push, one in the air still aims for the same place, and so lands.
    if body.ground().is_none() {
        now.remaining -= raised - now.feet;
    }
    now.feet = raised;
    true
}

fn add_bisectors(
    world: &mut Collision,
    own: &Presence,
    separations: &[Separation],
    feet: DVec3,
    forced: DVec3,
    parting: DVec3,
) {
    let deepest = -separations.iter().map(|at| at.gap).fold(0.0, f64::min);
    // Deep in a heap, the planes would bar every way out.
    let heap_depth = world.shape().radius / 2.0;
    let is_deep = |at: &Separation| at.gap < -heap_depth;
    let is_in_a_heap = separations.iter().filter(|at| is_deep(at)).count() > 1;
    for (index, at) in separations.iter().enumerate() {
        if is_in_a_heap && is_deep(at) {
            continue;
        }
        let (free, other) = (at.gap - SKIN, &world.surroundings().neighbors[index].presence);
        let [ours, theirs] = [-own.velocity, other.velocity].map(|it| it.as_dvec3().dot(at.normal));
        let mut allowed = free * gap_share(ours, theirs, free, world.tick_length());
        // One who is driven may run a tick ahead of the next, who learns of it only then. Otherwise
        // a queue would take two ticks a head to get going, and crush its first.
        let driven = -forced.dot(at.normal);
        if driven > 0.0 {
            allowed = allowed.max(driven.min(free + 2.0 * driven));
        }
        // One who is hemmed in passes half of an overlap on, and so it spreads to where there is room.
        if deepest > 0.0 {
            allowed = allowed.max((-parting.dot(at.normal)).min(at.gap + deepest / 2.0));
        }
        world.add_bisector(feet, (SKIN + allowed).max(EDGE_CLEARANCE), *at, index);
    }
}
