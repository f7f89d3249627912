use super::edit::checked_bounds;
use super::hierarchy::Hierarchy;
use super::placed::Placement;
use super::snapshot::SavedCollider;
use crate::{ColliderId, Role, Scene, SceneError, SceneSnapshot};

impl Scene {
    /// Puts everything back as `snapshot` has it, in this scene or in one with the same ids. Nobody
    /// is carried or pushed. To load a saved game, add the level's colliders first.
    ///
    /// | a collider that is | a character | any other |
    /// |---|---|---|
    /// | only in the scene | is removed | stays, or goes where its track or its parent has it |
    /// | only in the snapshot | is added | is an error if it had moved or had a track, and is otherwise left out |
    ///
    /// # Errors
    /// If the snapshot is damaged, or the scene lacks a collider that had moved or had a track. Add
    /// that again first, or have the snapshot [forget](SceneSnapshot::retain) it.
    pub fn restore(&mut self, snapshot: &SceneSnapshot) -> Result<(), SceneError> {
        self.check_snapshot(snapshot)?;
        let hierarchy = self.restored_hierarchy(snapshot)?;
        let newer = self.iter().map(|placed| placed.id).filter(|&id| snapshot.get(id).is_none());
        let mut newer = Vec::from_iter(newer);
        newer.sort_unstable();
        for saved in &snapshot.colliders {
            self.put_back(saved)?;
        }
        for &(id, presence) in &snapshot.presences {
            self.set_presence(id, presence)?;
        }
        self.tracks.retain(|id, _| snapshot.get(*id).is_none());
        self.tracks.extend(snapshot.tracks.iter().cloned());
        (self.hierarchy, self.clock, self.next_id) = (hierarchy, snapshot.clock, snapshot.next_id);
        self.restores += 1;
        newer.into_iter().try_for_each(|id| self.rewind_newer(id))
    }

    /// Takes a collider that the snapshot doesn't have back to the restored time.
    fn rewind_newer(&mut self, id: ColliderId) -> Result<(), SceneError> {
        let placed = self.placed(id)?;
        if placed.collider.role() == Role::Character {
            return self.remove(id).map(drop);
        }
        // Its last move and teleport are in the future now, and would happen again when that comes.
        let (old, now) = (placed.placement, self.tick());
        let [moved_at, teleported_at] =
            [old.moved_at, old.teleported_at].map(|tick| tick.map(|tick| tick.min(now)));
        self.place(id, Placement { previous: old.pose, moved_at, teleported_at, ..old })?;
        // It can't fail the restore, which is done. If it would leave the range, it stays where it is.
        if let Some(attachment) = self.hierarchy.get(id) {
            self.attach(id, attachment.parent, attachment.offset).ok();
        }
        if let Some(track) = self.tracks.get(&id).cloned() {
            self.jump_onto(id, &track).ok();
        }
        Ok(())
    }

    /// The snapshot's attachments, and then those of newer colliders.
    fn restored_hierarchy(&self, snapshot: &SceneSnapshot) -> Result<Hierarchy, SceneError> {
        let mut hierarchy = Hierarchy::default();
        for &(child, attachment) in &snapshot.attachments {
            let is_saved = |id| snapshot.get(id).is_some_and(|saved| saved.character.is_none());
            let is_sound = is_saved(child) && is_saved(attachment.parent);
            if !(is_sound
                && attachment.offset.is_valid()
                && hierarchy.can_attach(child, attachment.parent))
            {
                return Err(SceneError::DamagedSnapshot);
            }
            if self.get(child).and(self.get(attachment.parent)).is_some() {
                hierarchy.set(child, Some(attachment));
            }
        }
        for (child, attachment) in self.hierarchy.iter() {
            if snapshot.get(child).is_none() && hierarchy.can_attach(child, attachment.parent) {
                hierarchy.set(child, Some(attachment));
            }
        }
        Ok(hierarchy)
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
        let SceneSnapshot { clock, colliders, tracks, presences, .. } = snapshot;
        let is_character = |id| snapshot.get(id).is_some_and(|saved| saved.character.is_some());
        let is_sound = clock.time.is_finite()
            && (0.0..f32::INFINITY).contains(&clock.dt)
            && colliders.is_sorted_by(|a, b| a.id < b.id)
            && tracks.is_sorted_by(|a, b| a.0 < b.0)
            && presences.iter().all(|(id, presence)| is_character(*id) && presence.is_valid());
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
