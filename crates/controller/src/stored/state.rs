use octostep_spatial::internal::{Format, Migrate};
use serde::{Deserialize, Deserializer};

use crate::glam::Vec3;
use crate::{Body, Mode, MotorState, State};

#[derive(Deserialize)]
#[serde(remote = "State")]
struct CurrentState {
    format: Format<2>,
    body: Body,
    motor: MotorState,
}

#[derive(Deserialize)]
struct MotorState1 {
    mode: Mode,
    noclip: bool,
    impulse: Vec3,
    coyote_timer: f32,
    buffer_timer: f32,
    release_timer: f32,
    air_jumps_used: u8,
    wall: Option<Vec3>,
    last_wall: Vec3,
    wall_timer: f32,
}

impl From<MotorState1> for MotorState {
    fn from(old: MotorState1) -> Self {
        Self {
            mode: old.mode,
            noclip: old.noclip,
            impulse: old.impulse,
            coyote_timer: old.coyote_timer,
            buffer_timer: old.buffer_timer,
            release_timer: old.release_timer,
            air_jumps_used: old.air_jumps_used,
            wall: old.wall,
            last_wall: old.last_wall,
            wall_timer: old.wall_timer,
            ..Self::default()
        }
    }
}

impl Migrate for State {
    const NAME: &str = "State";
    const FIELDS: &[&str] = &["format", "body", "motor"];

    fn read<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        CurrentState::deserialize(deserializer)
    }

    fn read_format_1<'de, D: Deserializer<'de>>(fields: D) -> Result<Self, D::Error> {
        let (body, motor): (Body, MotorState1) = Deserialize::deserialize(fields)?;
        Ok(Self::from_parts(body, motor.into()))
    }
}

impl<'de> Deserialize<'de> for State {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Self::migrate(deserializer)
    }
}
