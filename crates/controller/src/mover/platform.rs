//! Being carried and pushed by colliders that move.

use octostep_shapes::internal::precise::Transform;
use octostep_spatial::internal::{FilterInternals, PlacedInternals, SceneInternals};
use octostep_spatial::{ColliderId, Placed, Pose};

use super::Trip;
use super::part::Heed;
use super::tolerance::{MAX_MISSED_TICKS, MAX_MOVE, MAX_PUSH_ROUNDS, NO_MOVE, OVERLAP};
use crate::Body;
use crate::glam::{DVec3, Vec3};

/// What moves a point along with a collider that goes from `from` to `to`.
fn change(from: &Pose, to: &Pose) -> Transform {
    Transform::from(to).after(&Transform::from(from).inverse())
}

impl Trip<'_> {
    /// Where the feet are once the ground has carried them, as far as still things let it.
    #[inline]
    pub(super) fn ride(&mut self, body: &Body, feet: DVec3) -> DVec3 {
        let Some(ground) = body.ground().filter(|_| self.scene.has_changing()) else { return feet };
        let Some(platform) = self.scene.get(ground.target.collider) else { return feet };
        if platform.pose() == ground.pose && platform.collider().surface_velocity == Vec3::ZERO {
            return feet;
        }
        self.carry(feet, platform, &ground.pose, body.tick)
    }

    fn carry(&mut self, feet: DVec3, platform: &Placed, seen_at: &Pose, seen_in: u64) -> DVec3 {
        let (tick, up) = (self.scene.tick(), self.figure.up);
        let has_jumped =
            seen_in > tick || platform.teleported_at().is_some_and(|teleport| teleport >= seen_in);
        let from = match has_jumped {
            false => *seen_at,
            true if seen_in == tick => platform.pose(),
            true => platform.pose_before(tick),
        };
        let change = change(&from, &platform.pose());
        let ticks = tick.saturating_sub(seen_in).min(MAX_MISSED_TICKS);
        let run = belt_velocity(platform) * (f64::from(self.scene.dt()) * ticks as f64);
        let carry = self.carried_by(&change, feet);
        let wanted = carry + run;
        if !(self.prepared.filter().admits_collider(platform)
            && from.is_valid()
            && wanted.length() <= MAX_MOVE.into())
        {
            return feet;
        }
        if from.rotation != platform.pose().rotation {
            let ahead = up.any_orthonormal_vector();
            let turned = change.vector(ahead);
            self.report.turn += libm::atan2(ahead.cross(turned).dot(up), ahead.dot(turned)) as f32;
        }
        self.carried = Some((platform.id(), carry));
        self.shift(feet, wanted, Heed::StillExcept(platform.id()))
    }

    /// Where the feet are once everything that moved this tick has pushed them from its way.
    /// They were at `before` when it began.
    pub(super) fn give_way(&mut self, before: DVec3, mut feet: DVec3) -> DVec3 {
        let mut pushers = std::mem::take(&mut self.near.pushers);
        pushers.sort_unstable();
        for pusher in pushers.iter().filter_map(|&id| self.scene.get(id)) {
            // From where it would be had it moved with the pusher, it slides back to where it is.
            let mut clear = match self.carried {
                Some((platform, carry)) if platform == pusher.id() => before + carry,
                _ => before + self.carried_by(&self.this_ticks_change(pusher), before),
            };
            for _ in 0..MAX_PUSH_ROUNDS {
                clear = self.shift(clear, feet - clear, Heed::Only(pusher.id()));
                if clear.distance(feet) < NO_MOVE {
                    break;
                }
                feet = self.shift(feet, clear - feet, Heed::StillExcept(pusher.id()));
                if clear.distance(feet) < OVERLAP {
                    break;
                }
            }
        }
        self.near.pushers = pushers;
        feet
    }

    /// How fast a collider's surface moves at `feet`.
    #[inline]
    pub(super) fn velocity_of(&self, collider: ColliderId, feet: DVec3) -> DVec3 {
        let Some(platform) = self.scene.get(collider) else { return DVec3::ZERO };
        let has_moved = platform.pose_before(self.scene.tick()) != platform.pose();
        if !has_moved || self.scene.dt() == 0.0 {
            return belt_velocity(platform);
        }
        // Looking back, so that it is the velocity with which the point arrived here.
        let back = self.carried_by(&self.this_ticks_change(platform).inverse(), feet);
        belt_velocity(platform) - back / f64::from(self.scene.dt())
    }

    /// How far a platform carries `point` in this tick.
    #[inline]
    pub(super) fn ride_of(&self, platform: &Placed, point: DVec3) -> DVec3 {
        let run = belt_velocity(platform) * f64::from(self.scene.dt());
        if platform.pose_before(self.scene.tick()) == platform.pose() {
            return run;
        }
        self.this_ticks_change(platform).point(point) - point + run
    }

    fn this_ticks_change(&self, placed: &Placed) -> Transform {
        change(&placed.pose_before(self.scene.tick()), &placed.pose())
    }

    /// The capsule stays upright, so only its lower cap's centre keeps its gap to a tilting floor.
    fn carried_by(&self, change: &Transform, feet: DVec3) -> DVec3 {
        let cap = self.figure.axis(feet).start;
        change.point(cap) - cap
    }
}

#[inline]
fn belt_velocity(platform: &Placed) -> DVec3 {
    let velocity = platform.collider().surface_velocity;
    if velocity == Vec3::ZERO {
        DVec3::ZERO
    } else {
        platform.transform().vector(velocity.as_dvec3())
    }
}
