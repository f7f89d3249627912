use std::ops::ControlFlow;

use super::Presence;
use super::geometry::Geometry;
use super::inside::Census;
use super::placed::Placement;
use crate::{Aabb, Capsule, ColliderId, Placed, Pose, Scene, SceneError, Shape, SimdTier};

/// What the controller needs of a [`Scene`].
#[doc(hidden)]
pub trait SceneInternals {
    /// Differs between any two scenes, unless one is a clone of the other.
    fn lineage(&self) -> u64;

    /// How often it has been restored.
    fn restores(&self) -> u64;

    /// The instruction set that it was made for.
    fn simd(&self) -> SimdTier;

    /// A number that changes whenever the static tree does, and that no other scene's tree has.
    fn static_revision(&self) -> u64;

    /// Whether any collider is outside the static tree.
    fn has_dynamic(&self) -> bool;

    /// How many colliders have an inside.
    fn census(&self) -> Census;

    /// Visits the colliders of the static tree that are near `bounds`.
    fn for_each_static<'a>(&'a self, bounds: Aabb, visit: impl FnMut(&'a Placed));

    /// Visits the colliders of the dynamic tree that are near `bounds`, or passed it in their last move.
    fn for_each_dynamic<'a>(&'a self, bounds: Aabb, visit: impl FnMut(&'a Placed));

    /// Visits the characters whose boxes reach down to `bounds.max` and up to `bounds.min`, until
    /// `visit` breaks. So an inside-out `bounds` finds those that cover the whole of it.
    fn try_for_each_character<'a>(
        &'a self,
        bounds: Aabb,
        visit: impl FnMut(&'a Placed) -> ControlFlow<()>,
    ) -> ControlFlow<()>;

    /// Gives a character its size, its place, its carrier and its presence, which must be valid.
    fn place_character(
        &mut self,
        id: ColliderId,
        capsule: Capsule,
        pose: Pose,
        riding: Option<ColliderId>,
        presence: Presence,
    ) -> Result<(), SceneError>;
}

impl SceneInternals for Scene {
    #[inline]
    fn lineage(&self) -> u64 {
        self.lineage
    }

    #[inline]
    fn restores(&self) -> u64 {
        self.restores
    }

    #[inline]
    fn simd(&self) -> SimdTier {
        self.static_tree.simd
    }

    #[inline]
    fn static_revision(&self) -> u64 {
        self.static_revision
    }

    #[inline]
    fn has_dynamic(&self) -> bool {
        !self.dynamic_tree.is_empty() || !self.character_tree.is_empty()
    }

    #[inline]
    fn census(&self) -> Census {
        self.census
    }

    #[inline]
    fn for_each_static<'a>(&'a self, bounds: Aabb, mut visit: impl FnMut(&'a Placed)) {
        self.static_tree.for_each_in_box(bounds, |_, placed| visit(placed));
    }

    #[inline]
    fn for_each_dynamic<'a>(&'a self, bounds: Aabb, mut visit: impl FnMut(&'a Placed)) {
        self.dynamic_tree.for_each_in_box(bounds, |_, placed| visit(placed));
    }

    #[inline]
    fn try_for_each_character<'a>(
        &'a self,
        bounds: Aabb,
        mut visit: impl FnMut(&'a Placed) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        let mut flow = ControlFlow::Continue(());
        self.character_tree.traverse(&bounds, 0.0, |_, placed, limit| {
            flow = visit(placed);
            if flow.is_break() { -1.0 } else { limit }
        });
        flow
    }

    fn place_character(
        &mut self,
        id: ColliderId,
        capsule: Capsule,
        pose: Pose,
        riding: Option<ColliderId>,
        presence: Presence,
    ) -> Result<(), SceneError> {
        let (_, handle) = *self.handles.get(&id).ok_or(SceneError::NoSuchCollider(id))?;
        let placed = self.character_tree.get_mut(handle).filter(|placed| placed.id == id);
        let placed = placed.ok_or(SceneError::NotACharacter(id))?;
        if !Shape::from(capsule).is_valid() {
            return Err(SceneError::InvalidCollider);
        }
        let placement = Placement { pose, previous: pose, riding, ..placed.placement };
        let bounds = presence.stretch(placement.swept(&capsule.bounds())?);
        (placed.placement, placed.presence) = (placement, presence);
        placed.collider.geometry = Geometry::Shape(capsule.into());
        self.character_tree.set_bounds(handle, bounds).map_err(|_| SceneError::OutOfRange)
    }
}
