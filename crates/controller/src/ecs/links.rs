//! Keeps a scene's colliders in step with a world's entities.

use std::collections::BTreeMap;

use hecs::{Entity, World};
use octostep_spatial::{Collider, ColliderId, Layers, Pose, Scene, SceneError};

use super::SystemError;
use crate::{Settings, State};

/// Which entity each collider belongs to. Keep one for each pair of a world and a scene.
#[derive(Clone, Debug, Default)]
pub struct Links {
    entities: BTreeMap<ColliderId, Entity>,
    newcomers: Vec<Entity>,
}

impl Links {
    /// The entity of a collider that a query hit or an event names.
    #[must_use]
    pub fn entity(&self, collider: ColliderId) -> Option<Entity> {
        self.entities.get(&collider).copied()
    }
}

/// Marks an entity whose collider is in the scene, with the pose that both last agreed on.
struct Linked(ColliderId, Pose);

/// Marks a character whose collider is in the scene.
struct Published(ColliderId);

/// The failure of the lowest entity.
#[derive(Default)]
struct Failure(Option<(Entity, SceneError)>);

impl Failure {
    fn note(&mut self, entity: Entity, result: Result<(), SceneError>) {
        if let Err(error) = result
            && self.0.is_none_or(|(lowest, _)| entity < lowest)
        {
            self.0 = Some((entity, error));
        }
    }

    fn into_result(self) -> Result<(), SystemError> {
        self.0.map_or(Ok(()), |(entity, error)| Err(SystemError::Collider(entity, error)))
    }
}

/// Removes the colliders of entities that are gone, adds those of new ones, and moves the rest.
///
/// A changed [`Pose`] moves its collider. A collider that the scene moved, by a track, a teleport
/// or a restored snapshot, changes its `Pose`. The [`Collider`] is read once: to change it later,
/// use [`Scene::replace`].
///
/// # Errors
/// If the scene refused a collider or a pose.
pub fn sync_colliders(
    world: &mut World,
    scene: &mut Scene,
    links: &mut Links,
) -> Result<(), SystemError> {
    remove_the_departed(world, scene, links);
    let mut failure = Failure::default();
    for (entity, pose, Linked(id, agreed)) in world.query_mut::<(Entity, &mut Pose, &mut Linked)>()
    {
        if pose != agreed {
            failure.note(entity, scene.move_to(*id, *pose));
        }
        *pose = scene.get(*id).map_or(*agreed, |placed| placed.pose());
        *agreed = *pose;
    }
    let newcomers = world.query_mut::<Entity>().with::<(&Collider, &Pose)>().without::<&Linked>();
    links.newcomers.extend(newcomers);
    // Automatic ids mustn't depend on the order in which hecs stores entities.
    links.newcomers.sort_unstable();
    for entity in links.newcomers.drain(..) {
        let Ok((collider, &pose, id)) =
            world.query_one_mut::<(&Collider, &Pose, Option<&ColliderId>)>(entity)
        else {
            continue;
        };
        let inserted = match id {
            Some(&id) => scene.insert_as(id, collider.clone(), pose).map(|()| id),
            None => scene.insert(collider.clone(), pose),
        };
        failure.note(entity, inserted.map(drop));
        if let Ok(id) = inserted
            && world.insert(entity, (id, Linked(id, pose))).is_ok()
        {
            links.entities.insert(id, entity);
        }
    }
    failure.into_result()
}

fn remove_the_departed(world: &mut World, scene: &mut Scene, links: &mut Links) {
    let mut owners =
        world.view_mut::<(Option<(&Linked, &Collider)>, Option<(&Published, &State)>)>();
    links.entities.retain(|&id, &mut entity| {
        let stays = owners.get_mut(entity).is_some_and(|(collider, character)| {
            collider.is_some_and(|(linked, _)| linked.0 == id)
                || character
                    .is_some_and(|(_, state)| state.body.collider.is_none_or(|own| own == id))
        });
        if !stays {
            // The game may have removed it from the scene already.
            scene.remove(id).ok();
            links.newcomers.push(entity);
        }
        stays
    });
    drop(owners);
    for entity in links.newcomers.drain(..) {
        world.remove_one::<Linked>(entity).ok();
        world.remove_one::<Published>(entity).ok();
    }
}

/// Puts each character's collider where it now is, for queries and for the next tick.
/// A character on no [layers](crate::BodySettings::layers) gets no collider.
///
/// # Errors
/// If the scene refused one.
pub fn publish_characters(
    world: &mut World,
    scene: &mut Scene,
    links: &mut Links,
) -> Result<(), SystemError> {
    let mut failure = Failure::default();
    for (entity, settings, state, published) in
        world.query_mut::<(Entity, &Settings, &mut State, Option<&Published>)>()
    {
        match published {
            Some(&Published(id)) => {
                // A state that was replaced whole keeps the entity's collider.
                state.body.collider.get_or_insert(id);
                failure.note(entity, state.body.publish(&settings.body, scene));
            }
            None if settings.body.layers != Layers::NONE => links.newcomers.push(entity),
            None => {}
        }
    }
    links.newcomers.sort_unstable();
    for entity in links.newcomers.drain(..) {
        let Ok((settings, state)) = world.query_one_mut::<(&Settings, &mut State)>(entity) else {
            continue;
        };
        let published = state.body.publish(&settings.body, scene);
        failure.note(entity, published);
        if let (Ok(()), Some(id)) = (published, state.body.collider)
            && world.insert_one(entity, Published(id)).is_ok()
        {
            links.entities.insert(id, entity);
        }
    }
    failure.into_result()
}
