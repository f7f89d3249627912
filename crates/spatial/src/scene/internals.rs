use super::collider::Geometry;
use super::placed::Placement;
use crate::{Aabb, Capsule, ColliderId, Placed, Pose, Role, Scene, SceneError, Shape};

/// What the controller needs of a [`Scene`].
#[doc(hidden)]
pub trait SceneInternals {
    /// Differs between any two scenes, unless one is a clone of the other.
    fn lineage(&self) -> u64;

    /// Makes moves from now on count for the next tick.
    fn end_tick(&mut self);

    /// Differs between any two states of the solids that have never moved, in any scenes.
    fn fixed_revision(&self) -> u64;

    /// Whether there is any other collider.
    fn has_changing(&self) -> bool;

    /// Visits the solids near `bounds` that have never moved.
    fn for_each_fixed<'a>(&'a self, bounds: Aabb, visit: impl FnMut(&'a Placed));

    /// Visits all other colliders that are near `bounds`, or passed it in their last move.
    fn for_each_changing<'a>(&'a self, bounds: Aabb, visit: impl FnMut(&'a Placed));

    /// Gives a character its size, its place and its platform for the next tick.
    fn place_character(
        &mut self,
        id: ColliderId,
        capsule: Capsule,
        pose: Pose,
        riding: Option<ColliderId>,
    ) -> Result<(), SceneError>;
}

impl SceneInternals for Scene {
    #[inline]
    fn lineage(&self) -> u64 {
        self.lineage
    }

    fn end_tick(&mut self) {
        self.clock.is_over = true;
    }

    #[inline]
    fn fixed_revision(&self) -> u64 {
        self.fixed_revision
    }

    #[inline]
    fn has_changing(&self) -> bool {
        !self.changing.is_empty()
    }

    #[inline]
    fn for_each_fixed<'a>(&'a self, bounds: Aabb, mut visit: impl FnMut(&'a Placed)) {
        self.fixed.for_each_in_box(bounds, |_, placed| visit(placed));
    }

    #[inline]
    fn for_each_changing<'a>(&'a self, bounds: Aabb, mut visit: impl FnMut(&'a Placed)) {
        self.changing.for_each_in_box(bounds, |_, placed| visit(placed));
    }

    fn place_character(
        &mut self,
        id: ColliderId,
        capsule: Capsule,
        pose: Pose,
        riding: Option<ColliderId>,
    ) -> Result<(), SceneError> {
        let (_, handle) = *self.homes.get(&id).ok_or(SceneError::NoSuchCollider(id))?;
        let is_character =
            |placed: &&mut Placed| placed.id == id && placed.collider.role() == Role::Character;
        let placed = self.changing.get_mut(handle).filter(is_character);
        let placed = placed.ok_or(SceneError::NotACharacter(id))?;
        if !Shape::from(capsule).is_valid() {
            return Err(SceneError::InvalidCollider);
        }
        let placement = Placement { pose, previous: pose, riding, ..placed.placement };
        let bounds = placement.swept(&capsule.bounds())?;
        placed.placement = placement;
        placed.collider.geometry = Geometry::Shape(capsule.into());
        self.changing.set_bounds(handle, bounds).map_err(|_| SceneError::OutOfRange)
    }
}
