//! Ladders. Wishing toward the wall climbs, and wishing away from it descends.

use octostep_spatial::VolumeKind;

use super::steer::Trajectory;
use super::{Mode, MotorContext};
use crate::glam::DVec3;

/// A cosine. A wish within 70° of the wall's normal is toward it or away from it.
const HEAD_ON: f64 = 0.34;
/// Metres beyond the capsule in which a ladder's wall is sought.
const WALL_REACH: f32 = 0.6;
/// Seconds after jumping off in which no ladder is taken hold of.
const RELEASE_TIME: f32 = 0.4;
/// A share of the jump speed, both upward and away.
const JUMP_OFF: f64 = 0.5;

impl MotorContext<'_> {
    /// The climb, if it is on a ladder.
    pub(super) fn climb(&mut self) -> Option<Trajectory> {
        let ladder = self.volumes(VolumeKind::Ladder).next()?;
        let feet = self.body.position + self.pending_carry();
        let bounds = ladder.bounds();
        let half_height = bounds.size().as_dvec3().dot(self.up.abs()) / 2.0;
        let below_top = (bounds.center().as_dvec3() - feet).dot(self.up) + half_height;
        let wall = self.wall_behind(feet, below_top);
        let outward = wall.unwrap_or_else(|| {
            self.horizontal(feet - bounds.center().as_dvec3()).normalize_or_zero()
        });

        let wish = self.wish.clamp_length_max(self.settings.ladder_speed.into());
        let horizontal = self.horizontal(wish);
        let inward = -wish.dot(outward);
        let is_head_on = inward.abs() > horizontal.length() * HEAD_ON;
        let rise = if is_head_on { wish.length().copysign(inward) } else { wish.dot(self.up) };
        // From the ground it is only ever climbed up, and from its lower half.
        if self.body.ground().is_some() && (rise <= 0.0 || below_top < half_height) {
            return None;
        }
        if self.state.mode == Mode::Climbing && self.wants_to_jump() {
            let speed = f64::from(self.settings.jump_speed) * JUMP_OFF;
            self.push_off(outward, speed);
            self.jump(speed);
            self.state.release_timer = RELEASE_TIME;
            return None;
        }
        // Leaning in takes it over the top, but would take it through a ladder with no wall.
        let is_at_top = below_top < f64::from(self.body_settings.radius);
        let lean = if wall.is_some() || is_at_top { inward.max(0.0) } else { 0.0 };
        let sideways = horizontal + outward * inward;
        Some(Trajectory::steady(sideways - outward * lean + self.up * rise, self.dt))
    }

    /// The horizontal normal of the wall, found beside the character's middle or under the ladder's top.
    fn wall_behind(&self, feet: DVec3, below_top: f64) -> Option<DVec3> {
        let settings = self.body_settings;
        let height = f64::from(settings.height / 2.0).min(below_top - f64::from(settings.radius));
        let from = (feet + self.up * height).as_vec3();
        let reach = settings.radius + WALL_REACH;
        let hit = self.query_solids(|scene, solids| scene.closest_point(from, reach, solids))?;
        let normal = self.horizontal(hit.normal.as_dvec3());
        (normal.length() > HEAD_ON).then(|| normal.normalize())
    }
}
