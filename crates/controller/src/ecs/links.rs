use std::collections::BTreeMap;

use hecs::{Entity, World};
use octostep_spatial::internal::{Revision, SceneInternals};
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
    /// Those that the last tick removed, which its events may still name. Lowest id first.
    departed: Vec<(ColliderId, Entity)>,
    /// The owners in the world's own order, when they were last checked one by one. It is `None` if
    /// any has been added since.
    roll: Option<Vec<(ColliderId, Entity)>>,
    /// The static tree's revision when every pose was last brought up to date.
    pub(super) settled_at: Revision,
    /// A buffer for the entities whose poses a sync has to look at.
    pub(super) unsettled: Vec<Entity>,
}

/// Marks an entity whose collider is in a scene.
pub(super) struct Linked {
    pub lineage: u64,
    pub id: ColliderId,
    pub agreed: Agreement,
    /// Whether the collider was in the static tree when its pose was last read.
    pub is_static: bool,
}

/// Marks a character whose collider is in a scene.
pub(super) struct Published {
    pub lineage: u64,
    pub id: ColliderId,
}

impl Links {
    /// The entity of a collider that a query hit or an event names. That entity may have been despawned:
    /// its collider can be hit until the next tick, and that tick's events may still name it, as the exit from a trigger does.
    #[must_use]
    pub fn entity(&self, collider: ColliderId) -> Option<Entity> {
        let departed = || {
            let index = self.departed.binary_search_by_key(&collider, |(id, _)| *id).ok()?;
            Some(self.departed[index].1)
        };
        self.entities.get(&collider).copied().or_else(departed)
    }

    pub(super) fn add(&mut self, collider: ColliderId, entity: Entity) {
        self.entities.insert(collider, entity);
        self.roll = None;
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

    /// Whether the next sync will remove this collider.
    pub(super) fn has_departed(&self, world: &World, id: ColliderId) -> bool {
        self.entities.get(&id).is_some_and(|&entity| {
            !world.query_one::<Owner>(entity).get().is_ok_and(|owner| owns(owner, id))
        })
    }

    /// Removes each collider whose entity is gone, or has lost the components that made it.
    pub(super) fn remove_the_departed(&mut self, world: &mut World, scene: &mut Scene) {
        self.departed.clear();
        // Reading the world in its own order is several times faster than looking each entity up.
        if self.roll.as_ref().is_some_and(|roll| is_roll_of(world, roll)) {
            return;
        }
        self.remove_each_departed(world, scene);
        let roll = self.roll.get_or_insert_default();
        roll.clear();
        for_each_owner(world, |id, entity| roll.push((id, entity)));
    }

    fn remove_each_departed(&mut self, world: &mut World, scene: &mut Scene) {
        let mut owners = world.view_mut::<Owner>();
        let has_departed = |&id: &ColliderId, &mut entity: &mut Entity| {
            !owners.get_mut(entity).is_some_and(|owner| owns(owner, id))
        };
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

/// The components that keep an entity's collider in the scene, and those that keep a character's.
type Owner<'a> = (Option<(&'a Linked, &'a Collider, &'a Pose)>, Option<(&'a Published, &'a State)>);

fn owns((collider, character): Owner, id: ColliderId) -> bool {
    collider.is_some_and(|(linked, ..)| linked.id == id)
        || character.is_some_and(|(published, state)| {
            published.id == id && state.body.collider.is_none_or(|own| own == id)
        })
}

/// Visits each entity that has all the components that keep its collider in the scene.
#[inline]
fn for_each_owner(world: &mut World, mut visit: impl FnMut(ColliderId, Entity)) {
    for (entity, linked) in world.query_mut::<(Entity, &Linked)>().with::<(&Collider, &Pose)>() {
        visit(linked.id, entity);
    }
    for (entity, published, state) in world.query_mut::<(Entity, &Published, &State)>() {
        if state.body.collider.is_none_or(|own| own == published.id) {
            visit(published.id, entity);
        }
    }
}

fn is_roll_of(world: &mut World, roll: &[(ColliderId, Entity)]) -> bool {
    let (mut expected, mut is_same) = (roll.iter(), true);
    for_each_owner(world, |id, entity| is_same &= expected.next() == Some(&(id, entity)));
    is_same && expected.next().is_none()
}
