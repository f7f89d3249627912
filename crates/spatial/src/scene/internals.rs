use std::ops::ControlFlow;

use super::Journals;
use super::inside::Census;
use super::twins::Twins;
use crate::{Aabb, Placed, Scene, SimdTier};

/// What the controller needs of a [`Scene`].
#[doc(hidden)]
pub trait SceneInternals {
    /// Differs between any two scenes, unless one is a clone of the other.
    fn lineage(&self) -> u64;

    /// How often it has been restored.
    fn restores(&self) -> u64;

    /// The instruction set that it was made for.
    fn simd(&self) -> SimdTier;

    /// Where it has changed of late.
    fn journals(&self) -> &Journals;

    /// Whether any collider is outside the static tree.
    fn has_dynamic(&self) -> bool;

    /// Whether any collider is a character.
    fn has_characters(&self) -> bool;

    /// Whether any collider has a parent.
    fn has_attachments(&self) -> bool;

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

    /// The same for a heap. Each visit is of all the characters in one place, lowest id first.
    fn for_each_set_of_twins<'a>(
        &'a self,
        bounds: Aabb,
        visit: impl FnMut(&mut dyn Iterator<Item = &'a Placed>),
    );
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
    fn journals(&self) -> &Journals {
        &self.journals
    }

    #[inline]
    fn has_dynamic(&self) -> bool {
        !self.dynamic_tree.is_empty() || !self.character_tree.is_empty()
    }

    #[inline]
    fn has_characters(&self) -> bool {
        !self.character_tree.is_empty()
    }

    #[inline]
    fn has_attachments(&self) -> bool {
        !self.hierarchy.is_empty()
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
        visit: impl FnMut(&'a Placed) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        self.character_tree.try_for_each_in_box(bounds, visit)
    }

    fn for_each_set_of_twins<'a>(
        &'a self,
        bounds: Aabb,
        mut visit: impl FnMut(&mut dyn Iterator<Item = &'a Placed>),
    ) {
        let twins = self.twins.get_or_init(|| Twins::among(&self.character_tree).into());
        twins.for_each_set(bounds, |set| {
            visit(&mut set.iter().filter_map(|&handle| self.character_tree.get(handle)));
        });
    }
}
