//! The scene, and which entity each of its colliders belongs to.

use std::ops::Deref;

use bevy_ecs::entity::EntityHashMap;
use bevy_ecs::prelude::*;
use bevy_platform::collections::HashMap;

use crate::spatial::{Collider, ColliderId, Layers, Pose, Scene, SceneError, Sphere};

/// The [`Scene`] that the plugin keeps, for all of the plain API that reads one.
///
/// For queries that take and name entities, there is [`SpatialQuery`](crate::SpatialQuery).
#[derive(Resource, Debug, Default)]
pub struct CollisionScene {
    pub(crate) scene: Scene,
    shapes: EntityHashMap<ColliderId>,
    characters: EntityHashMap<ColliderId>,
    anchors: EntityHashMap<ColliderId>,
    entities: HashMap<ColliderId, Entity>,
    /// The colliders that were removed since the last step, whose events may still name them.
    departed: Vec<ColliderId>,
}

impl CollisionScene {
    /// The entity of a collider, such as the one that a character stands on.
    #[must_use]
    pub fn entity(&self, collider: ColliderId) -> Option<Entity> {
        self.entities.get(&collider).copied()
    }

    /// The collider of an entity or a character, if that is in the scene.
    #[must_use]
    pub fn collider(&self, entity: Entity) -> Option<ColliderId> {
        self.shape(entity).or(self.character(entity))
    }

    pub(crate) fn character(&self, entity: Entity) -> Option<ColliderId> {
        self.characters.get(&entity).copied()
    }

    pub(crate) fn add_character(&mut self, entity: Entity, id: ColliderId) {
        self.characters.insert(entity, id);
        self.entities.insert(id, entity);
    }

    pub(crate) fn remove_character(&mut self, entity: Entity) {
        let id = self.characters.remove(&entity);
        self.retire(id);
    }

    /// An entity's solid or volume, which its transform moves.
    pub(crate) fn shape(&self, entity: Entity) -> Option<ColliderId> {
        self.shapes.get(&entity).copied()
    }

    /// Gives an entity this collider. One that it had is replaced, under the same id and where it is.
    pub(crate) fn set_shape(
        &mut self,
        entity: Entity,
        collider: Collider,
        pose: Pose,
    ) -> Result<(), SceneError> {
        if let Some(id) = self.shape(entity) {
            return self.scene.replace(id, collider).map(drop);
        }
        let id = self.scene.insert(collider, pose)?;
        self.remove_anchor(entity);
        self.shapes.insert(entity, id);
        self.entities.insert(id, entity);
        Ok(())
    }

    pub(crate) fn remove_shape(&mut self, entity: Entity) {
        let id = self.shapes.remove(&entity);
        self.retire(id);
    }

    /// What stands for a moving entity that has no collider, so that the parts of a vehicle can be attached to it.
    pub(crate) fn anchor(&self, entity: Entity) -> Option<ColliderId> {
        self.anchors.get(&entity).copied()
    }

    /// An anchor is a point that is switched off, so nothing ever meets it.
    pub(crate) fn add_anchor(
        &mut self,
        entity: Entity,
        pose: Pose,
    ) -> Result<ColliderId, SceneError> {
        let point = Collider::solid(Sphere::new(Default::default(), 0.0));
        let id = self.scene.insert(point.with_layers(Layers::NONE), pose)?;
        self.scene.set_enabled(id, false)?;
        self.anchors.insert(entity, id);
        self.entities.insert(id, entity);
        Ok(id)
    }

    pub(crate) fn remove_anchor(&mut self, entity: Entity) {
        let id = self.anchors.remove(&entity);
        self.retire(id);
    }

    fn retire(&mut self, id: Option<ColliderId>) {
        self.departed.extend(id.filter(|&id| self.scene.remove(id).is_ok()));
    }

    pub(crate) fn end_tick(&mut self) {
        self.scene.end_tick();
        for id in self.departed.drain(..) {
            // A character that was enabled again is back under its old id.
            if self.scene.get(id).is_none() {
                self.entities.remove(&id);
            }
        }
    }
}

impl Deref for CollisionScene {
    type Target = Scene;

    fn deref(&self) -> &Scene {
        &self.scene
    }
}
