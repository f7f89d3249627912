use super::edit::checked_bounds;
use super::snapshot::SavedCollider;
use crate::{Role, Scene, SceneError, SceneSnapshot};

impl Scene {
    /// Puts everything back as `snapshot` has it, in this scene or in one with the same ids. Nobody
    /// is carried or pushed.
    ///
    /// | a collider that is | a character | any other |
    /// |---|---|---|
    /// | only in the scene | is removed | stays as it is |
    /// | only in the snapshot | is added | is an error, unless it had never moved |
    ///
    /// # Errors
    /// If the snapshot is damaged, or the scene lacks a collider that had moved or had a track. Add
    /// that again first, or have the snapshot [forget](SceneSnapshot::retain) it.
    pub fn restore(&mut self, snapshot: &SceneSnapshot) -> Result<(), SceneError> {
        self.check_snapshot(snapshot)?;
        let newer = self.iter().filter(|placed| snapshot.get(placed.id).is_none());
        let characters = newer.filter(|placed| placed.collider.role() == Role::Character);
        for id in Vec::from_iter(characters.map(|placed| placed.id)) {
            self.remove(id)?;
        }
        for saved in &snapshot.colliders {
            self.put_back(saved)?;
        }
        self.tracks.retain(|(id, _)| snapshot.get(*id).is_none());
        self.tracks.extend_from_slice(&snapshot.tracks);
        self.tracks.sort_unstable_by_key(|(id, _)| *id);
        self.clock = snapshot.clock;
        self.next_id = snapshot.next_id;
        Ok(())
    }

    fn put_back(&mut self, saved: &SavedCollider) -> Result<(), SceneError> {
        let &SavedCollider { id, placement, character } = saved;
        match (character, self.get(id)) {
            (Some(character), Some(_)) => _ = self.replace(id, character.to_collider())?,
            (Some(character), None) => {
                self.insert_as(id, character.to_collider(), placement.pose)?
            }
            (None, Some(_)) => {}
            (None, None) => return Ok(()),
        }
        self.place(id, placement)
    }

    /// Finds all that could fail, before anything is changed.
    fn check_snapshot(&self, snapshot: &SceneSnapshot) -> Result<(), SceneError> {
        let SceneSnapshot { clock, colliders, tracks, .. } = snapshot;
        let is_sound = clock.time.is_finite()
            && (0.0..f32::INFINITY).contains(&clock.dt)
            && colliders.is_sorted_by(|a, b| a.id < b.id)
            && tracks.is_sorted_by(|a, b| a.0 < b.0);
        if !is_sound {
            return Err(SceneError::DamagedSnapshot);
        }
        for saved in colliders {
            let is_another_kind = |role| saved.character.is_some() && role != Role::Character;
            if self.get(saved.id).is_some_and(|placed| is_another_kind(placed.collider.role())) {
                return Err(SceneError::NotACharacter(saved.id));
            }
            match saved.in_scene(self) {
                Some(placed) => _ = checked_bounds(&placed.collider, &placed.placement)?,
                None if saved.placement.moved_at.is_none() => {}
                None => return Err(SceneError::NoSuchCollider(saved.id)),
            }
        }
        for (id, track) in tracks {
            let saved = snapshot.get(*id).ok_or(SceneError::DamagedSnapshot)?;
            let placed = saved.in_scene(self).ok_or(SceneError::NoSuchCollider(*id))?;
            track.check_for(&placed.collider)?;
        }
        Ok(())
    }
}
