use std::collections::BTreeMap;

use octostep_spatial::{ColliderId, OctreeOptions, Scene, Target};

use super::ColliderCause;
use super::motion::Motion;
use super::removal::Remainder;
use super::solid::member_with;
use crate::{Pose, Warning};

/// What a level's nodes became in a scene.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct LevelColliders {
    pub(super) of_nodes: Vec<Option<ColliderId>>,
    /// Each collider's nodes, each with the index of its first triangle.
    pub(super) nodes: BTreeMap<ColliderId, Vec<(u32, usize)>>,
    pub(super) motions: Vec<Motion>,
    pub(super) warnings: Vec<Warning>,
}

impl LevelColliders {
    /// The collider that a node is, or is part of. A volume of several brushes has one for each, and
    /// this is the first.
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
        member_with(self.nodes.get(&target.collider)?, target.triangle.unwrap_or(0))
    }

    /// Whether keyframes or the game can move a node. Those that can't may be drawn as one mesh.
    #[must_use]
    pub fn can_move(&self, node: usize) -> bool {
        !matches!(self.motions.get(node), None | Some(Motion::Still(_)))
    }

    /// Where any node is now, with a collider or without. `None` if there is no such node, or if the
    /// collider that moves it has been removed.
    ///
    /// A node's triangles are in the world and at rest, so draw them relative to [`Node::pose`](crate::Node::pose).
    #[must_use]
    pub fn pose_of(&self, scene: &Scene, node: usize) -> Option<Pose> {
        self.pose_between_ticks(scene, node, 1.0)
    }

    /// As [`Self::pose_of`], but `blend` of the way from the tick before to this one, for smooth drawing.
    #[must_use]
    pub fn pose_between_ticks(&self, scene: &Scene, node: usize, blend: f32) -> Option<Pose> {
        self.motions.get(node)?.pose(scene, blend)
    }

    /// Takes the nodes that `is_gone` picks out of the scene, such as a wall that has been blown up.
    ///
    /// A collider that they share with other nodes is built again from those, under its own id. That takes as long as
    /// it did the first time, so mark what comes and goes often as dynamic.
    ///
    /// # Errors
    /// If `options` aren't valid. The scene is then as it was.
    pub fn remove_nodes(
        &mut self,
        scene: &mut Scene,
        options: &OctreeOptions,
        is_gone: impl Fn(usize) -> bool,
    ) -> Result<(), ColliderCause> {
        let mut remainders = Vec::new();
        for (&id, members) in &self.nodes {
            if members.iter().any(|&(_, node)| is_gone(node))
                && let Some(placed) = scene.get(id)
            {
                remainders
                    .push((id, Remainder::of(placed.collider(), members, &is_gone, options)?));
            }
        }
        for (id, remainder) in remainders {
            if let Some(Remainder { collider, members }) = remainder {
                scene.replace(id, collider)?;
                self.nodes.insert(id, members);
            } else {
                scene.remove(id)?;
                self.nodes.remove(&id);
            }
        }
        for (node, id) in self.of_nodes.iter_mut().enumerate() {
            id.take_if(|id| is_gone(node) || !self.nodes.contains_key(id));
        }
        Ok(())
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
