//! Entering and leaving volumes, anywhere along a step's path.

use std::cmp::Ordering;

use octostep_shapes::internal::precise::{DAabb, QueryShape, Sweep, Transform};
use octostep_spatial::internal::RegionInternals;
use octostep_spatial::{ColliderId, Region, StartOverlap};

use crate::glam::DVec3;
use crate::mover::collide::{Collision, Platform};
use crate::{Body, Event};

/// An entry into a volume or an exit from it.
#[derive(Clone, Copy, Debug)]
pub struct Crossing {
    /// The segment of the path, and the distance along that.
    when: (usize, f64),
    volume: ColliderId,
    event: Event,
}

/// Adds an event for each volume that `path` enters or leaves, in that order and then by id, and
/// updates the volumes that `body` touches. `crossings` is only a buffer.
///
/// The volumes' own moves are swept too, in the character's first move of a tick.
#[inline(always)]
pub fn cross_volumes(
    world: &Collision,
    path: &[DVec3],
    body: &mut Body,
    crossings: &mut Vec<Crossing>,
    events: &mut Vec<Event>,
) {
    if !body.volumes.is_empty() || !world.is_known_clear_of_volumes(path) {
        report_crossings(world, path, body, crossings, events);
    }
}

#[inline(never)]
fn report_crossings(
    world: &Collision,
    path: &[DVec3],
    body: &mut Body,
    crossings: &mut Vec<Crossing>,
    events: &mut Vec<Event>,
) {
    crossings.clear();
    let (inside, frame) = (&mut body.volumes, world.frame());
    let around_path =
        path.iter().fold(DAabb::EMPTY, |all, &feet| all.union(DAabb::between(feet, feet)));
    // The list is the game's to write, so it may be out of order.
    if !inside.is_sorted() {
        inside.sort_unstable();
    }
    // The new list is built behind the old one.
    let old = inside.len();
    world.for_each_volume(&around_path, |volume, region| {
        // One that moves is taken to have gone along with the frame in any ticks that were missed.
        let start = if frame.is_first_in_tick && volume.has_moved_since(frame.last_step) {
            let mut start = Transform::from(&volume.previous_pose());
            start.translation -= frame.missed;
            start
        } else {
            Transform::from(&volume.pose())
        };
        let was_inside = inside[..old].binary_search(&volume.id()).is_ok();
        if follow_path(world, path, (volume, region), &start, was_inside, crossings) {
            inside.push(volume.id());
        }
    });
    if old == 0 && crossings.is_empty() {
        return;
    }
    let (before, after) = inside.split_at_mut(old);
    after.sort_unstable();
    add_unvisited_exits(before, after, crossings);
    // After a teleport all happens at once, and leaving the old place must come first.
    let rank = |&Crossing { when, volume, event }: &Crossing| {
        let is_exit = event == Event::Exited(volume);
        (when, !(is_exit && before.binary_search(&volume).is_ok()), volume, is_exit)
    };
    crossings.sort_unstable_by(|a, b| rank(a).partial_cmp(&rank(b)).unwrap_or(Ordering::Equal));
    events.extend(crossings.iter().map(|crossing| crossing.event));
    inside.drain(..old);
}

/// Adds an exit from each volume that is gone, or that a teleport left far behind. Both lists are sorted.
fn add_unvisited_exits(before: &[ColliderId], after: &[ColliderId], crossings: &mut Vec<Crossing>) {
    crossings.sort_unstable_by_key(|crossing| crossing.volume);
    let visited = crossings.len();
    for &volume in before.iter().filter(|volume| after.binary_search(volume).is_err()) {
        if crossings[..visited].binary_search_by_key(&volume, |it| it.volume).is_err() {
            crossings.push(Crossing { when: (0, 0.0), volume, event: Event::Exited(volume) });
        }
    }
}

/// Sweeps along the path in the volume's own space, and says whether it ends inside.
///
/// The first place is taken against the volume's `start` transform. So a volume that moved over the
/// capsule is found as if the capsule had moved the other way.
fn follow_path(
    world: &Collision,
    path: &[DVec3],
    (volume, region): (Platform, &Region),
    start: &Transform,
    mut is_inside: bool,
    crossings: &mut Vec<Crossing>,
) -> bool {
    let Some(&first) = path.first() else { return is_inside };
    let (shape, id) = (world.shape(), volume.id());
    let capsule = |feet| QueryShape::Capsule { axis: shape.axis(feet), radius: shape.radius };
    let to_local = Transform::from(&volume.pose()).inverse();
    let mut from = capsule(first).transformed(&start.inverse());
    let corners = if path.len() > 1 { &path[1..] } else { path };
    let ends = corners.iter().map(|&feet| capsule(feet).transformed(&to_local));
    for (segment, to) in [from].into_iter().chain(ends).enumerate() {
        let motion = to.bounding_capsule().0.start - from.bounding_capsule().0.start;
        let entry = |capsule, motion| region.entry(&Sweep::new(capsule, motion, StartOverlap::Hit));
        let ends_inside = region.touches(&to);
        let mut entered_at = 0.0;
        if !is_inside && let Some(distance) = entry(from, motion).or(ends_inside.then_some(0.0)) {
            crossings.push(Crossing {
                when: (segment, distance),
                volume: id,
                event: Event::Entered(id),
            });
            (is_inside, entered_at) = (true, distance);
        }
        if is_inside && !ends_inside {
            // The exit is where the same sweep, made backward, enters.
            let distance = entry(to, -motion).map_or(0.0, |back| motion.length() - back);
            let when = (segment, distance.max(entered_at));
            crossings.push(Crossing { when, volume: id, event: Event::Exited(id) });
        }
        (from, is_inside) = (to, ends_inside);
    }
    is_inside
}
