//! Getting out of overlaps, after a bad spawn, a teleport or a squeeze.

use std::f64::consts::TAU;

use octostep_shapes::internal::precise::{Convex, Mobile, Segment, Sweep};
use octostep_spatial::StartOverlap;

use super::Trip;
use super::cone::Cone;
use super::part::{Form, Heed, History, Part};
use super::tolerance::{
    LEANING, MAX_PUSHES, OVERLAP, SAME_EDGE, SEARCH_DIRECTIONS, SEARCH_HALVINGS, SEARCH_RADII,
    SKIN, WITNESS,
};
use crate::Event;
use crate::bisect::bisect;
use crate::glam::DVec3;

/// Which triangles the capsule's centre may pass on its way out.
#[derive(Clone, Copy, PartialEq)]
enum Passing {
    None,
    /// Those within a radius of it: it is inside a thin wall, and one of them is the way out.
    Enclosing,
}

impl Trip<'_> {
    /// The nearest place with room for the capsule, or else the best that can be done.
    #[cold]
    pub(super) fn recover(&mut self, feet: DVec3) -> DVec3 {
        if let Some(free) =
            self.push_out(feet, SKIN, Heed::All).or_else(|| self.push_out(feet, 0.0, Heed::All))
        {
            return free;
        }
        let still = self.push_out(feet, 0.0, Heed::NeverMoved);
        if let Some(feet) = still
            && let Some((_, pusher)) = self.deepest(feet, -OVERLAP, Heed::All)
        {
            self.report.events.push(Event::Crushed { pusher: pusher.target.collider });
            return feet;
        }
        let found = still.or_else(|| self.search(feet, Passing::None));
        found.or_else(|| self.search(feet, Passing::Enclosing)).unwrap_or_else(|| {
            self.report.events.push(Event::Stuck);
            feet
        })
    }

    /// Pushes out of the deepest part, again and again, never back into one that it has left.
    fn push_out(&mut self, start: DVec3, gap: f64, heed: Heed) -> Option<DVec3> {
        let figure = self.figure;
        let mut feet = start;
        let mut left = Cone::<MAX_PUSHES>::open();
        for _ in 0..MAX_PUSHES {
            let Some((depth, part)) = self.deepest(feet, gap - OVERLAP, heed) else {
                return Some(feet);
            };
            let at = part.separation(figure, feet);
            // A pierced axis has no nearest point, and the shortest way out may be through the floor.
            let pierced = part.face_bound(figure, feet).filter(|_| depth < WITNESS - figure.radius);
            let (normal, now) =
                pierced.map_or((at.normal, at.gap), |face| (face.normal, face.gap(feet)));
            // Straight up off a floor, so that nobody is shifted down a slope.
            let ways = [figure.is_walkable(normal).then_some(figure.up), Some(normal)];
            let mut ways = ways.into_iter().flatten().map(|way| left.project(way));
            let way = ways.find(|way| way.dot(normal) > LEANING * LEANING)?;
            let push = way * ((gap - now) / way.dot(normal));
            let is_in_proportion = push.length() < (gap - now) / LEANING;
            if !is_in_proportion || self.passes_through(feet, feet + push, Passing::None, heed) {
                return None;
            }
            left.add(normal);
            feet += push;
        }
        None
    }

    /// The part with the least gap, if that is under `level`.
    pub(super) fn deepest(&mut self, feet: DVec3, level: f64, heed: Heed) -> Option<(f64, Part)> {
        self.cover(feet, feet);
        let figure = self.figure;
        let mut deepest = None::<(f64, Part)>;
        self.near.scan(
            heed,
            |bound| bound.gap(feet) < level + SAME_EDGE,
            |part, _| {
                let gap = part.separation(figure, feet).gap;
                if gap < level
                    && deepest.is_none_or(|(most, other)| (gap, part.target) < (most, other.target))
                {
                    deepest = Some((gap, *part));
                }
            },
        );
        deepest
    }

    /// The nearest free place beside or above, ring by ring.
    fn search(&mut self, feet: DVec3, passing: Passing) -> Option<DVec3> {
        let figure = self.figure;
        let (east, north) = figure.up.any_orthonormal_pair();
        let level = (0..SEARCH_DIRECTIONS).map(|index| {
            let (sin, cos) = libm::sincos(TAU * f64::from(index) / f64::from(SEARCH_DIRECTIONS));
            east * cos + north * sin
        });
        let ways = level.flat_map(|way| [way, (way + figure.up).normalize()]).chain([figure.up]);
        (1..=SEARCH_RADII).find_map(|ring| {
            let reach = figure.radius * f64::from(ring);
            let exits = ways.clone().filter_map(|way| self.exit_along(feet, way, reach, passing));
            exits.min_by(|a, b| a.distance_squared(feet).total_cmp(&b.distance_squared(feet)))
        })
    }

    fn exit_along(
        &mut self,
        feet: DVec3,
        way: DVec3,
        reach: f64,
        passing: Passing,
    ) -> Option<DVec3> {
        let mut is_free = |distance: f64| {
            let place = feet + way * distance;
            self.deepest(place, -OVERLAP, Heed::All).is_none()
                && !self.passes_through(feet, place, passing, Heed::All)
        };
        is_free(reach).then(|| feet + way * bisect(reach, 0.0, SEARCH_HALVINGS, is_free))
    }

    /// Whether the capsule's centre would pass through a surface that it mustn't.
    fn passes_through(&mut self, from: DVec3, to: DVec3, passing: Passing, heed: Heed) -> bool {
        self.cover(from, to);
        let origin = self.figure.center(from);
        let radius = self.figure.radius;
        // Not a ray, which could slip through the crack at a T-junction.
        let point = Segment::between(origin, origin);
        let bead = Mobile::Rounded { axis: point, radius: SKIN };
        let sweep = Sweep::new(bead, to - from, StartOverlap::IgnoreIfLeaving);
        let mut passes = false;
        self.near.scan(
            heed,
            |_| true,
            |part, _| {
                let Form::Solid(convex) = &part.form else { return };
                let may_pass = match passing {
                    Passing::Enclosing if part.history == History::NeverMoved => radius,
                    _ => WITNESS,
                };
                let is_at = |solid: &Convex| solid.separation(&point).gap < may_pass;
                passes = passes || sweep.hit(convex, sweep.length).is_some() && !is_at(convex);
            },
        );
        passes
    }
}
