//! The nearest other characters, found in a time that doesn't grow with the size of a heap.

use std::ops::ControlFlow;

use arrayvec::ArrayVec;
use octostep_shapes::internal::precise::{Convex, DAabb, Segment, Separation};
use octostep_spatial::internal::{PlacedInternals, Presence, SceneInternals};
use octostep_spatial::{Aabb, ColliderId, Placed, Scene, Target};

use super::frame::Frame;
use super::platform::Platform;
use crate::BodySettings;
use crate::bisect::bisect;
use crate::glam::DVec3;
use crate::mover::shape::CharacterShape;
use crate::mover::tolerance::MAX_NEIGHBORS;

/// Another character as it was when the tick began, so that the order of their steps can't matter.
#[derive(Clone, Copy, Debug)]
pub struct Neighbor {
    /// Where its carrier is going to put it.
    pub axis: Segment,
    pub radius: f64,
    /// How fast that carrier moves, relative to the frame.
    pub drift: DVec3,
    pub presence: Presence,
    pub target: Target,
}

impl Neighbor {
    #[inline]
    pub fn separation(&self, shape: &CharacterShape, feet: DVec3) -> Separation {
        self.axis.capsule_separation(self.radius, &shape.axis(feet)).inflated(shape.radius)
    }
}

/// Who looks for neighbours, and from where.
pub(super) struct NeighborSearch<'a> {
    pub scene: &'a Scene,
    pub shape: &'a CharacterShape,
    pub settings: &'a BodySettings,
    pub own_collider: Option<ColliderId>,
    pub frame: &'a Frame,
    pub feet: DVec3,
}

struct Found<'a> {
    placed: &'a Placed,
    axis: Segment,
    radius: f64,
    /// From the searcher's lower cap to this one's, less this one's radius.
    distance: f64,
}

type Nearest<'a> = ArrayVec<Found<'a>, MAX_NEIGHBORS>;

impl<'a> NeighborSearch<'a> {
    /// Fills `neighbors` with the nearest of the characters in `bounds`, nearest first. Returns the
    /// searcher's own presence if it came across that, which spares a look-up.
    #[inline]
    pub fn run(&self, bounds: Aabb, neighbors: &mut Vec<Neighbor>) -> Option<&'a Presence> {
        let (mut nearest, mut own) = (Nearest::new(), None);
        let flow = self.scene.try_for_each_character(bounds, |placed| {
            if Some(placed.id()) == self.own_collider {
                own = Some(placed.presence());
            } else if self.is_blocked_by(placed) {
                if nearest.is_full() {
                    return ControlFlow::Break(());
                }
                self.rank(placed, &mut nearest);
            }
            ControlFlow::Continue(())
        });
        if flow.is_break() {
            self.rank_many(self.narrowed(bounds), &mut nearest);
        }
        neighbors.clear();
        neighbors.extend(nearest.iter().map(|found| self.neighbor(found)));
        own
    }

    /// Ranks all the characters in `bounds`. If even a narrowed box has very many, they are most
    /// likely in one place, and then only those with the lowest ids need be read.
    #[cold]
    fn rank_many(&self, bounds: Aabb, nearest: &mut Nearest<'a>) {
        const VERY_MANY: usize = 4 * MAX_NEIGHBORS;
        nearest.clear();
        if self.visit_up_to(VERY_MANY, bounds, |placed| self.rank(placed, nearest)).is_break() {
            nearest.clear();
            self.scene.for_each_set_of_twins(bounds, |twins| {
                let heeded = twins.filter(|placed| self.is_blocked_by(placed)).take(MAX_NEIGHBORS);
                heeded.for_each(|placed| self.rank(placed, nearest));
            });
        }
    }

    /// Were each of a heap to read all the others, the cost would be quadratic. But the more of a
    /// character's box another's covers, the nearer that one is. So in a heap this bisects for the
    /// largest part of the box that is still covered by many, and the search is for those alone.
    #[cold]
    fn narrowed(&self, bounds: Aabb) -> Aabb {
        const HALVINGS: u32 = 12;
        let own = self.shape.bounds(&DAabb::between(self.feet, self.feet - self.frame.carry));
        let covering =
            |inset: f64| Aabb { min: own.max - inset as f32, max: own.min + inset as f32 };
        let is_heap = |inset| self.visit_up_to(MAX_NEIGHBORS, covering(inset), |_| {}).is_break();
        // Of characters that don't overlap, only a few can come this far into its box.
        let widest = 1.5 * self.shape.radius;
        if is_heap(widest) { covering(bisect(widest, -widest, HALVINGS, is_heap)) } else { bounds }
    }

    /// Visits the characters in `bounds` that block this one, but breaks if there are over `most`.
    #[inline]
    fn visit_up_to(
        &self,
        most: usize,
        bounds: Aabb,
        mut visit: impl FnMut(&'a Placed),
    ) -> ControlFlow<()> {
        let mut count = 0;
        self.scene.try_for_each_character(bounds, |placed| {
            if self.is_blocked_by(placed) {
                count += 1;
                visit(placed);
            }
            if count > most { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
        })
    }

    #[inline]
    fn is_blocked_by(&self, placed: &Placed) -> bool {
        Some(placed.id()) != self.own_collider
            && self.settings.collides_with(placed)
            && !self.settings.ignores(placed.collider().tag)
    }

    /// Keeps a character if it is among the nearest so far. Ties go to the lower id.
    #[inline]
    fn rank(&self, placed: &'a Placed, nearest: &mut Nearest<'a>) {
        let Some(Convex::Capsule { axis, radius }) = placed.collider().shape().map(Convex::from)
        else {
            return;
        };
        let axis = axis.transformed(&placed.transform());
        let axis = axis.translated(Platform::new(self.scene, placed).pending_carry(axis.start));
        let distance = axis.start.distance(self.shape.axis(self.feet).start) - radius;
        let is_nearer = |it: &Found| (it.distance, it.placed.id()) < (distance, placed.id());
        if nearest.get(MAX_NEIGHBORS - 1).is_some_and(is_nearer) {
            return;
        }
        nearest.truncate(MAX_NEIGHBORS - 1);
        let found = Found { placed, axis, radius, distance };
        nearest.insert(nearest.partition_point(is_nearer), found);
    }

    #[inline]
    fn neighbor(&self, &Found { placed, axis, radius, .. }: &Found) -> Neighbor {
        let character = Platform::new(self.scene, placed);
        let drift = character.carrier().map(|it| self.frame.velocity_of(it, axis.start));
        let (presence, target) = (*character.presence(), placed.target(None));
        Neighbor { axis, radius, drift: drift.unwrap_or(DVec3::ZERO), presence, target }
    }
}
