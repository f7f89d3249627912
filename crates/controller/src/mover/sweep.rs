//! How far a straight move gets.

use octostep_shapes::internal::precise::Separation;

use super::Trip;
use super::bound::Bound;
use super::figure::Figure;
use super::part::{Heed, Part};
use super::tolerance::{ALONG, CLEAR, GRAZING, MAX_ADVANCES, SKIN, TOUCHING, WITNESS};
use super::touch::Touch;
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
    #[inline(always)]
    pub(super) fn sweep(&mut self, from: DVec3, by: DVec3, heed: Heed) -> Option<Block> {
        let figure = self.figure;
        let glance = self.glance;
        let to = from + by;
        self.cover(from, to);
        let mut first: Option<Block> = None;
        for list in [&mut self.near.fixed, &mut self.near.changing] {
            let mut blocker = 0;
            for (index, (bound, part)) in list.bounds.iter_mut().zip(&list.parts).enumerate() {
                let (start, end) = (bound.gap(from), bound.gap(to));
                if (start >= CLEAR) & (end >= CLEAR) {
                    continue;
                }
                if heed.covers(part)
                    && !first.as_ref().is_some_and(|first| first.is_before_plane(start, end))
                    && let Some(block) =
                        (Approach { figure, part, from, by, glance }).block(bound, first.as_ref())
                {
                    first = Some(block);
                    blocker = index;
                }
            }
            // It will probably block the next move too, and found first it rules out the rest.
            list.bring_to_front(blocker);
        }
        first
    }
}

impl Block {
    #[inline]
    fn is_before(&self, other: &Self) -> bool {
        let rank = |block: &Self| (block.fraction, block.touch.gap, block.touch.target);
        rank(self) < rank(other)
    }

    /// Whether it comes before anything behind a plane with these gaps at the move's two ends.
    #[inline(always)]
    fn is_before_plane(&self, start: f64, end: f64) -> bool {
        (start > TOUCHING) & (start + (end - start) * self.fraction > TOUCHING)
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
    /// Where this part blocks the move, if that is before `rival` does.
    #[inline(never)]
    fn block(&self, bound: &mut Bound, rival: Option<&Block>) -> Option<Block> {
        let to = self.from + self.by;
        // The face of a large triangle clears most moves that a plane from its edge doesn't.
        if let Some(face) = self.part.face_bound(self.figure, self.from)
            && face.least_gap(self.from, to) >= CLEAR
        {
            return None;
        }
        let start = self.part.separation(self.figure, self.from);
        *bound = Bound::at_gap(start.normal, start.gap, self.from);
        if rival.is_some_and(|rival| rival.is_before_plane(start.gap, bound.gap(to))) {
            return None;
        }
        let (reached, at) = self.advance(0.0, start, SKIN, 1.0, WITNESS)?;
        let closing = -at.normal.dot(self.by);
        let too_far = (SKIN - at.gap).max(0.0) / closing;
        let touch = self.part.touch(self.figure, &at);
        let block = Block { fraction: (reached - too_far).max(0.0), touch };
        if rival.is_some_and(|rival| !block.is_before(rival)) {
            return None;
        }
        let length = self.by.length();
        if !touch.is_on_face() || closing < GRAZING * length {
            // A seam in a flat surface is an edge that the move would only graze.
            let half_chord = (2.0 * self.figure.radius * SKIN).sqrt();
            let well_past = (reached + half_chord / length).max(1.0);
            self.advance(reached, at, self.glance, well_past, f64::INFINITY)?;
        }
        Some(block)
    }

    /// The first place up to the fraction `limit` at which the gap is at `level`, or within `near_enough`
    /// of it, if it goes on to be less.
    #[inline(always)]
    fn advance(
        &self,
        mut fraction: f64,
        mut at: Separation,
        level: f64,
        limit: f64,
        near_enough: f64,
    ) -> Option<(f64, Separation)> {
        for _ in 0..MAX_ADVANCES {
            let closing = -at.normal.dot(self.by);
            if closing <= ALONG || at.gap - closing * (limit - fraction) >= level - WITNESS {
                return None;
            }
            let is_there = at.gap < level + near_enough;
            if at.gap < level - WITNESS
                || is_there && self.must_reach(&at, level - WITNESS, limit - fraction)
            {
                break;
            }
            fraction = (fraction + (at.gap - level + 2.0 * WITNESS) / closing).min(limit);
            at = self.part.separation(self.figure, self.from + self.by * fraction);
        }
        Some((fraction, at))
    }

    /// Whether the nearest point alone takes the gap under `level`, within this share of the move.
    #[inline]
    fn must_reach(&self, at: &Separation, level: f64, share: f64) -> bool {
        let offset = at.normal * (at.gap + self.figure.radius);
        let nearest =
            offset + self.by * (-offset.dot(self.by) / self.by.length_squared()).min(share);
        nearest.length_squared() < (level + self.figure.radius) * (level + self.figure.radius)
    }
}
