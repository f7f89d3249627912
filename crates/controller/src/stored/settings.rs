use octostep_shapes::internal::unbounded;
use octostep_spatial::internal::{Format, Migrate};
use octostep_spatial::{ColliderId, Layers, Tag};
use serde::{Deserialize, Deserializer};

use crate::glam::Vec3;
use crate::{BodySettings, MotorSettings, Settings, SlopeSpeed, Surface, WallJump};

#[derive(Deserialize)]
#[serde(remote = "Settings", default = "Settings::default", deny_unknown_fields)]
struct CurrentSettings {
    format: Format<2>,
    body: BodySettings,
    motor: MotorSettings,
    surfaces: Vec<Surface>,
}

#[derive(Deserialize)]
struct BodySettings1 {
    radius: f32,
    height: f32,
    crouch_height: f32,
    step_height: f32,
    snap_distance: f32,
    max_slope: f32,
    #[serde(with = "unbounded")]
    ledge_overhang: f32,
    up: Vec3,
    layers: Layers,
    blocked_by: Layers,
    ignored_tags: Vec<Tag>,
    ignored_colliders: Vec<ColliderId>,
}

impl From<BodySettings1> for BodySettings {
    fn from(old: BodySettings1) -> Self {
        Self {
            radius: old.radius,
            height: old.height,
            crouch_height: old.crouch_height,
            step_height: old.step_height,
            snap_distance: old.snap_distance,
            max_slope: old.max_slope,
            ledge_overhang: old.ledge_overhang,
            up: old.up,
            layers: old.layers,
            blocked_by: old.blocked_by,
            ignored_tags: old.ignored_tags,
            ignored_colliders: old.ignored_colliders,
            ..Self::default()
        }
    }
}

#[derive(Deserialize)]
struct MotorSettings1 {
    speed: f32,
    sprint_speed: f32,
    crouch_speed: f32,
    #[serde(with = "unbounded")]
    acceleration: f32,
    damping: f32,
    #[serde(with = "unbounded")]
    air_acceleration: f32,
    #[serde(with = "unbounded")]
    air_speed: f32,
    slope_speed: SlopeSpeed,
    gravity: f32,
    #[serde(with = "unbounded")]
    terminal_speed: f32,
    jump_speed: f32,
    coyote_time: f32,
    jump_buffer: f32,
    jump_release: f32,
    air_jumps: u8,
    wall_jump: Option<WallJump>,
    ladder_speed: f32,
    swim_speed: f32,
}

impl From<MotorSettings1> for MotorSettings {
    fn from(old: MotorSettings1) -> Self {
        Self {
            speed: old.speed,
            sprint_speed: old.sprint_speed,
            crouch_speed: old.crouch_speed,
            acceleration: old.acceleration,
            damping: old.damping,
            air_acceleration: old.air_acceleration,
            air_speed: old.air_speed,
            slope_speed: old.slope_speed,
            gravity: old.gravity,
            terminal_speed: old.terminal_speed,
            jump_speed: old.jump_speed,
            coyote_time: old.coyote_time,
            jump_buffer: old.jump_buffer,
            jump_release: old.jump_release,
            air_jumps: old.air_jumps,
            wall_jump: old.wall_jump,
            ladder_speed: old.ladder_speed,
            swim_speed: old.swim_speed,
            ..Self::default()
        }
    }
}

impl Migrate for Settings {
    const NAME: &str = "Settings";
    const FIELDS: &[&str] = &["format", "body", "motor", "surfaces"];

    fn read<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        CurrentSettings::deserialize(deserializer)
    }

    fn read_format_1<'de, D: Deserializer<'de>>(fields: D) -> Result<Self, D::Error> {
        let (body, motor): (BodySettings1, MotorSettings1) = Deserialize::deserialize(fields)?;
        Ok(Self { body: body.into(), motor: motor.into(), ..Self::default() })
    }
}

impl<'de> Deserialize<'de> for Settings {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Self::migrate(deserializer)
    }
}
