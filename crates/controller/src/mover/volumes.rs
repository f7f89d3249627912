//! Entering and leaving volumes, anywhere along a step's path.

use std::cmp::Ordering;

use octostep_shapes::internal::precise::{Mobile, Sweep, Transform};
use octostep_spatial::internal::{
    FilterInternals, PlacedInternals, RegionInternals, SceneInternals,
};
use octostep_spatial::{ColliderId, Placed, Region, StartOverlap};

use super::Trip;
use super::span::Span;
use crate::Event;
use crate::glam::DVec3;

/// An entry or exit, by the leg of the path and the distance along that.
#[derive(Clone, Copy, Debug)]
pub struct Crossing {
    when: (usize, f64),
    volume: ColliderId,
    kind: Way,
}

#[derive(Clone, Copy, Debug, PartialEq, PartialOrd)]
enum Way {
    In,
    Out,
}

impl Trip<'_> {
    /// Reports what the path entered and left, in that order and then by id, and updates `inside`.
    #[inline]
    pub(super) fn cross_volumes(
        &mut self,
        inside: &mut Vec<ColliderId>,
        crossings: &mut Vec<Crossing>,
    ) {
        if inside.is_empty() && !self.scene.has_changing() {
            return;
        }
        let points = self.report.path.iter();
        let span =
            points.fold(Span::default(), |span, &point| span.union(Span::between(point, point)));
        if inside.is_empty() && !self.near.has_volumes && self.looked_at.contains(&span) {
            return;
        }
        crossings.clear();
        let bounds = self.figure.bounds(span.min, span.max);
        let before = inside.len();
        let filter = self.prepared.filter();
        self.scene.for_each_changing(bounds, |placed| {
            if let Some(region) = placed.collider().region()
                && filter.admits_collider(placed)
                && filter.admits_surface(&placed.target(None))
                && self.cross(placed, region, inside[..before].contains(&placed.id()), crossings)
            {
                inside.push(placed.id());
            }
        });
        for &volume in &inside[..before] {
            if !inside[before..].contains(&volume)
                && crossings.iter().all(|crossing| crossing.volume != volume)
            {
                crossings.push(Crossing { when: (0, 0.0), volume, kind: Way::Out });
            }
        }
        inside.drain(..before);
        inside.sort_unstable();
        let rank = |crossing: &Crossing| (crossing.when, crossing.volume, crossing.kind);
        crossings.sort_unstable_by(|a, b| rank(a).partial_cmp(&rank(b)).unwrap_or(Ordering::Equal));
        self.report.events.extend(crossings.iter().map(|crossing| match crossing.kind {
            Way::In => Event::Entered(crossing.volume),
            Way::Out => Event::Exited(crossing.volume),
        }));
    }

    /// Follows the path in the volume's own space, and says whether it ends inside.
    fn cross(
        &self,
        placed: &Placed,
        region: &Region,
        mut is_inside: bool,
        crossings: &mut Vec<Crossing>,
    ) -> bool {
        let volume = placed.id();
        let to_local = placed.transform().inverse();
        let capsule =
            |feet| Mobile::Rounded { axis: self.figure.axis(feet), radius: self.figure.radius };
        let path = &self.report.path;
        let Some(&start) = path.first() else { return is_inside };
        // A volume that moved this tick has swept over the start, as if the capsule had moved back.
        let earlier =
            if self.is_new_tick { placed.pose_before(self.scene.tick()) } else { placed.pose() };
        let mut from = capsule(start).transformed(&Transform::from(&earlier).inverse());
        let corners = if path.len() > 1 { &path[1..] } else { path };
        let ends = [from]
            .into_iter()
            .chain(corners.iter().map(|&feet| capsule(feet).transformed(&to_local)));
        for (leg, to) in ends.enumerate() {
            let motion: DVec3 = to.envelope().0.start - from.envelope().0.start;
            let entry =
                |mobile, motion| region.entry(&Sweep::new(mobile, motion, StartOverlap::Hit));
            let ends_inside = region.touches(&to);
            let mut cross =
                |distance, kind| crossings.push(Crossing { when: (leg, distance), volume, kind });
            let mut entered_at = 0.0;
            if !is_inside && let Some(distance) = entry(from, motion).or(ends_inside.then_some(0.0))
            {
                cross(distance, Way::In);
                (is_inside, entered_at) = (true, distance);
            }
            if is_inside && !ends_inside {
                let distance = entry(to, -motion).map_or(0.0, |back| motion.length() - back);
                cross(distance.max(entered_at), Way::Out);
            }
            (from, is_inside) = (to, ends_inside);
        }
        is_inside
    }
}
