//! From a level to colliders.

mod builder;
mod colliders;
mod error;
mod groups;
mod motion;
mod patch;
mod removal;
mod solid;
mod volume;

use octostep_spatial::{Collider, Octree, OctreeOptions, Scene};

pub use colliders::LevelColliders;
pub use error::{BuildSceneError, ColliderCause};

use crate::{Class, Kind, Level, Node, Warning};

impl Level {
    /// A scene of this level, as its designer marked it.
    ///
    /// # Errors
    /// If a node is out of range, or its triangles or keyframes aren't valid.
    pub fn to_scene(&self) -> Result<(Scene, LevelColliders), BuildSceneError> {
        let mut scene = Scene::new();
        let colliders = self.add_to(&mut scene, &OctreeOptions::default(), |_, class| class)?;
        Ok((scene, colliders))
    }

    /// Adds this level to `scene`. `classify` is given each node with its marked class, and decides.
    ///
    /// The static meshes on one layer share a collider, because one tree is faster than many, and so
    /// do the static hulls. Each dynamic node has its own, which follows its keyframes. Children that
    /// can't share it, such as volumes, are attached to it. Triangles with no area are dropped.
    ///
    /// # Errors
    /// As [`Self::to_scene`].
    pub fn add_to(
        &self,
        scene: &mut Scene,
        options: &OctreeOptions,
        mut classify: impl FnMut(&Node, Class) -> Class,
    ) -> Result<LevelColliders, BuildSceneError> {
        let classes: Vec<_> = self
            .nodes
            .iter()
            .zip(self.classes())
            .map(|(node, class)| classify(node, class))
            .collect();
        builder::build(self, &classes, options, scene)
    }
}

impl Node {
    /// This node's own colliders as one of `class`, relative to its [pose](Self::pose). It is for an engine that keeps
    /// a collider on each of its objects. A node without brushes has one at most.
    ///
    /// # Errors
    /// If its triangles aren't finite or are out of range, or can't be what its class asks for.
    pub fn to_colliders(
        &self,
        class: Class,
        options: &OctreeOptions,
        warnings: &mut Vec<Warning>,
    ) -> Result<Vec<Collider>, ColliderCause> {
        if matches!(class.kind, Kind::Decoration | Kind::Spawn) {
            return Ok(Vec::new());
        }
        Octree::check_range(&self.triangles)?;
        let made =
            builder::colliders([(0, self, class.form)], class, self.pose, options, warnings)?;
        Ok(made.into_iter().map(|(collider, _)| collider).collect())
    }
}
