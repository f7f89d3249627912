//! The frame of reference in which a step is made: that of the character's carrier.
//!
//! The character is first moved along with the frame. All that moved in the same way is then a still
//! level to it, however many colliders that is. Everything else is a pusher, the static world included.

use octostep_shapes::internal::precise::Transform;
use octostep_spatial::{ColliderId, Pose};

use super::platform::{Platform, carry_by};
use crate::glam::{DMat3, DVec3};
use crate::mover::tolerance::{HEIGHT_ROUNDING, MAX_SPEED, POSE_ROUNDING};
use crate::{Body, Footing, Ground};

#[derive(Clone, Copy, Debug, Default)]
pub struct Frame {
    pub carrier: Option<ColliderId>,
    /// Whether that is a lone solid that has never moved, so that this is the world's own frame.
    pub is_static: bool,
    /// Whether the character stands on the carrier or is inside it, rather than in free flight.
    pub is_held: bool,
    /// How far it has taken the character since that last stepped.
    pub carry: DVec3,
    /// The part of that which was in ticks that the character missed.
    pub missed: DVec3,
    /// How it has turned since then, if it has.
    pub turn: Option<DMat3>,
    /// Its velocity in this tick, at the character's place.
    pub velocity: DVec3,
    /// Metres by which the rounding of poses can make two equal moves differ.
    pub rounding: f64,
    /// Its motion in this tick, if it has any.
    motion: Option<Transform>,
    /// The centre of the capsule's lower cap at the character's last step. The capsule stays upright,
    /// and this is the one point of it that keeps its gap to a floor that tilts.
    pub(super) cap: DVec3,
    pub last_step: u64,
    /// What was crushing it then. That stays a pusher even if it has stopped, so the walls still win.
    pub crusher: Option<ColliderId>,
    /// Whether this is the character's first move in the scene's tick. A second step in one tick
    /// must not push it again, and one that has just been placed wasn't there to be pushed.
    pub is_first_in_tick: bool,
}

impl Frame {
    /// The frame of the carrier with this `id`, if that hasn't moved, in the scene's `tick`.
    #[inline(always)]
    pub fn still(id: Option<ColliderId>, body: &Body, cap: DVec3, tick: u64) -> Self {
        let last_step = body.tick;
        let is_first_in_tick = last_step != tick && body.footing != Footing::Placed;
        // A crusher that has cut into the capsule can count as its ground. It must not drag it
        // through the real floor.
        let is_sunk = |ground: &Ground| {
            cap.distance(ground.point.into()) < cap.distance(body.position) - 2.0 * HEIGHT_ROUNDING
        };
        let is_impaled = body.crushed_by.is_some() && body.ground().is_some_and(is_sunk);
        let is_held = id.is_some() && id == body.carried_by() && body.is_held() && !is_impaled;
        Self {
            carrier: id,
            is_held,
            crusher: body.crushed_by,
            cap,
            last_step,
            is_first_in_tick,
            ..Self::default()
        }
    }

    /// The frame of `carrier`, which was at the given pose at the body's last step.
    #[inline(always)]
    pub fn new(carrier: Option<(Platform, Pose)>, body: &Body, cap: DVec3, tick: u64) -> Self {
        let still = Self::still(carrier.map(|(platform, _)| platform.id()), body, cap, tick);
        let last_step = body.tick;
        let Some((platform, seen_at)) = carrier else { return still };
        let (pose, motion, dt) = (platform.pose(), platform.motion(), platform.tick_length());
        if motion.is_none() && seen_at == pose {
            return still;
        }
        let from = platform.carries_from(seen_at, last_step);
        // A rider that is stepped in every tick saw it where this tick's motion starts.
        let since = motion.filter(|_| from == platform.previous_pose());
        let since = since.unwrap_or_else(|| platform.motion_since(&from));
        let carry = if seen_at == pose { DVec3::ZERO } else { carry_by(&since, cap) };
        let in_this_tick =
            motion.map_or(DVec3::ZERO, |it| cap + carry - it.inverse().point(cap + carry));
        let velocity = if dt > 0.0 { in_this_tick / dt } else { DVec3::ZERO };
        let pivot = pose.translation.as_dvec3();
        Self {
            carry,
            missed: carry - in_this_tick,
            turn: (from.rotation != pose.rotation).then_some(since.rotation),
            velocity: velocity.clamp_length_max(MAX_SPEED.into()),
            rounding: POSE_ROUNDING * (pivot.abs().max_element() + pivot.distance(cap) + 1.0),
            motion,
            ..still
        }
    }

    /// This frame, for a carrier that is known to be [static](Self::is_static).
    #[inline(always)]
    pub fn into_static(self) -> Self {
        Self { is_static: true, ..self }
    }

    /// Whether it is the static world's frame too.
    #[inline]
    pub fn is_still(&self) -> bool {
        self.motion.is_none() && self.carry == DVec3::ZERO
    }

    /// How it turned in this tick.
    pub fn rotation(&self) -> DMat3 {
        self.motion.map_or(DMat3::IDENTITY, |motion| motion.rotation)
    }

    /// Whether `platform` is still in this frame.
    #[inline]
    pub fn holds(&self, platform: Platform) -> bool {
        if Some(platform.id()) == self.carrier {
            return true;
        }
        if !platform.has_moved_since(self.last_step) {
            return self.is_still();
        }
        match (self.motion, platform.motion()) {
            (Some(ours), Some(theirs)) => {
                let cap = self.cap + self.missed;
                ours.point(cap).abs_diff_eq(theirs.point(cap), self.rounding)
                    && ours.rotation.abs_diff_eq(theirs.rotation, 4.0 * POSE_ROUNDING)
            }
            (ours, theirs) => ours.is_none() && theirs.is_none(),
        }
    }

    /// How far the character would have gone since its last step, had it moved along with `platform`.
    ///
    /// The scene knows only this tick's moves. A collider that also moved in missed ticks is taken
    /// to have gone along with the frame then, as the other parts of a vehicle do.
    pub fn carry_with(&self, platform: Platform) -> DVec3 {
        if !platform.has_moved_since(self.last_step) {
            return DVec3::ZERO;
        }
        let cap = self.cap + self.missed;
        platform.motion().map_or(cap, |motion| motion.point(cap)) - self.cap
    }

    /// How fast `platform` moves at `point`, relative to this frame.
    #[inline]
    pub fn velocity_of(&self, platform: Platform, point: DVec3) -> DVec3 {
        if self.holds(platform) { DVec3::ZERO } else { platform.velocity_at(point) - self.velocity }
    }
}
