use std::f32::consts::FRAC_PI_2;

#[cfg(feature = "serde")]
use octostep_shapes::internal::unbounded;

use crate::error::check;
use crate::glam;
use crate::mover::tolerance::{MAX_MOVE, MAX_SPEED};
use crate::{LadderSettings, Mantle, SettingsError, WallJump, WaterSettings};

/// Which speed stays the same on a slope.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub enum SlopeSpeed {
    /// The speed as seen from above.
    #[default]
    Horizontal,
    /// The speed along the ground, so that hills take longer.
    AlongSurface,
}

/// How a character's movement feels.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(default, deny_unknown_fields)
)]
#[non_exhaustive]
pub struct MotorSettings {
    /// 5 m/s, running.
    pub speed: f32,
    /// 8 m/s, sprinting.
    pub sprint_speed: f32,
    /// 2.5 m/s, crouched.
    pub crouch_speed: f32,
    /// 40 m/s² toward the wish, on the ground. Too low feels like ice, and too high weightless.
    /// Infinity is at once.
    #[cfg_attr(feature = "serde", serde(with = "unbounded"))]
    pub acceleration: f32,
    /// 6 a second: how fast the difference from the wish decays as well. It brakes high speeds.
    pub damping: f32,
    /// 15 m/s² of steering in the air. With infinity the wish applies at once, even a wish to stop.
    #[cfg_attr(feature = "serde", serde(with = "unbounded"))]
    pub air_acceleration: f32,
    /// 3 m/s: the most that steering in the air can reach. Speed that it left the ground with is kept.
    #[cfg_attr(feature = "serde", serde(with = "unbounded"))]
    pub air_speed: f32,
    /// Which speed stays the same on a slope.
    pub slope_speed: SlopeSpeed,
    /// 30 m/s². Too low, as Earth's is in a game, feels floaty; too high makes jumps a twitch.
    pub gravity: f32,
    /// 55 m/s: gravity adds nothing to a fall this fast.
    #[cfg_attr(feature = "serde", serde(with = "unbounded"))]
    pub terminal_speed: f32,
    /// 8 m/s, which reaches 1.07 m. Zero turns jumping off.
    pub jump_speed: f32,
    /// 0.1 s after walking off a ledge in which a jump still works. Too long looks like flying.
    pub coyote_time: f32,
    /// 0.1 s for which a press waits for the ground. Too long jumps when nobody meant to.
    pub jump_buffer: f32,
    /// The share of a jump's rising speed that is kept when the button is let go; 1, so all jumps are alike.
    pub jump_release: f32,
    /// Jumps in the air between landings; none.
    pub air_jumps: u8,
    /// Jumps off walls; `None`, so there are none.
    pub wall_jump: Option<WallJump>,
    /// 2 m/s: the fastest that it climbs a ladder.
    pub ladder_speed: f32,
    /// 3 m/s: the fastest that it swims.
    pub swim_speed: f32,
    /// 0.2 s. On the ground, in water and in flight, an [acceleration](crate::Input::acceleration)
    /// makes it drift at the speed that it would give in this time.
    pub drift_time: f32,
    /// The rest of how ladders feel.
    pub ladder: LadderSettings,
    /// The rest of how water feels.
    pub water: WaterSettings,
    /// Climbing onto ledges; `None`, so it doesn't.
    pub mantle: Option<Mantle>,
}

impl MotorSettings {
    pub(super) const DEFAULT: Self = Self {
        speed: 5.0,
        sprint_speed: 8.0,
        crouch_speed: 2.5,
        acceleration: 40.0,
        damping: 6.0,
        air_acceleration: 15.0,
        air_speed: 3.0,
        slope_speed: SlopeSpeed::Horizontal,
        gravity: 30.0,
        terminal_speed: 55.0,
        jump_speed: 8.0,
        coyote_time: 0.1,
        jump_buffer: 0.1,
        jump_release: 1.0,
        air_jumps: 0,
        wall_jump: None,
        ladder_speed: 2.0,
        swim_speed: 3.0,
        drift_time: 0.2,
        ladder: LadderSettings::DEFAULT,
        water: WaterSettings::DEFAULT,
        mantle: None,
    };

    /// These settings with infinite accelerations and air speed: the wish applies at once, anywhere.
    #[must_use]
    pub const fn instant(self) -> Self {
        let acceleration = f32::INFINITY;
        let air_acceleration = f32::INFINITY;
        let air_speed = f32::INFINITY;
        Self { acceleration, air_acceleration, air_speed, ..self }
    }

    #[inline(always)]
    pub(crate) fn validate(&self) -> Result<(), SettingsError> {
        /// Seconds. A longer timer is a mistake, such as milliseconds.
        const MAX_TIMER: f32 = 60.0;
        /// A rate per second. This much already stops anything within a tick.
        const MAX_DAMPING: f32 = 1e6;
        /// A larger factor is a mistake, such as a percentage.
        const MAX_SHARE: f32 = 20.0;
        check_all([
            ("speed", self.speed, MAX_SPEED),
            ("sprint_speed", self.sprint_speed, MAX_SPEED),
            ("crouch_speed", self.crouch_speed, MAX_SPEED),
            ("acceleration", self.acceleration, f32::INFINITY),
            ("damping", self.damping, MAX_DAMPING),
            ("air_acceleration", self.air_acceleration, f32::INFINITY),
            ("air_speed", self.air_speed, f32::INFINITY),
            ("gravity", self.gravity, MAX_SPEED),
            ("terminal_speed", self.terminal_speed, f32::INFINITY),
            ("jump_speed", self.jump_speed, MAX_SPEED),
            ("coyote_time", self.coyote_time, MAX_TIMER),
            ("jump_buffer", self.jump_buffer, MAX_TIMER),
            ("jump_release", self.jump_release, 1.0),
            ("ladder_speed", self.ladder_speed, MAX_SPEED),
            ("swim_speed", self.swim_speed, MAX_SPEED),
            ("drift_time", self.drift_time, MAX_TIMER),
            ("ladder.climb_angle", self.ladder.climb_angle, FRAC_PI_2),
            ("ladder.straight_angle", self.ladder.straight_angle, FRAC_PI_2),
            ("ladder.wall_reach", self.ladder.wall_reach, MAX_MOVE),
            ("ladder.jump_off", self.ladder.jump_off, MAX_SHARE),
            ("ladder.release_time", self.ladder.release_time, MAX_TIMER),
            ("ladder.knock_off_speed", self.ladder.knock_off_speed, MAX_SPEED),
            ("water.chest", self.water.chest, 1.0),
            ("water.float_depth", self.water.float_depth, MAX_MOVE),
            ("water.buoyancy", self.water.buoyancy, MAX_SHARE),
            ("water.drag", self.water.drag, MAX_DAMPING),
            ("water.leap_height", self.water.leap_height, MAX_MOVE),
        ])?;
        if let Some(Mantle { search, speed }) = self.mantle {
            search.validate()?;
            check("mantle.speed", speed, 0.01..=MAX_SPEED)?;
        }
        let Some(WallJump { push_speed, cooldown }) = self.wall_jump else { return Ok(()) };
        check("wall_jump.push_speed", push_speed, 0.0..=MAX_SPEED)?;
        check("wall_jump.cooldown", cooldown, 0.0..=MAX_TIMER)
    }
}

/// Checks that each named value is from zero to its most, with one branch if all are.
#[inline(always)]
#[expect(clippy::disallowed_types, reason = "`Vec4` is only compared")]
fn check_all<const N: usize>(values: [(&'static str, f32, f32); N]) -> Result<(), SettingsError> {
    // Four at a time, since every step checks them.
    let mut are_allowed = glam::BVec4A::TRUE;
    for first in (0..N).step_by(4) {
        let [a, b, c, d] = [0, 1, 2, 3].map(|lane| values[first.min(N - 4) + lane]);
        let four = glam::Vec4::new(a.1, b.1, c.1, d.1);
        are_allowed &=
            four.cmpge(glam::Vec4::ZERO) & four.cmple(glam::Vec4::new(a.2, b.2, c.2, d.2));
    }
    if are_allowed.all() {
        return Ok(());
    }
    values.into_iter().try_for_each(|(name, value, most)| check(name, value, 0.0..=most))
}

impl Default for MotorSettings {
    fn default() -> Self {
        Self::DEFAULT
    }
}
