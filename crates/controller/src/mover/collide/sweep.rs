//! Sweeps the capsule along a straight move, by conservative advancement.
//!
//! The gap to a convex primitive is a convex function of the distance moved. So the tangent at any
//! place, which is the separating plane found there, is a lower bound on it. The capsule can safely
//! advance to that plane and look again. A face is reached in one advance, and an edge in a few.

use octostep_shapes::internal::precise::Separation;
use octostep_spatial::internal::Search;

use super::candidates::Candidates;
use super::contact::Contact;
use super::dense::{DenseMesh, STOP, search_meshes};
use super::nearby::Nearby;
use super::owner::QueryContext;
use super::primitive::Primitive;
use crate::glam::DVec3;
use crate::mover::shape::CharacterShape;
use crate::mover::tolerance::{CONTACT_GAP, GRAZING, MAX_ADVANCES, NO_MOVE, SKIN, SWEEP_TOLERANCE};

/// Where a move is stopped.
#[derive(Clone, Copy, Debug)]
pub struct SweepHit {
    /// The share of the move that is free.
    pub fraction: f64,
    pub contact: Contact,
}

impl SweepHit {
    /// Ties are broken by the target, so that the order of the candidates can't matter.
    #[inline]
    fn is_before(&self, other: &Self) -> bool {
        let rank = |hit: &Self| (hit.fraction, hit.contact.gap, hit.contact.target);
        rank(self) < rank(other)
    }

    /// Whether it comes before anything behind a plane with these gaps at the move's two ends.
    #[inline(always)]
    fn is_before_plane(&self, start: f64, end: f64) -> bool {
        (start > CONTACT_GAP) & (start + (end - start) * self.fraction > CONTACT_GAP)
    }
}

/// A move of the feet from `from` to `from + by`.
pub struct Sweep<'a> {
    pub shape: &'a CharacterShape,
    pub from: DVec3,
    pub by: DVec3,
    /// How closely the move may pass an edge without being stopped by it.
    pub edge_clearance: f64,
}

impl Sweep<'_> {
    /// The first primitive whose skin the move would enter, or go deeper into. It may miss any
    /// that are met only after `share` of the move.
    #[inline(always)]
    pub fn first_hit(
        &self,
        nearby: &mut Nearby,
        context: QueryContext,
        share: f64,
    ) -> Option<SweepHit> {
        let mut first: Option<SweepHit> = None;
        nearby.for_each_list(
            #[inline(always)]
            |list| {
                list.for_each_near_move(
                    self.from,
                    self.by,
                    share,
                    CONTACT_GAP,
                    #[inline(always)]
                    |list, index| {
                        if context.filter.admits(&list.primitives[index]) {
                            self.keep_earlier_hit(list, index, &mut first);
                        }
                        share_left(&first, share)
                    },
                );
                if !list.dense.is_empty() {
                    self.search_for_earlier_hit(&list.dense, context, share, &mut first);
                }
            },
        );
        first
    }

    /// Replaces `first` with any hit on these meshes that comes before it.
    #[inline(never)]
    fn search_for_earlier_hit(
        &self,
        meshes: &[DenseMesh],
        context: QueryContext,
        share: f64,
        first: &mut Option<SweepHit>,
    ) {
        let (axis, radius) = (self.shape.axis(self.from), self.shape.radius);
        let keep = |primitive: &Primitive, first: &mut Option<SweepHit>| {
            if !self.is_clear_of_face(primitive) {
                let start = primitive.separation(self.shape, self.from);
                *first = self.hit(primitive, start, first.as_ref()).or(*first);
            }
        };
        let overlap =
            |first: &Option<SweepHit>| first.map(|hit| hit.contact.gap).filter(|&gap| gap < 0.0);
        let Some(direction) = self.by.try_normalize() else { return };
        let (along, length) =
            (Search::Along { axis, radius: radius + CONTACT_GAP, direction }, self.by.length());
        let ahead = |first: &_| {
            if overlap(first).is_some() { STOP } else { share_left(first, share) * length }
        };
        search_meshes(meshes, context, &along, ahead(first), &mut |primitive| {
            keep(primitive, first);
            ahead(first)
        });
        // Once an overlap stops the move at its start, only a deeper one can come before that.
        let deeper = |first: &_| overlap(first).map_or(STOP, |gap| (radius + gap).max(0.0));
        search_meshes(meshes, context, &Search::Near(axis), deeper(first), &mut |primitive| {
            keep(primitive, first);
            deeper(first)
        });
    }

    /// A triangle's own plane clears a move along it, which a rounded plane can't quite. It asks for
    /// a little more than the exact test does, so that it can't change the answer.
    #[inline(always)]
    fn is_clear_of_face(&self, primitive: &Primitive) -> bool {
        primitive.face_plane(self.shape, self.from).is_some_and(|(normal, gap)| {
            gap + normal.dot(self.by).min(0.0) >= SKIN - SWEEP_TOLERANCE / 2.0
        })
    }

    /// Replaces `first` if this candidate stops the move before that does.
    #[inline(always)]
    fn keep_earlier_hit(&self, list: &mut Candidates, index: usize, first: &mut Option<SweepHit>) {
        let (shape, from, to) = (self.shape, self.from, self.from + self.by);
        let is_ruled_out = |list: &Candidates| {
            let (start, end) = (list.least_gap(index, from), list.least_gap(index, to));
            first.as_ref().is_some_and(|first| first.is_before_plane(start, end))
        };
        if is_ruled_out(list) || self.is_clear_of_face(&list.primitives[index]) {
            return;
        }
        let start = list.measure(index, shape, from);
        if !is_ruled_out(list)
            && let Some(hit) = self.hit(&list.primitives[index], start, first.as_ref())
        {
            *first = Some(hit);
        }
    }

    /// Where a primitive stops the move, if that is before `rival`. `start` is its separation at the start.
    #[inline(always)]
    fn hit(
        &self,
        primitive: &Primitive,
        start: Separation,
        rival: Option<&SweepHit>,
    ) -> Option<SweepHit> {
        let shape = self.shape;
        let (reached, at) = self.advance(primitive, (0.0, start), 1.0, SKIN, SWEEP_TOLERANCE)?;
        // An advance ends just inside the skin. Backing out to it keeps the gap from creeping shut.
        let closing = -at.normal.dot(self.by);
        let overshoot = (SKIN - at.gap).max(0.0) / closing;
        let contact = primitive.contact(shape, self.from + self.by * reached, &at);
        let hit = SweepHit { fraction: (reached - overshoot).max(0.0), contact };
        if rival.is_some_and(|rival| !hit.is_before(rival)) {
            return None;
        }

        // A seam in a flat surface is an edge that the move only grazes, and stopping there would be
        // a snag. So an edge counts only if the line of the move goes on to come nearer than the
        // clearance. Looking past the end of a short move gives the same answer at any speed.
        let length = self.by.length();
        if !contact.is_on_face || closing < GRAZING * length {
            let half_chord = (2.0 * shape.radius * SKIN).sqrt();
            let well_past = (reached + half_chord / length).max(1.0);
            self.advance(primitive, (reached, at), well_past, self.edge_clearance, f64::INFINITY)?;
        }
        Some(hit)
    }

    /// Advances from a fraction of the move, and the separation there, until the gap is within
    /// `precision` of `target_gap`. `None` if it never falls below that before the fraction `limit`.
    #[inline(always)]
    fn advance(
        &self,
        primitive: &Primitive,
        (mut fraction, mut at): (f64, Separation),
        limit: f64,
        target_gap: f64,
        precision: f64,
    ) -> Option<(f64, Separation)> {
        let inside = target_gap - SWEEP_TOLERANCE;
        for _ in 0..MAX_ADVANCES {
            let closing = -at.normal.dot(self.by);
            if closing <= NO_MOVE || at.gap - closing * (limit - fraction) >= inside {
                return None;
            }
            // A hit needs proof that the gap does fall below the target. Otherwise a tangent move
            // could be stopped here though a cached plane would have let it pass.
            let is_near = at.gap < target_gap + precision;
            if at.gap < inside || is_near && self.comes_within(&at, inside, limit - fraction) {
                break;
            }
            let free = (at.gap - target_gap + 2.0 * SWEEP_TOLERANCE) / closing;
            fraction = (fraction + free).min(limit);
            at = primitive.separation(self.shape, self.from + self.by * fraction);
        }
        Some((fraction, at))
    }

    /// Whether this share of the move comes within `gap` of the point that is nearest now.
    #[inline]
    fn comes_within(&self, at: &Separation, gap: f64, share: f64) -> bool {
        let offset = at.normal * (at.gap + self.shape.radius);
        let nearest =
            offset + self.by * (-offset.dot(self.by) / self.by.length_squared()).min(share);
        nearest.length_squared() < (gap + self.shape.radius) * (gap + self.shape.radius)
    }
}

/// How much of a move can still have a hit that comes before `first`.
#[inline(always)]
fn share_left(first: &Option<SweepHit>, share: f64) -> f64 {
    first.as_ref().map_or(share, |first| first.fraction.min(share))
}
