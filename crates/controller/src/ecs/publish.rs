use hecs::{Entity, World};
use octostep_spatial::{Layers, Scene};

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
    let mut newcomers = Vec::new();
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
            None if settings.body.layers != Layers::NONE => newcomers.push(entity),
            None => {}
        }
    }
    newcomers.sort_unstable();
    for entity in newcomers {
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
