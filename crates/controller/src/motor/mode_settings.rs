//! The settings of each way of moving other than running.

use crate::LedgeSearch;

/// Jumping off a wall that the character is pressing against in the air.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(default, deny_unknown_fields)
)]
#[non_exhaustive]
pub struct WallJump {
    /// 5 m/s, away from the wall. Upward it is the usual jump.
    pub push_speed: f32,
    /// 1 s before the same wall can be used again. Too short lets one wall be climbed.
    pub cooldown: f32,
}

impl Default for WallJump {
    fn default() -> Self {
        Self { push_speed: 5.0, cooldown: 1.0 }
    }
}

/// Climbing onto a ledge that the character wishes toward, in place of a jump or while jump is held in the air.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(default, deny_unknown_fields)
)]
#[non_exhaustive]
pub struct Mantle {
    /// Which ledges it reaches.
    pub search: LedgeSearch,
    /// 3.5 m/s, up and then across. Too slow takes control away for long; too fast is a teleport.
    pub speed: f32,
}

impl Default for Mantle {
    fn default() -> Self {
        Self { search: LedgeSearch::default(), speed: 3.5 }
    }
}

/// How ladders feel. Angles are in radians, from straight toward the ladder or straight away.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(default, deny_unknown_fields)
)]
#[non_exhaustive]
pub struct LadderSettings {
    /// 70°: a wish within this climbs or descends. Too wide can't cross a ladder; too narrow stalls on it.
    pub climb_angle: f32,
    /// 35°: a wish within this doesn't move it sideways. Too wide can't step off; too narrow slides off.
    pub straight_angle: f32,
    /// 0.6 m beyond the capsule in which the ladder's wall is sought.
    pub wall_reach: f32,
    /// 0.5: the share of the jump speed with which it jumps off, both upward and away.
    pub jump_off: f32,
    /// 0.4 s after leaving by a jump or a blow, in which it takes hold of no ladder.
    pub release_time: f32,
    /// 3 m/s: a greater impulse knocks it off. A lesser one only shifts it.
    pub knock_off_speed: f32,
}

impl LadderSettings {
    pub(super) const DEFAULT: Self = Self {
        climb_angle: 70.0_f32.to_radians(),
        straight_angle: 35.0_f32.to_radians(),
        wall_reach: 0.6,
        jump_off: 0.5,
        release_time: 0.4,
        knock_off_speed: 3.0,
    };
}

impl Default for LadderSettings {
    fn default() -> Self {
        Self::DEFAULT
    }
}

/// How water feels.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(default, deny_unknown_fields)
)]
#[non_exhaustive]
pub struct WaterSettings {
    /// 0.65 of the height. With this point under water it swims, and in shallower water it wades.
    pub chest: f32,
    /// 0.12 m under the surface at which the chest floats. Too deep drowns the eye; zero bobs in and out.
    pub float_depth: f32,
    /// 1.5 m/s of floating up for each metre too deep. With zero it stays at any depth.
    pub buoyancy: f32,
    /// 6 a second: how fast the water takes away a difference from the wish. Too low plunges deep.
    pub drag: f32,
    /// 0.6 m over the surface that it can get its feet, to climb out.
    pub leap_height: f32,
}

impl WaterSettings {
    pub(super) const DEFAULT: Self =
        Self { chest: 0.65, float_depth: 0.12, buoyancy: 1.5, drag: 6.0, leap_height: 0.6 };
}

impl Default for WaterSettings {
    fn default() -> Self {
        Self::DEFAULT
    }
}
