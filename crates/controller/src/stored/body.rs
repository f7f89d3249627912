use octostep_spatial::ColliderId;
use octostep_spatial::internal::{Format, Migrate};
use serde::{Deserialize, Deserializer};

use crate::glam::{DVec3, Vec3};
use crate::{Body, Carrier, Footing, Intent, Stance};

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
    terrain_overhead: Option<ColliderId>,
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
        "terrain_overhead",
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
