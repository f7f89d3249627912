//! Reads a stored [`SceneSnapshot`], of any format.

use serde::{Deserialize, Deserializer};

use super::hierarchy::Attachment;
use super::snapshot::SavedCollider;
use super::{Clock, Presence};
use crate::internal::{Format, Migrate};
use crate::{ColliderId, SceneSnapshot, Track};

#[derive(Deserialize)]
struct Current {
    format: Format<2>,
    clock: Clock,
    next_id: u64,
    colliders: Vec<SavedCollider>,
    tracks: Vec<(ColliderId, Track)>,
    #[serde(default)]
    attachments: Vec<(ColliderId, Attachment)>,
    #[serde(default)]
    presences: Vec<(ColliderId, Presence)>,
}

impl From<Current> for SceneSnapshot {
    fn from(stored: Current) -> Self {
        let Current { format, clock, next_id, colliders, tracks, attachments, presences } = stored;
        let mut snapshot =
            Self { format, clock, next_id, colliders, tracks, attachments, presences };
        if snapshot.presences.is_empty() {
            snapshot.presences = presences_of_format_1(&snapshot);
        }
        snapshot
    }
}

/// Format 1 has no presences. Its characters count as having just stepped, and as standing still.
fn presences_of_format_1(snapshot: &SceneSnapshot) -> Vec<(ColliderId, Presence)> {
    let characters = snapshot.colliders.iter().filter(|saved| saved.character.is_some());
    let presence = |saved: &SavedCollider| {
        let carrier = saved.placement.riding.and_then(|id| snapshot.get(id));
        let carrier_pose = carrier.map(|carrier| carrier.placement.pose).unwrap_or_default();
        (saved.id, Presence { tick: snapshot.tick(), carrier_pose, ..Presence::default() })
    };
    characters.map(presence).collect()
}

impl Migrate for SceneSnapshot {
    const NAME: &str = "SceneSnapshot";
    const FIELDS: &[&str] =
        &["format", "clock", "next_id", "colliders", "tracks", "attachments", "presences"];

    fn read<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Current::deserialize(deserializer).map(Self::from)
    }

    fn read_format_1<'de, D: Deserializer<'de>>(fields: D) -> Result<Self, D::Error> {
        let (clock, next_id, colliders, tracks) = Deserialize::deserialize(fields)?;
        let (format, attachments, presences) = Default::default();
        Ok(Current { format, clock, next_id, colliders, tracks, attachments, presences }.into())
    }
}

impl<'de> Deserialize<'de> for SceneSnapshot {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Self::migrate(deserializer)
    }
}
