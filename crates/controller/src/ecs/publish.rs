use hecs::{Entity, Without, World};
use octostep_spatial::internal::SceneInternals;
use octostep_spatial::{Collider, ColliderId, Layers, Scene, SceneError};

use super::error::{Failure, SystemError};
use super::links::{Links, Published};
use crate::{Settings, State};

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
    links.follow_scene(world, scene);
    let mut failure = Failure::default();
    let mut newcomers = Vec::new();
    let characters = world.query_mut::<(Entity, &Settings, &mut State, Option<&Published>)>();
    for (entity, settings, state, published) in characters {
        match published {
            Some(published) => {
                // A state that was replaced whole keeps the entity's collider.
                state.body.collider.get_or_insert(published.id);
                failure.note(entity, state.body.publish(&settings.body, scene));
            }
            None if settings.body.layers != Layers::NONE => newcomers.push(entity),
            None => {}
        }
    }
    newcomers.sort_unstable();
    for entity in newcomers {
        failure.note(entity, admit(entity, world, scene, links));
    }
    failure.into_result()
}

fn admit(
    entity: Entity,
    world: &mut World,
    scene: &mut Scene,
    links: &mut Links,
) -> Result<(), SceneError> {
    type Newcomer<'a> =
        (&'a Settings, &'a mut State, Option<Without<&'a ColliderId, &'a Collider>>);
    let Ok((settings, State { body, .. }, chosen)) = world.query_one_mut::<Newcomer>(entity) else {
        return Ok(());
    };
    // A state that was cloned from another character's still names that one's collider.
    body.collider.take_if(|id| id.is_automatic() && links.entities.contains_key(id));
    body.collider = chosen.copied().or(body.collider);
    if let Some(id) = body.collider.filter(|id| links.entities.contains_key(id)) {
        return Err(SceneError::IdInUse(id));
    }
    body.publish(&settings.body, scene)?;
    if let Some(id) = body.collider
        && world.insert_one(entity, Published { lineage: scene.lineage(), id }).is_ok()
    {
        links.add(id, entity);
    }
    Ok(())
}
