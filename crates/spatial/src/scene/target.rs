use crate::{ColliderId, Tag};

/// What a [`Scene`](crate::Scene) query hit.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct Target {
    /// The collider.
    pub collider: ColliderId,
    /// The index of the triangle, if the collider is a mesh, a heightfield or made of hulls.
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
