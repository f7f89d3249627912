//! How far a straight move gets, and what a ray meets.

use octostep_shapes::precise::{Impact, Line, Separation};

use super::Trip;
use super::figure::Figure;
use super::part::{Bound, Form, Heed, Part, Touch};
use super::tolerance::{ALONG, MAX_ADVANCES, SKIN, WITNESS};
use crate::glam::DVec3;

/// Where a move meets a part.
#[derive(Clone, Copy, Debug)]
pub struct Block {
    /// The share of the move that is free.
    pub fraction: f64,
    pub touch: Touch,
}

impl Trip<'_> {
    /// The first part whose skin the move would enter, or go deeper into.
    #[inline]
    pub(super) fn sweep(&mut self, from: DVec3, by: DVec3, heed: Heed) -> Option<Block> {
        const CLEAR: f64 = SKIN - WITNESS / 2.0;
        let (figure, glance, to) = (self.figure, self.glance, from + by);
        self.cover(from, to);
        let mut first: Option<Block> = None;
        let may_block = |bound: &Bound| bound.least_gap(from, to) < CLEAR;
        self.near.scan(heed, may_block, |part, bound| {
            if part.face_bound(&figure, from).is_none_or(|face| may_block(&face))
                && let Some(block) =
                    (Approach { figure: &figure, part, from, by, glance }).block(bound)
                && first.is_none_or(|first| block.rank() < first.rank())
            {
                first = Some(block);
            }
        });
        first
    }

    /// The first solid that a short ray from inside or beside the capsule at `feet` meets.
    pub(super) fn probe(&mut self, feet: DVec3, line: &Line) -> Option<Impact> {
        let (figure, end) = (self.figure, line.origin + line.direction * line.length);
        let feet_reaching = |point: DVec3| {
            let offset = point - figure.axis(feet).nearest_to(point);
            feet + offset - offset.clamp(DVec3::splat(-figure.radius), DVec3::splat(figure.radius))
        };
        let (a, b) = (feet_reaching(line.origin), feet_reaching(end));
        self.cover(a.min(b).min(feet), a.max(b).max(feet));
        let may_meet = |bound: &Bound| {
            bound.least_gap(line.origin, end) - figure.least_along(bound.normal) < SKIN
        };
        let mut first: Option<(Impact, _)> = None;
        self.near.scan(Heed::All, may_meet, |part, _| {
            if let Form::Solid(convex) = &part.form
                && let Some(hit) = line.hit(convex, line.length)
                && first
                    .is_none_or(|(it, target)| (hit.distance, part.target) < (it.distance, target))
            {
                first = Some((hit, part.target));
            }
        });
        first.map(|(hit, _)| hit)
    }
}

impl Block {
    #[inline]
    fn rank(&self) -> impl PartialOrd + use<> {
        (self.fraction, self.touch.gap, self.touch.target)
    }
}

/// A move, and one part that it may meet. Their gap is convex along the move, so the plane from
/// each evaluation proves a stretch of it free.
struct Approach<'a> {
    figure: &'a Figure,
    part: &'a Part,
    from: DVec3,
    by: DVec3,
    glance: f64,
}

impl Approach<'_> {
    #[inline]
    fn block(&self, bound: &mut Bound) -> Option<Block> {
        let start = self.part.separation(self.figure, self.from);
        *bound = Bound::at_gap(start.normal, start.gap, self.from);
        let (reached, at) = self.advance(0.0, start, SKIN, 1.0)?;
        let touch = self.part.touch(self.figure, &at);
        if !touch.is_on_face() {
            // A seam in a flat surface is an edge that the move would only graze.
            let well_past = reached + (self.figure.radius / self.by.length()).max(1.0);
            self.advance(reached, at, self.glance, well_past)?;
        }
        let too_far = (SKIN - at.gap).max(0.0) / -at.normal.dot(self.by);
        Some(Block { fraction: (reached - too_far).max(0.0), touch })
    }

    /// The first place up to the fraction `limit` at which the gap is under `level` and closing.
    #[inline]
    fn advance(
        &self,
        mut fraction: f64,
        mut at: Separation,
        level: f64,
        limit: f64,
    ) -> Option<(f64, Separation)> {
        for _ in 0..MAX_ADVANCES {
            let closing = -at.normal.dot(self.by);
            if closing <= ALONG || at.gap - closing * (limit - fraction) >= level - WITNESS {
                return None;
            }
            if at.gap < level - WITNESS {
                break;
            }
            fraction = (fraction + (at.gap - level + 2.0 * WITNESS) / closing).min(limit);
            at = self.part.separation(self.figure, self.from + self.by * fraction);
        }
        Some((fraction, at))
    }
}
