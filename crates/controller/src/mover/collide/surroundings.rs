//! The colliders of the dynamic tree that are near a character, as they are in one tick.

use octostep_shapes::internal::precise::{Convex, DAabb, Segment, Separation};
use octostep_spatial::internal::{PlacedInternals, Presence};
use octostep_spatial::{ColliderId, Placed, Target};

use super::frame::Frame;
use super::platform::Platform;
use super::primitive::{MotionType, QueryFilter};
use crate::glam::DVec3;
use crate::mover::shape::CharacterShape;
use crate::mover::tolerance::MAX_NEIGHBORS;

#[derive(Clone, Debug, Default)]
pub struct Surroundings {
    pub frame: Frame,
    /// The frame of the vehicle that the carrier is attached to, if the carrier moves within it.
    pub vehicle: Option<Frame>,
    /// The solids that are still in neither frame, lowest id first.
    pub pushers: Vec<ColliderId>,
    /// Whether any solid is still in one of them.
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
    /// Forgets all but the frames, before a search of `region`.
    pub(super) fn restart(&mut self, region: DAabb) {
        self.pushers.clear();
        self.neighbors.clear();
        (self.has_still_solid, self.free_of_volumes) = (false, region);
    }

    pub(super) fn add_solid(&mut self, solid: Platform) {
        match self.motion_type(solid) {
            MotionType::Pusher => self.pushers.push(solid.id()),
            _ => self.has_still_solid = true,
        }
    }

    #[inline]
    pub(super) fn motion_type(&self, solid: Platform) -> MotionType {
        let is_carrier = Some(solid.id()) == self.frame.carrier;
        if !is_carrier && Some(solid.id()) == self.frame.crusher {
            MotionType::Pusher
        } else if !is_carrier && self.vehicle.as_ref().is_some_and(|vehicle| vehicle.holds(solid)) {
            MotionType::InVehicle
        } else if self.frame.holds(solid) {
            MotionType::InFrame
        } else {
            MotionType::Pusher
        }
    }

    /// What wins if the character is caught between its frame and what that moves through.
    ///
    /// Nobody leaves a vehicle. Short of that, nobody is pressed through what holds them. But a
    /// platform that one has jumped from is only a pusher.
    pub fn winner(&self) -> QueryFilter {
        match self.vehicle {
            Some(_) => QueryFilter::InVehicle,
            None if self.frame.is_held => QueryFilter::InFrame,
            None => QueryFilter::Static,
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
