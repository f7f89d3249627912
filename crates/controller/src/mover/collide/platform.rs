use octostep_shapes::internal::precise::Transform;
use octostep_spatial::internal::{PlacedInternals, Presence};
use octostep_spatial::{ColliderId, Placed, Pose, Role, Scene};

use crate::glam::{DMat3, DVec3};
use crate::mover::tolerance::{MAX_MISSED_TICKS, MAX_MOVE};

/// A collider as a thing that moves: it may carry, push, or sweep over a character.
#[derive(Clone, Copy)]
pub struct Platform<'a> {
    placed: &'a Placed,
    scene: &'a Scene,
}

impl<'a> Platform<'a> {
    #[inline]
    pub(super) fn new(scene: &'a Scene, placed: &'a Placed) -> Self {
        Self { placed, scene }
    }

    #[inline]
    pub fn get(scene: &'a Scene, id: ColliderId) -> Option<Self> {
        Some(Self::new(scene, scene.get(id)?))
    }

    #[inline]
    pub fn id(&self) -> ColliderId {
        self.placed.id()
    }

    #[inline]
    pub fn role(&self) -> Role {
        self.placed.collider().role()
    }

    #[inline]
    pub fn pose(&self) -> Pose {
        self.placed.pose()
    }

    /// Where it was when this tick began.
    #[inline]
    pub fn previous_pose(&self) -> Pose {
        self.placed.pose_before(self.scene.tick())
    }

    #[inline]
    pub fn is_moving(&self) -> bool {
        self.placed.moved_at() == Some(self.scene.tick()) && self.previous_pose() != self.pose()
    }

    /// Whether it has moved in this tick, or in any other after `tick`.
    #[inline]
    pub fn has_moved_since(&self, tick: u64) -> bool {
        self.placed.moved_at().is_some_and(|moved| moved > tick || moved == self.scene.tick())
    }

    /// The pose from which it carries a rider who last saw it at `seen_at`, in the tick `seen_in`.
    ///
    /// That is `seen_at`, so that a late step catches up, unless it has been teleported or the
    /// scene rewound since. Those must not drag the rider along.
    pub fn carries_from(&self, seen_at: Pose, seen_in: u64) -> Pose {
        let was_teleported = self.placed.teleported_at().is_some_and(|tick| tick >= seen_in);
        if seen_in <= self.scene.tick() && !was_teleported && seen_at.is_valid() {
            seen_at
        } else if seen_in == self.scene.tick() {
            self.pose()
        } else {
            self.previous_pose()
        }
    }

    /// How far it has taken `point` since that rider saw it.
    #[inline]
    pub fn carry_since(&self, seen_at: Pose, seen_in: u64, point: DVec3) -> DVec3 {
        if seen_at == self.pose() {
            return DVec3::ZERO;
        }
        carry_by(&self.motion_since(&self.carries_from(seen_at, seen_in)), point)
    }

    /// The transform that takes a point along with it, from `earlier` to where it is now.
    pub fn motion_since(&self, earlier: &Pose) -> Transform {
        let pose = self.pose();
        if earlier.rotation == pose.rotation {
            let translation = pose.translation.as_dvec3() - earlier.translation.as_dvec3();
            return Transform { rotation: DMat3::IDENTITY, translation };
        }
        self.placed.transform().after(&Transform::from(earlier).inverse())
    }

    /// The same for this tick, if it moved.
    #[inline]
    pub fn motion(&self) -> Option<Transform> {
        self.is_moving().then(|| self.motion_since(&self.previous_pose()))
    }

    /// The length of that tick.
    #[inline]
    pub fn tick_length(&self) -> f64 {
        self.scene.dt().into()
    }

    /// The velocity with which it arrived at `point`.
    #[inline]
    pub fn velocity_at(&self, point: DVec3) -> DVec3 {
        self.placed.velocity_at(point, self.scene.tick(), self.scene.dt().into())
    }

    #[inline]
    pub fn belt_velocity(&self) -> DVec3 {
        self.placed.belt_velocity()
    }

    /// How far its conveyor belt has run since the tick `seen_in`.
    #[inline]
    pub fn belt_motion_since(&self, seen_in: u64) -> DVec3 {
        let ticks = self.scene.tick().saturating_sub(seen_in).min(MAX_MISSED_TICKS);
        let run = self.belt_velocity() * (f64::from(self.scene.dt()) * ticks as f64);
        if run.length_squared() <= f64::from(MAX_MOVE * MAX_MOVE) { run } else { DVec3::ZERO }
    }

    /// For a character, what carries it in turn.
    #[inline]
    pub fn carrier(&self) -> Option<Self> {
        Self::get(self.scene, self.placed.riding()?)
    }

    /// For a character, what it showed of its last step.
    #[inline]
    pub fn presence(&self) -> &'a Presence {
        self.placed.presence()
    }

    /// For a character, how far its carrier is going to take `point` when it next steps.
    #[inline]
    pub fn pending_carry(&self, point: DVec3) -> DVec3 {
        let Presence { carrier_pose, tick, .. } = *self.presence();
        self.carrier().map_or(DVec3::ZERO, |carrier| carrier.carry_since(carrier_pose, tick, point))
    }
}

/// How far a platform's `motion` takes `point`.
#[inline(always)]
pub fn carry_by(motion: &Transform, point: DVec3) -> DVec3 {
    let carry = motion.point(point) - point;
    // A longer carry comes of damaged state, and sweeping it could take seconds.
    if carry.length_squared() <= f64::from(MAX_MOVE * MAX_MOVE) { carry } else { DVec3::ZERO }
}
