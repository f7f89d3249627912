use std::collections::BTreeMap;

use octostep_spatial::{ColliderId, Target};

use crate::Warning;

/// What a level's nodes became in a scene.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct LevelColliders {
    pub(super) of_nodes: Vec<Option<ColliderId>>,
    /// Each collider's nodes, each with the index of its first triangle.
    pub(super) nodes: BTreeMap<ColliderId, Vec<(u32, usize)>>,
    pub(super) warnings: Vec<Warning>,
}

impl LevelColliders {
    /// The collider that a node is, or is part of.
    #[must_use]
    pub fn of_node(&self, node: usize) -> Option<ColliderId> {
        *self.of_nodes.get(node)?
    }

    /// The first node of a collider that an event names.
    #[must_use]
    pub fn node(&self, collider: ColliderId) -> Option<usize> {
        Some(self.nodes.get(&collider)?.first()?.1)
    }

    /// The node that a query hit.
    #[must_use]
    pub fn node_at(&self, target: &Target) -> Option<usize> {
        let nodes = self.nodes.get(&target.collider)?;
        let after = nodes.partition_point(|(first, _)| *first <= target.triangle.unwrap_or(0));
        Some(nodes.get(after.checked_sub(1)?)?.1)
    }

    /// Every collider, to remove the level again.
    pub fn ids(&self) -> impl Iterator<Item = ColliderId> {
        self.nodes.keys().copied()
    }

    /// What the designer may want to know about the colliders.
    #[must_use]
    pub fn warnings(&self) -> &[Warning] {
        &self.warnings
    }
}
