use std::fmt;

use crate::{ColliderId, Layers, Placed, Pose, Tag};

/// What a [`Scene`](crate::Scene) query hit.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct Target {
    /// The collider.
    pub collider: ColliderId,
    /// The index of the triangle, if the collider is a mesh.
    pub triangle: Option<u32>,
    /// The surface's tag.
    pub tag: Tag,
    /// The collider's user data.
    pub user_data: u64,
}

impl Target {
    /// The target with these parts, for state that arrives in a format of your own.
    #[must_use]
    pub const fn new(
        collider: ColliderId,
        triangle: Option<u32>,
        tag: Tag,
        user_data: u64,
    ) -> Self {
        Self { collider, triangle, tag, user_data }
    }
}

/// What a query may hit.
#[derive(Clone, Copy)]
pub struct Filter<'a> {
    layers: Layers,
    skipped_tags: &'a [Tag],
    skipped_colliders: &'a [ColliderId],
    predicate: Option<&'a (dyn Fn(&Target) -> bool + Sync)>,
    pub(super) only: Option<(ColliderId, Pose)>,
}

impl<'a> Filter<'a> {
    /// Everything that is switched on.
    pub const ALL: Self = Self {
        layers: Layers::ALL,
        skipped_tags: &[],
        skipped_colliders: &[],
        predicate: None,
        only: None,
    };

    /// Only colliders on one of `layers`.
    #[must_use]
    pub const fn on_layers(self, layers: Layers) -> Self {
        Self { layers, ..self }
    }

    /// No surface with one of these tags.
    #[must_use]
    pub const fn without_tags(self, skipped_tags: &'a [Tag]) -> Self {
        Self { skipped_tags, ..self }
    }

    /// None of these colliders.
    #[must_use]
    pub const fn without(self, skipped_colliders: &'a [ColliderId]) -> Self {
        Self { skipped_colliders, ..self }
    }

    /// Only surfaces that `predicate` accepts. It may be asked more than once, in any order.
    #[must_use]
    pub const fn matching(self, predicate: &'a (dyn Fn(&Target) -> bool + Sync)) -> Self {
        Self { predicate: Some(predicate), ..self }
    }

    /// Only this collider, as if it were at `pose`: where a shooter saw it, say.
    #[must_use]
    pub const fn only_at(self, collider: ColliderId, pose: Pose) -> Self {
        Self { only: Some((collider, pose)), ..self }
    }

    #[doc(hidden)]
    #[inline]
    #[must_use]
    pub fn admits_collider(&self, placed: &Placed) -> bool {
        placed.is_enabled()
            && placed.collider().layers.intersects(self.layers)
            && !self.skipped_colliders.contains(&placed.id())
    }

    #[doc(hidden)]
    #[inline]
    #[must_use]
    pub fn admits_surface(&self, target: &Target) -> bool {
        !self.skipped_tags.contains(&target.tag) && self.predicate.is_none_or(|test| test(target))
    }
}

impl Default for Filter<'_> {
    fn default() -> Self {
        Self::ALL
    }
}

impl fmt::Debug for Filter<'_> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_struct("Filter").field("layers", &self.layers).finish_non_exhaustive()
    }
}
