use std::collections::BTreeMap;

use hecs::{Entity, World};
use octostep_spatial::internal::SceneInternals;
use octostep_spatial::{Collider, ColliderId, Pose, Scene};

use super::written::{Agreement, History};
use crate::{Footing, State};

/// Which entity each collider belongs to. Keep one for each world.
#[derive(Clone, Debug, Default)]
pub struct Links {
    /// Of the scene that the ids are from.
    lineage: Option<u64>,
    /// How often that scene had been restored at the last sync, and its tick then.
    synced_at: (u64, u64),
    pub(super) entities: BTreeMap<ColliderId, Entity>,
    /// Those that the last tick removed, which its events may still name.
    departed: Vec<(ColliderId, Entity)>,
}

/// Marks an entity whose collider is in a scene.
pub(super) struct Linked {
    pub lineage: u64,
    pub id: ColliderId,
    pub agreed: Agreement,
}

/// Marks a character whose collider is in a scene.
pub(super) struct Published {
    pub lineage: u64,
    pub id: ColliderId,
}

impl Links {
    /// The entity of a collider that a query hit or an event names. For one tick after a despawn it
    /// is still given, so that leaving a trigger that is gone leads back to it.
    #[must_use]
    pub fn entity(&self, collider: ColliderId) -> Option<Entity> {
        let departed =
            || self.departed.iter().find(|(id, _)| *id == collider).map(|(_, entity)| entity);
        self.entities.get(&collider).or_else(departed).copied()
    }

    /// Whether the scene has been restored since the last call, or replaced by an older clone.
    pub(super) fn take_history(&mut self, scene: &Scene) -> History {
        let (restores, tick) =
            std::mem::replace(&mut self.synced_at, (scene.restores(), scene.tick()));
        let is_unbroken = restores == scene.restores() && tick <= scene.tick();
        if is_unbroken { History::Unbroken } else { History::Restored }
    }

    /// If this is another scene than last time, makes newcomers of all entities that aren't in it.
    pub(super) fn follow_scene(&mut self, world: &mut World, scene: &Scene) {
        let lineage = scene.lineage();
        if self.lineage == Some(lineage) {
            return;
        }
        *self = Self { lineage: Some(lineage), ..Self::default() };
        let mut changes = hecs::CommandBuffer::new();
        for (entity, linked) in world.query_mut::<(Entity, &Linked)>() {
            if linked.lineage == lineage {
                self.entities.insert(linked.id, entity);
                continue;
            }
            changes.remove_one::<Linked>(entity);
            if linked.id.is_automatic() {
                changes.remove_one::<ColliderId>(entity);
            }
        }
        for (entity, published, state) in
            world.query_mut::<(Entity, &Published, Option<&mut State>)>()
        {
            if published.lineage == lineage {
                self.entities.insert(published.id, entity);
                continue;
            }
            changes.remove_one::<Published>(entity);
            if let Some(State { body, .. }) = state {
                body.collider.take_if(|id| *id == published.id && id.is_automatic());
                body.footing = Footing::Placed;
                body.volumes.clear();
                (body.carrier, body.vehicle, body.crushed_by, body.terrain_overhead) =
                    Default::default();
            }
        }
        changes.run_on(world);
    }

    /// Removes each collider whose entity is gone, or has lost the components that made it.
    pub(super) fn remove_the_departed(&mut self, world: &mut World, scene: &mut Scene) {
        type Owner<'a> =
            (Option<(&'a Linked, &'a Collider, &'a Pose)>, Option<(&'a Published, &'a State)>);
        let mut owners = world.view_mut::<Owner>();
        let has_departed = |&id: &ColliderId, &mut entity: &mut Entity| {
            let Some((collider, character)) = owners.get_mut(entity) else { return true };
            let is_collider = collider.is_some_and(|(linked, ..)| linked.id == id);
            let is_character = character.is_some_and(|(published, state)| {
                published.id == id && state.body.collider.is_none_or(|own| own == id)
            });
            !is_collider && !is_character
        };
        self.departed.clear();
        self.departed.extend(self.entities.extract_if(.., has_departed));
        drop(owners);
        for &(id, entity) in &self.departed {
            // The game may have removed the collider or the entity already.
            scene.remove(id).ok();
            if world.get::<&Linked>(entity).is_ok_and(|linked| linked.id == id) {
                world.remove_one::<Linked>(entity).ok();
            } else {
                world.remove_one::<Published>(entity).ok();
            }
        }
    }
}
