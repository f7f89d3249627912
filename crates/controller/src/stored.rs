//! Reads a stored [`Body`] or [`Settings`], of any format.

use octostep_shapes::internal::unbounded;
use octostep_spatial::internal::{Format, Migrate};
use octostep_spatial::{ColliderId, Layers, Tag};
use serde::{Deserialize, Deserializer};

use crate::glam::{DVec3, Vec3};
use crate::{Body, BodySettings, Carrier, Footing, Intent, MotorSettings, Settings, Stance};

#[derive(Deserialize)]
#[serde(remote = "Body")]
struct CurrentBody {
    format: Format<2>,
    position: DVec3,
    velocity: Vec3,
    inherited: Vec3,
    up: Vec3,
    stance: Stance,
    footing: Footing,
    tick: u64,
    volumes: Vec<ColliderId>,
    collider: Option<ColliderId>,
    carrier: Option<Carrier>,
    vehicle: Option<Carrier>,
    crushed_by: Option<ColliderId>,
    #[serde(default)]
    intent: Intent,
}

impl Migrate for Body {
    const NAME: &str = "Body";
    const FIELDS: &[&str] = &[
        "format",
        "position",
        "velocity",
        "inherited",
        "up",
        "stance",
        "footing",
        "tick",
        "volumes",
        "collider",
        "carrier",
        "vehicle",
        "crushed_by",
        "intent",
    ];

    fn read<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        CurrentBody::deserialize(deserializer)
    }

    fn read_format_1<'de, D: Deserializer<'de>>(fields: D) -> Result<Self, D::Error> {
        let (position, velocity, inherited, up, stance, footing, tick, volumes, collider): (
            DVec3,
            _,
            _,
            _,
            _,
            _,
            _,
            _,
            _,
        ) = Deserialize::deserialize(fields)?;
        Ok(Self {
            velocity,
            inherited,
            up,
            stance,
            footing,
            tick,
            volumes,
            collider,
            ..Self::at(position)
        })
    }
}

impl<'de> Deserialize<'de> for Body {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Self::migrate(deserializer)
    }
}

#[derive(Deserialize)]
#[serde(remote = "Settings", default = "Settings::default", deny_unknown_fields)]
struct CurrentSettings {
    format: Format<2>,
    body: BodySettings,
    motor: MotorSettings,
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

impl Migrate for Settings {
    const NAME: &str = "Settings";
    const FIELDS: &[&str] = &["format", "body", "motor"];

    fn read<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        CurrentSettings::deserialize(deserializer)
    }

    fn read_format_1<'de, D: Deserializer<'de>>(fields: D) -> Result<Self, D::Error> {
        let (body, motor): (BodySettings1, _) = Deserialize::deserialize(fields)?;
        Ok(Self { format: Format, body: body.into(), motor })
    }
}

impl<'de> Deserialize<'de> for Settings {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Self::migrate(deserializer)
    }
}
