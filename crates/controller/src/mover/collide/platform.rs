use octostep_shapes::internal::precise::Transform;
use octostep_spatial::internal::PlacedInternals;
use octostep_spatial::{ColliderId, Placed, Pose, Scene};

use super::primitive::MotionType;
use crate::glam::{DVec3, Vec3};
use crate::mover::tolerance::MAX_MISSED_TICKS;

/// A collider as a thing that moves: it may carry, push, or sweep over a character.
#[derive(Clone, Copy)]
pub struct Platform<'a> {
    placed: &'a Placed,
    tick: u64,
    dt: f64,
}

impl<'a> Platform<'a> {
    #[inline]
    pub(super) fn new(scene: &Scene, placed: &'a Placed) -> Self {
        Self { placed, tick: scene.tick(), dt: scene.dt().into() }
    }

    pub fn id(&self) -> ColliderId {
        self.placed.id()
    }

    #[inline]
    pub fn pose(&self) -> Pose {
        self.placed.pose()
    }

    /// Where it was when this tick began.
    #[inline]
    pub fn previous_pose(&self) -> Pose {
        self.placed.pose_before(self.tick)
    }

    #[inline]
    pub fn is_moving(&self) -> bool {
        self.previous_pose() != self.pose()
    }

    #[inline]
    pub(super) fn motion_type(&self) -> MotionType {
        if !self.placed.has_ever_moved() {
            MotionType::Static
        } else if self.is_moving() {
            MotionType::Moving
        } else {
            MotionType::Resting
        }
    }

    /// The pose from which it carries a rider who last saw it at `seen_at`, in the tick `seen_in`.
    ///
    /// That is `seen_at`, so that a late step catches up, unless it has been teleported or the
    /// scene rewound since. Those must not drag the rider along.
    pub fn carries_from(&self, seen_at: Pose, seen_in: u64) -> Pose {
        let was_teleported = self.placed.teleported_at().is_some_and(|tick| tick >= seen_in);
        if seen_in <= self.tick && !was_teleported {
            seen_at
        } else if seen_in == self.tick {
            self.pose()
        } else {
            self.previous_pose()
        }
    }

    /// The transform that takes a point along with it, from `earlier` to where it is now.
    pub fn motion_since(&self, earlier: &Pose) -> Transform {
        self.placed.transform().after(&Transform::from(earlier).inverse())
    }

    #[inline]
    pub fn is_conveyor(&self) -> bool {
        self.placed.collider().surface_velocity != Vec3::ZERO
    }

    /// How far its conveyor belt has run since the tick `seen_in`.
    pub fn belt_motion_since(&self, seen_in: u64) -> DVec3 {
        let ticks = self.tick.saturating_sub(seen_in).min(MAX_MISSED_TICKS);
        self.belt_velocity() * (self.dt * ticks as f64)
    }

    /// How far its surface takes `point` in this tick.
    #[inline]
    pub(super) fn surface_motion(&self, point: DVec3) -> DVec3 {
        let belt = self.belt_velocity() * self.dt;
        if !self.is_moving() {
            return belt;
        }
        self.motion_since(&self.previous_pose()).point(point) - point + belt
    }

    /// The velocity with which its surface arrived at `point`.
    #[inline]
    pub fn velocity_at(&self, point: DVec3) -> DVec3 {
        if !self.is_moving() || self.dt == 0.0 {
            return self.belt_velocity();
        }
        let came_from = self.motion_since(&self.previous_pose()).inverse().point(point);
        self.belt_velocity() - (came_from - point) / self.dt
    }

    #[inline]
    fn belt_velocity(&self) -> DVec3 {
        if !self.is_conveyor() {
            return DVec3::ZERO;
        }
        self.placed.transform().vector(self.placed.collider().surface_velocity.as_dvec3())
    }
}
