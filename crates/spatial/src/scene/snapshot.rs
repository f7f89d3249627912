use super::placed::Placement;
use super::{Clock, SceneInternals};
use crate::{Capsule, ColliderId, Role, Scene, SceneError, Shape, Track};

/// All of a scene that play changes: its clock, poses, switches and tracks. It holds no meshes.
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct SceneSnapshot {
    #[cfg(feature = "serde")]
    format: octostep_shapes::internal::stored::Format<1>,
    clock: Clock,
    colliders: Vec<Saved>,
    tracks: Vec<(ColliderId, Track)>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
struct Saved {
    id: ColliderId,
    placement: Placement,
    /// A character's, which crouching changes.
    capsule: Option<Capsule>,
}

impl Scene {
    /// Saves where everything is.
    #[must_use]
    pub fn snapshot(&self) -> SceneSnapshot {
        let saved = self.iter().map(|placed| {
            let capsule = match (placed.collider.role(), placed.collider.shape()) {
                (Role::Character, Some(Shape::Capsule(capsule))) => Some(*capsule),
                _ => None,
            };
            Saved { id: placed.id, placement: placed.placement, capsule }
        });
        let mut colliders: Vec<_> = saved.collect();
        colliders.sort_unstable_by_key(|saved| saved.id);
        SceneSnapshot {
            #[cfg(feature = "serde")]
            format: octostep_shapes::internal::stored::Format,
            clock: self.clock,
            colliders,
            tracks: self.tracks.clone(),
        }
    }

    /// Puts everything back as `snapshot` has it, in this scene or in one with the same ids.
    ///
    /// Nobody is carried or pushed. Colliders that were added since stay as they are.
    ///
    /// # Errors
    /// If a collider has been removed since, or the snapshot is damaged.
    pub fn restore(&mut self, snapshot: &SceneSnapshot) -> Result<(), SceneError> {
        self.check(snapshot)?;
        for &Saved { id, placement, capsule } in &snapshot.colliders {
            if let Some(capsule) = capsule {
                self.place_character(id, capsule, placement.pose, placement.riding)?;
            }
            self.place(id, placement)?;
        }
        let is_newer = |id| snapshot.colliders.binary_search_by_key(&id, |saved| saved.id).is_err();
        self.tracks.retain(|(id, _)| is_newer(*id));
        self.tracks.extend_from_slice(&snapshot.tracks);
        self.tracks.sort_unstable_by_key(|(id, _)| *id);
        self.clock = snapshot.clock;
        Ok(())
    }

    fn check(&self, snapshot: &SceneSnapshot) -> Result<(), SceneError> {
        let SceneSnapshot { clock, colliders, tracks, .. } = snapshot;
        let is_sound = clock.time.is_finite()
            && (0.0..f32::INFINITY).contains(&clock.dt)
            && colliders.is_sorted_by(|a, b| a.id < b.id)
            && colliders
                .iter()
                .filter_map(|saved| saved.capsule)
                .all(|capsule| Shape::from(capsule).is_valid())
            && tracks.iter().all(|(_, track)| track.validate().is_ok());
        if !is_sound {
            return Err(SceneError::DamagedSnapshot);
        }
        for &Saved { id, placement, capsule } in colliders {
            let collider = &self.get(id).ok_or(SceneError::NoSuchCollider(id))?.collider;
            if capsule.is_some() && collider.role() != Role::Character {
                return Err(SceneError::NotACharacter(id));
            }
            placement.swept(&capsule.map_or(collider.bounds(), |capsule| capsule.bounds()))?;
        }
        tracks.iter().try_for_each(|(id, track)| self.check_track(*id, Some(track)))
    }
}
