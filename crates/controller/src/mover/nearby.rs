//! The parts near a character. What is gathered, and when, changes a step's cost but not its result.

use octostep_spatial::{ColliderId, Placed, Role};

use super::Trip;
use super::crowd::Neighbor;
use super::ground::Survey;
use super::part::{Bound, Form, Heed, History, Part, Touch};
use super::tolerance::SKIN;
use crate::glam::DVec3;

/// Metres that a gather of fixed parts reaches beyond what is needed, so that it lasts some ticks.
const SPARE: f64 = 0.12;
/// It also reaches this many moves ahead,
const MOVES_AHEAD: f64 = 12.0;
/// but no further than this many metres.
const MOST_AHEAD: f64 = 1.0;

/// A box of places for the feet.
#[derive(Clone, Copy, Debug)]
pub struct Span {
    pub min: DVec3,
    pub max: DVec3,
}

impl Span {
    #[inline]
    pub fn between(a: DVec3, b: DVec3) -> Self {
        Self { min: a.min(b), max: a.max(b) }
    }

    #[inline]
    pub fn expanded(self, margin: DVec3) -> Self {
        Self { min: self.min - margin, max: self.max + margin }
    }

    #[inline]
    pub fn union(self, other: Self) -> Self {
        Self { min: self.min.min(other.min), max: self.max.max(other.max) }
    }

    #[inline]
    pub fn contains(&self, other: &Self) -> bool {
        (self.min.cmple(other.min) & other.max.cmple(self.max)).all()
    }
}

impl Default for Span {
    fn default() -> Self {
        Self { min: DVec3::MAX, max: DVec3::MIN }
    }
}

/// Every part that the capsule could touch with its feet in `span`.
#[derive(Clone, Debug, Default)]
pub struct Parts {
    pub span: Span,
    /// The last plane found between the capsule and each part. Most parts need no more than this.
    pub bounds: Vec<Bound>,
    pub parts: Vec<Part>,
}

impl Parts {
    #[inline]
    pub fn push(&mut self, bound: Bound, part: Part) {
        self.bounds.push(bound);
        self.parts.push(part);
    }

    #[inline]
    pub fn bring_to_front(&mut self, index: usize) {
        if index > 0 {
            self.bounds.swap(0, index);
            self.parts.swap(0, index);
        }
    }

    #[inline]
    fn clear(&mut self) {
        self.span = Span::default();
        self.bounds.clear();
        self.parts.clear();
    }
}

#[derive(Clone, Debug, Default)]
pub struct Nearby {
    /// Kept from tick to tick, while the scene's `revision` stands.
    pub fixed: Parts,
    pub revision: u64,
    pub changing: Parts,
    pub touches: Vec<Touch>,
    pub survey: Survey,
    /// Where that was made, if only fixed parts bore on it.
    pub surveyed_at: Option<DVec3>,
    /// Whether the scene had anything in it that isn't fixed.
    had_changing: bool,
    pub neighbors: Vec<Neighbor>,
    pub pushers: Vec<ColliderId>,
    pub has_volumes: bool,
}

impl Nearby {
    pub fn forget(&mut self) {
        self.fixed.clear();
        self.surveyed_at = None;
        self.forget_changing();
    }

    #[inline]
    fn forget_changing(&mut self) {
        self.changing.clear();
        self.neighbors.clear();
        self.pushers.clear();
        self.has_volumes = false;
    }

    /// Visits each heeded part for which `may_matter` holds of its bound, and may update the bound.
    #[inline(always)]
    pub fn scan(
        &mut self,
        heed: Heed,
        may_matter: impl Fn(&Bound) -> bool,
        mut visit: impl FnMut(&Part, &mut Bound),
    ) {
        for list in [&mut self.fixed, &mut self.changing] {
            for (bound, part) in list.bounds.iter_mut().zip(&list.parts) {
                if may_matter(bound) && heed.covers(part) {
                    visit(part, bound);
                }
            }
        }
    }
}

impl Trip<'_> {
    /// Finds all that isn't fixed and could bear on the move. The world has `moved` the capsule so far.
    #[inline(always)]
    pub(super) fn look_around(&mut self, feet: DVec3, moved: DVec3) {
        let (scene, near) = (self.scene, &mut *self.near);
        if (near.revision, near.had_changing) != (scene.fixed_revision(), scene.has_changing()) {
            (near.revision, near.had_changing) = (scene.fixed_revision(), scene.has_changing());
            near.forget();
        }
        if scene.has_changing() {
            self.look_for_changing(feet, moved);
        }
    }

    fn look_for_changing(&mut self, feet: DVec3, moved: DVec3) {
        let (scene, figure) = (self.scene, self.figure);
        // Twice as far as the move can go, because a neighbour has half of any gap.
        let upright = figure.up.abs() * figure.step_reach();
        let reach = (upright + self.heading.length() + 2.0 * SKIN) * 2.0 + moved.abs();
        self.near.forget_changing();
        let span = Span::between(feet, feet).expanded(reach);
        self.near.changing.span = span;
        self.looked_at = span;
        scene.for_each_changing(self.figure.bounds(span.min, span.max), |placed| {
            if self.notices(placed) {
                self.take_note_of(placed, feet);
            }
        });
    }

    fn take_note_of(&mut self, placed: &Placed, feet: DVec3) {
        match placed.collider().role() {
            Role::Solid => {
                if self.history(placed) == History::Moving {
                    self.near.pushers.push(placed.id());
                }
                self.add_parts(placed, feet, |near| &mut near.changing);
            }
            Role::Character => self.add_neighbor(placed),
            _ => self.near.has_volumes = true,
        }
    }

    /// Makes sure of having every part that a move from `from` to `to` could touch.
    #[inline(always)]
    pub(super) fn cover(&mut self, from: DVec3, to: DVec3) {
        let needed = Span::between(from, to);
        if !self.near.fixed.span.contains(&needed) {
            self.gather_fixed(needed, from);
        }
        if self.near.had_changing && !self.near.changing.span.contains(&needed) {
            self.gather_changing(needed, from);
        }
    }

    #[inline(never)]
    fn gather_fixed(&mut self, needed: Span, feet: DVec3) {
        let ahead = (self.heading * MOVES_AHEAD).clamp_length_max(MOST_AHEAD);
        let led = Span { min: needed.min + ahead, max: needed.max + ahead };
        let mut span = needed.union(led).expanded(DVec3::splat(SPARE));
        // A step looks both up and down: don't trade one for the other, tick after tick.
        let kept = self.near.fixed.span;
        if kept.contains(&Span::between(feet, feet)) {
            let upright = self.figure.up.abs() * self.figure.step_reach();
            let column = span.expanded(upright);
            span =
                span.union(Span { min: kept.min.max(column.min), max: kept.max.min(column.max) });
        }
        self.near.fixed.clear();
        self.near.fixed.span = span;
        self.scene.for_each_fixed(self.figure.bounds(span.min, span.max), |placed| {
            if self.notices(placed) {
                self.add_parts(placed, feet, |near| &mut near.fixed);
            }
        });
    }

    #[inline(never)]
    fn gather_changing(&mut self, needed: Span, feet: DVec3) {
        let span = needed.expanded(DVec3::splat(self.figure.step_reach()));
        let list = &mut self.near.changing;
        list.span = span;
        list.parts.retain(|part| matches!(part.form, Form::Fence(..)));
        list.bounds.clear();
        list.bounds.resize(list.parts.len(), Bound::NONE);
        self.scene.for_each_changing(self.figure.bounds(span.min, span.max), |placed| {
            if placed.collider().role() == Role::Solid && self.notices(placed) {
                self.add_parts(placed, feet, |near| &mut near.changing);
            }
        });
    }

    #[inline]
    fn add_parts(
        &mut self,
        placed: &Placed,
        feet: DVec3,
        list: impl Fn(&mut Nearby) -> &mut Parts,
    ) {
        let (history, figure, filter) =
            (self.history(placed), self.figure, &self.prepared.settings.filter());
        let list = list(self.near);
        placed.for_each_part(figure.bounds(list.span.min, list.span.max), |convex, target| {
            if filter.admits_surface(&target) {
                let part = Part { form: Form::Solid(convex), target, history };
                list.push(part.rough_bound(figure, feet), part);
            }
        });
    }

    #[inline]
    pub(super) fn notices(&self, placed: &Placed) -> bool {
        Some(placed.id()) != self.prepared.own_collider
            && self.prepared.settings.filter().admits_collider(placed)
    }

    #[inline]
    fn history(&self, placed: &Placed) -> History {
        if !placed.has_ever_moved() {
            History::NeverMoved
        } else if placed.pose_before(self.scene.tick()) == placed.pose() {
            History::Resting
        } else {
            History::Moving
        }
    }
}
