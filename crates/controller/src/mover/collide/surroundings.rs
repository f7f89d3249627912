//! The colliders of the dynamic tree that are near a character, as they are in one tick.

use octostep_shapes::internal::precise::DAabb;
use octostep_spatial::ColliderId;
use octostep_spatial::internal::Presence;

use super::frame::Frame;
use super::neighbors::Neighbor;
use super::one_way::{LowerCap, OneWays};
use super::platform::Platform;
use super::primitive::{MotionType, QueryFilter};
use crate::mover::shape::CharacterShape;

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
    /// What they see of this one, if the search came across its own collider.
    pub(super) own: Option<Presence>,
    /// Where the feet can be without touching a volume.
    pub free_of_volumes: DAabb,
    pub(super) one_ways: OneWays,
}

impl Surroundings {
    /// Forgets all but the frames, before a search of `region`.
    #[inline]
    pub(super) fn restart(&mut self, region: &DAabb) {
        self.pushers.clear();
        self.neighbors.clear();
        self.own = None;
        self.has_still_solid = false;
        self.free_of_volumes = *region;
    }

    /// Forgets the frames too.
    #[cold]
    pub(super) fn forget(&mut self) {
        self.restart(&DAabb::EMPTY);
        (self.frame, self.vehicle) = Default::default();
    }

    pub(super) fn add_solid(&mut self, solid: Platform) -> MotionType {
        let motion_type = self.motion_type(solid);
        match motion_type {
            MotionType::Pusher => self.pushers.push(solid.id()),
            _ => self.has_still_solid = true,
        }
        motion_type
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

    /// The capsule's lower cap as `solid` sees it at the start of the step.
    pub(super) fn lower_cap<'a>(&self, shape: &'a CharacterShape, solid: Platform) -> LowerCap<'a> {
        let outermost = self.vehicle.as_ref().unwrap_or(&self.frame);
        let carry = match self.motion_type(solid) {
            _ if !self.frame.is_first_in_tick => self.frame.carry,
            MotionType::InVehicle => outermost.carry,
            MotionType::Pusher => outermost.carry_with(solid),
            MotionType::InFrame | MotionType::Static => self.frame.carry,
        };
        LowerCap { shape, center: self.frame.cap + carry }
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
}
