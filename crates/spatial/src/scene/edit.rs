use super::placed::Placement;
use super::track::are_apart;
use super::{Clock, PlacedInternals, TreeKind};
use crate::glam::Vec3;
use crate::{Aabb, Collider, ColliderId, Placed, Pose, Role, Scene, SceneError, Track};

/// Changes. One that fails leaves the scene as it was. They fail if the id isn't in the scene, or
/// if a pose or shape isn't finite or lies beyond [`MAX_COORDINATE`](crate::MAX_COORDINATE).
impl Scene {
    /// Adds a collider under a new id. Scenes built in the same order give the same ids.
    pub fn insert(
        &mut self,
        collider: Collider,
        pose: impl Into<Pose>,
    ) -> Result<ColliderId, SceneError> {
        let mut id = ColliderId(self.next_id);
        while self.handles.contains_key(&id) {
            id.0 = id.0.wrapping_add(1);
        }
        self.insert_as(id, collider, pose)?;
        self.next_id = id.0.wrapping_add(1);
        Ok(id)
    }

    /// Adds a collider under an id of the caller's, which must not be in use.
    pub fn insert_as(
        &mut self,
        id: ColliderId,
        collider: Collider,
        pose: impl Into<Pose>,
    ) -> Result<(), SceneError> {
        if self.handles.contains_key(&id) {
            return Err(SceneError::IdInUse(id));
        }
        // Whoever rode an earlier collider with this id mustn't be carried to the new one.
        let teleported_at = (self.tick() > 0).then_some(self.tick());
        let placement = Placement { teleported_at, ..Placement::at(pose.into()) };
        let bounds = checked_bounds(&collider, &placement)?;
        self.insert_into_tree(TreeKind::Static, Placed { id, collider, placement }, bounds)
    }

    /// Takes a collider out, with its track.
    pub fn remove(&mut self, id: ColliderId) -> Result<Collider, SceneError> {
        let placed = self.remove_from_tree(id)?;
        self.tracks.retain(|(tracked, _)| *tracked != id);
        Ok(placed.collider)
    }

    /// Swaps a collider for another at the same id and pose, such as a chunk for a coarser one.
    pub fn replace(&mut self, id: ColliderId, collider: Collider) -> Result<Collider, SceneError> {
        let placement = self.placement(id)?;
        let bounds = checked_bounds(&collider, &placement)?;
        let tree = self.handles[&id].0;
        let old = self.remove_from_tree(id)?;
        self.insert_into_tree(tree, Placed { id, collider, placement }, bounds)?;
        Ok(old.collider)
    }

    /// Moves a collider during this tick. It carries its riders and pushes what is in its way.
    ///
    /// Call it after [`Self::begin_tick`] and before the characters step, or after [`Self::end_tick`].
    /// If the collider has a track, that takes it back in the next tick.
    pub fn move_to(&mut self, id: ColliderId, pose: impl Into<Pose>) -> Result<(), SceneError> {
        let pose = pose.into();
        let tick = self.tick().wrapping_add(self.clock.is_over.into());
        let placed = self.get(id).ok_or(SceneError::NoSuchCollider(id))?;
        let previous = placed.pose_before(tick);
        self.place(id, Placement { pose, previous, moved_at: Some(tick), ..placed.placement })
    }

    /// Puts a collider somewhere else, without carrying or pushing anyone.
    pub fn teleport(&mut self, id: ColliderId, pose: impl Into<Pose>) -> Result<(), SceneError> {
        let pose = pose.into();
        let teleported_at = Some(self.tick());
        self.place(id, Placement { pose, previous: pose, teleported_at, ..self.placement(id)? })
    }

    /// Switches a collider on or off. One that is off keeps its place, but nothing finds it.
    pub fn set_enabled(&mut self, id: ColliderId, is_enabled: bool) -> Result<(), SceneError> {
        self.place(id, Placement { is_enabled, ..self.placement(id)? })
    }

    /// Has a collider follow `track` from the next tick on, or with `None` leaves it where it is.
    ///
    /// A track's poses are in the world, and its times are on the [scene's clock](Self::time): to
    /// play one from now, use [`Track::starting_at`]. If it has the collider elsewhere now, that
    /// is a teleport.
    pub fn set_track(
        &mut self,
        id: ColliderId,
        track: impl Into<Option<Track>>,
    ) -> Result<(), SceneError> {
        let track = track.into();
        let placed = self.get(id).ok_or(SceneError::NoSuchCollider(id))?;
        if let Some(track) = &track {
            track.check_for(&placed.collider)?;
            let pose = track.pose_at(self.time());
            if are_apart(&pose, &placed.pose()) {
                self.teleport(id, pose)?;
            }
        }
        self.tracks.retain(|(tracked, _)| *tracked != id);
        if let Some(track) = track {
            let place = self.tracks.partition_point(|(tracked, _)| *tracked < id);
            self.tracks.insert(place, (id, track));
        }
        Ok(())
    }

    /// Starts a tick of `dt` seconds, and moves each collider that has a track.
    pub fn begin_tick(&mut self, dt: f32) -> Result<(), SceneError> {
        if !(0.0..f32::INFINITY).contains(&dt) {
            return Err(SceneError::InvalidTime);
        }
        let before = self.time();
        self.clock = Clock {
            tick: self.tick().wrapping_add(1),
            time: before + f64::from(dt),
            dt,
            is_over: false,
        };
        for index in 0..self.tracks.len() {
            let (id, track) = &self.tracks[index];
            let (id, pose) = (*id, track.pose_at(self.time()));
            if track.jumps_between(before, self.time()) {
                self.teleport(id, pose)?;
            } else {
                self.move_to(id, pose)?;
            }
        }
        Ok(())
    }

    /// Ends the tick, once the characters have stepped. A [`Self::move_to`] from now on counts for
    /// the next tick, so it carries and pushes them then.
    ///
    /// A loop that moves its colliders only between [`Self::begin_tick`] and the steps can leave it out.
    pub fn end_tick(&mut self) {
        self.clock.is_over = true;
    }

    fn placement(&self, id: ColliderId) -> Result<Placement, SceneError> {
        Ok(self.get(id).ok_or(SceneError::NoSuchCollider(id))?.placement)
    }

    pub(super) fn place(&mut self, id: ColliderId, placement: Placement) -> Result<(), SceneError> {
        let (tree, handle) = *self.handles.get(&id).ok_or(SceneError::NoSuchCollider(id))?;
        let placed = self.tree(tree).get(handle).ok_or(SceneError::NoSuchCollider(id))?;
        if placed.placement == placement {
            return Ok(());
        }
        let bounds = placement.swept(&placed.collider.bounds())?;
        if tree == TreeKind::Static {
            let placed = Placed { placement, ..self.remove_from_tree(id)? };
            return self.insert_into_tree(TreeKind::Dynamic, placed, bounds);
        }
        if let Some(placed) = self.dynamic_tree.get_mut(handle) {
            placed.placement = placement;
        }
        self.dynamic_tree.set_bounds(handle, bounds).map_err(|_| SceneError::OutOfRange)
    }

    fn insert_into_tree(
        &mut self,
        tree: TreeKind,
        placed: Placed,
        bounds: Aabb,
    ) -> Result<(), SceneError> {
        let can_be_static =
            placed.collider.role() == Role::Solid && placed.collider.surface_velocity == Vec3::ZERO;
        let tree = if can_be_static { tree } else { TreeKind::Dynamic };
        let id = placed.id;
        let handle =
            self.tree_mut(tree).insert(bounds, placed).map_err(|_| SceneError::OutOfRange)?;
        self.handles.insert(id, (tree, handle));
        Ok(())
    }

    fn remove_from_tree(&mut self, id: ColliderId) -> Result<Placed, SceneError> {
        let (tree, handle) = self.handles.remove(&id).ok_or(SceneError::NoSuchCollider(id))?;
        self.tree_mut(tree).remove(handle).map_err(|_| SceneError::NoSuchCollider(id))
    }
}

pub fn checked_bounds(collider: &Collider, placement: &Placement) -> Result<Aabb, SceneError> {
    if collider.is_valid() {
        placement.swept(&collider.bounds())
    } else {
        Err(SceneError::InvalidCollider)
    }
}
