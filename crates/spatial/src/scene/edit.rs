use super::geometry::{Geometry, Model};
use super::placed::Placement;
use super::{PlacedInternals, Presence, TreeKind};
use crate::{
    Aabb, Collider, ColliderId, Heightfield, HeightfieldError, Placed, Pose, Scene, SceneError,
};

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
        self.insert_into_tree(Placed::new(id, collider, placement), bounds)
    }

    /// Takes a collider out, with its track. What was attached to it stays where it is.
    pub fn remove(&mut self, id: ColliderId) -> Result<Collider, SceneError> {
        let placed = self.remove_from_tree(id)?;
        self.tracks.remove(&id);
        self.hierarchy.remove(id);
        Ok(placed.collider)
    }

    /// Swaps a collider for another at the same id and pose, such as a chunk for a coarser one.
    pub fn replace(&mut self, id: ColliderId, collider: Collider) -> Result<Collider, SceneError> {
        let &Placed { placement, presence, .. } = self.placed(id)?;
        let bounds = checked_bounds(&collider, &placement)?;
        let old = self.remove_from_tree(id)?;
        self.insert_into_tree(Placed { presence, ..Placed::new(id, collider, placement) }, bounds)?;
        Ok(old.collider)
    }

    /// Changes the heights or cells of a heightfield in play. Only the rows that `edit` writes are
    /// copied, and other colliders that share the field don't change.
    ///
    /// A [snapshot](Self::snapshot) holds no geometry. To roll an edit back, keep the collider that
    /// this returns, which is the one from before, and [`replace`](Self::replace) with it.
    ///
    /// ```
    /// use octostep_spatial::{Collider, Heightfield, Scene, glam::{Vec2, Vec3}};
    ///
    /// let mut scene = Scene::new();
    /// let flat = Heightfield::new(&[0.0; 64], 8, Vec2::ONE)?;
    /// let ground = scene.insert(Collider::heightfield(flat), Vec3::ZERO)?;
    /// let before = scene.edit_heightfield(ground, |field| field.set_heights([3, 3], &[-1.0; 4], 2))?;
    /// assert_eq!(scene.get(ground).unwrap().bounds().min.y.round(), -1.0);
    /// scene.replace(ground, before)?;
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn edit_heightfield(
        &mut self,
        id: ColliderId,
        edit: impl FnOnce(&mut Heightfield) -> Result<(), HeightfieldError>,
    ) -> Result<Collider, SceneError> {
        let collider = &self.placed(id)?.collider;
        let field = collider.as_heightfield().ok_or(SceneError::NotAHeightfield(id))?;
        let mut field = Heightfield::clone(field);
        edit(&mut field)?;
        self.replace(id, collider.with_geometry(Geometry::of(Model::Heightfield(field.into()))))
    }

    /// Switches a collider on or off. One that is off keeps its place, but nothing finds it.
    pub fn set_enabled(&mut self, id: ColliderId, is_enabled: bool) -> Result<(), SceneError> {
        self.place(id, Placement { is_enabled, ..self.placed(id)?.placement })
    }

    pub(super) fn placed(&self, id: ColliderId) -> Result<&Placed, SceneError> {
        self.get(id).ok_or(SceneError::NoSuchCollider(id))
    }

    pub(super) fn place(&mut self, id: ColliderId, placement: Placement) -> Result<(), SceneError> {
        let (tree, handle) = *self.handles.get(&id).ok_or(SceneError::NoSuchCollider(id))?;
        let placed = self.tree(tree).get(handle).ok_or(SceneError::NoSuchCollider(id))?;
        if placed.placement == placement {
            return Ok(());
        }
        let bounds = placement.swept(&placed.collider.bounds())?;
        if tree != TreeKind::of(&placed.collider, &placement) {
            let placed = Placed { placement, ..self.remove_from_tree(id)? };
            return self.insert_into_tree(placed, bounds);
        }
        let (bounds, inside) = (placed.presence.stretch(bounds), placed.inside());
        let old_bounds = self.tree(tree).bounds(handle).unwrap_or(bounds);
        self.journals.record(tree, inside, old_bounds.union(bounds));
        let tree = self.tree_mut(tree);
        if let Some(placed) = tree.get_mut(handle) {
            placed.placement = placement;
        }
        tree.set_bounds(handle, bounds).map_err(|_| SceneError::OutOfRange)
    }

    pub(super) fn set_presence(
        &mut self,
        id: ColliderId,
        presence: Presence,
    ) -> Result<(), SceneError> {
        let placed = Placed { presence, ..self.remove_from_tree(id)? };
        let bounds = placed.placement.swept(&placed.collider.bounds())?;
        self.insert_into_tree(placed, bounds)
    }

    fn insert_into_tree(&mut self, placed: Placed, bounds: Aabb) -> Result<(), SceneError> {
        let tree = TreeKind::of(&placed.collider, &placed.placement);
        let (id, bounds) = (placed.id, placed.presence.stretch(bounds));
        self.census.note(placed.inside(), 1);
        self.journals.record(tree, placed.inside(), bounds);
        let handle =
            self.tree_mut(tree).insert(bounds, placed).map_err(|_| SceneError::OutOfRange)?;
        self.handles.insert(id, (tree, handle));
        Ok(())
    }

    fn remove_from_tree(&mut self, id: ColliderId) -> Result<Placed, SceneError> {
        let (tree, handle) = self.handles.remove(&id).ok_or(SceneError::NoSuchCollider(id))?;
        let bounds = self.tree(tree).bounds(handle).ok_or(SceneError::NoSuchCollider(id))?;
        let placed =
            self.tree_mut(tree).remove(handle).map_err(|_| SceneError::NoSuchCollider(id))?;
        self.census.note(placed.inside(), -1);
        self.journals.record(tree, placed.inside(), bounds);
        Ok(placed)
    }
}

pub fn checked_bounds(collider: &Collider, placement: &Placement) -> Result<Aabb, SceneError> {
    collider.validate()?;
    placement.swept(&collider.bounds())
}
