//! The colliders of the dynamic tree that are near a character, as they are in one tick.

use octostep_shapes::internal::precise::{Convex, DAabb, Segment, Separation};
use octostep_spatial::internal::{PlacedInternals, Presence};
use octostep_spatial::{ColliderId, Placed, Target};

use super::frame::Frame;
use super::platform::Platform;
use crate::glam::DVec3;
use crate::mover::shape::CharacterShape;
use crate::mover::tolerance::MAX_NEIGHBORS;

#[derive(Clone, Debug, Default)]
pub struct Surroundings {
    pub frame: Frame,
    /// The solids that move relative to the frame, lowest id first.
    pub pushers: Vec<ColliderId>,
    /// Whether any solid is still in the frame.
    pub has_still_solid: bool,
    /// The nearest other characters, nearest first.
    pub neighbors: Vec<Neighbor>,
    /// Where the feet can be without touching a volume.
    pub free_of_volumes: DAabb,
}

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
    /// From the character's lower cap to this one's, less this one's radius.
    distance: f64,
}

impl Neighbor {
    #[inline]
    pub fn separation(&self, shape: &CharacterShape, feet: DVec3) -> Separation {
        self.axis.capsule_separation(self.radius, &shape.axis(feet)).inflated(shape.radius)
    }
}

impl Surroundings {
    /// Forgets all but the frame, before a search of `region`.
    pub(super) fn restart(&mut self, region: DAabb) {
        self.pushers.clear();
        self.neighbors.clear();
        (self.has_still_solid, self.free_of_volumes) = (false, region);
    }

    pub(super) fn add_solid(&mut self, solid: Platform) {
        if self.frame.holds(solid) {
            self.has_still_solid = true;
        } else {
            self.pushers.push(solid.id());
        }
    }

    /// Keeps a character if it is among the nearest to `cap`. Ties go to the lower id.
    #[inline]
    pub(super) fn add_character(&mut self, placed: &Placed, character: Platform, cap: DVec3) {
        let Some(Convex::Capsule { axis, radius }) = placed.collider().shape().map(Convex::from)
        else {
            return;
        };
        let axis = axis.transformed(&placed.transform());
        let axis = axis.translated(character.pending_carry(axis.start));
        let distance = axis.start.distance(cap) - radius;
        let is_nearer =
            |other: &Neighbor| (other.distance, other.target.collider) < (distance, placed.id());
        let place = self.neighbors.partition_point(is_nearer);
        if place < MAX_NEIGHBORS {
            self.neighbors.truncate(MAX_NEIGHBORS - 1);
            let drift = character.carrier().map(|it| self.frame.velocity_of(it, axis.start));
            let (presence, target) = (*character.presence(), placed.target(None));
            let drift = drift.unwrap_or(DVec3::ZERO);
            self.neighbors
                .insert(place, Neighbor { axis, radius, drift, presence, target, distance });
        }
    }
}
