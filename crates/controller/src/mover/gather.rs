//! Finds the parts near a character. What is gathered, and when, changes a step's cost but not its result.

use octostep_spatial::internal::{FilterInternals, PlacedInternals, SceneInternals};
use octostep_spatial::{Filter, Placed, Role};

use super::Trip;
use super::bound::Bound;
use super::nearby::{Nearby, Parts};
use super::part::{Form, History, Part};
use super::span::Span;
use super::tolerance::SKIN;
use crate::glam::DVec3;

/// Metres that a gather of fixed parts reaches beyond what is needed, so that it lasts some ticks.
const SPARE: f64 = 0.12;
/// It also reaches this many moves ahead,
const MOVES_AHEAD: f64 = 12.0;
/// but no further than this many metres.
const MOST_AHEAD: f64 = 1.0;

impl Trip<'_> {
    /// Finds all that isn't fixed and could bear on the move. The world has `moved` the capsule so far.
    #[inline(always)]
    pub(super) fn look_around(&mut self, feet: DVec3, moved: DVec3) {
        let (scene, near) = (self.scene, &mut *self.near);
        if (near.revision, near.had_changing) != (scene.fixed_revision(), scene.has_changing()) {
            near.revision = scene.fixed_revision();
            near.had_changing = scene.has_changing();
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
        let filter = self.prepared.filter();
        scene.for_each_changing(self.figure.bounds(span.min, span.max), |placed| {
            if filter.admits_collider(placed) {
                self.take_note_of(placed, &filter, feet);
            }
        });
    }

    fn take_note_of(&mut self, placed: &Placed, filter: &Filter, feet: DVec3) {
        match placed.collider().role() {
            Role::Solid => {
                if self.history(placed) == History::Moving {
                    self.near.pushers.push(placed.id());
                }
                self.add_parts(placed, filter, feet, |near| &mut near.changing);
            }
            Role::Character if filter.admits_surface(&placed.target(None)) => {
                self.add_neighbor(placed);
            }
            Role::Character => {}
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
        let filter = self.prepared.filter();
        self.scene.for_each_fixed(self.figure.bounds(span.min, span.max), |placed| {
            if filter.admits_collider(placed) {
                self.add_parts(placed, &filter, feet, |near| &mut near.fixed);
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
        let filter = self.prepared.filter();
        self.scene.for_each_changing(self.figure.bounds(span.min, span.max), |placed| {
            if placed.collider().role() == Role::Solid && filter.admits_collider(placed) {
                self.add_parts(placed, &filter, feet, |near| &mut near.changing);
            }
        });
    }

    #[inline]
    fn add_parts(
        &mut self,
        placed: &Placed,
        filter: &Filter,
        feet: DVec3,
        list: impl Fn(&mut Nearby) -> &mut Parts,
    ) {
        let history = self.history(placed);
        let figure = self.figure;
        let list = list(self.near);
        placed.for_each_part(figure.bounds(list.span.min, list.span.max), |convex, target| {
            if filter.admits_surface(&target) {
                let part = Part { form: Form::Solid(convex), target, history };
                list.push(part.rough_bound(figure, feet), part);
            }
        });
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
