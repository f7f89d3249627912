//! Keeps a scene's colliders in step with a world's entities.

use hecs::{Entity, World};
use octostep_spatial::internal::SceneInternals;
use octostep_spatial::{Collider, ColliderId, Placed, Pose, Scene};

use super::error::{Failure, SystemError};
use super::links::{Linked, Links};

/// Removes the colliders of entities that are gone, adds those of new ones, and moves the rest.
///
/// A changed [`Pose`] moves its collider. A collider that the scene moved, by a track, a teleport
/// or a restored snapshot, changes its `Pose`. The [`Collider`] is read once: to change it later,
/// use [`Scene::replace`].
///
/// To change level, pass another scene. The entities that you kept are added to it, and characters
/// forget their ground and their volumes.
///
/// # Errors
/// If the scene refused a collider or a pose.
pub fn sync_colliders(
    world: &mut World,
    scene: &mut Scene,
    links: &mut Links,
) -> Result<(), SystemError> {
    links.follow_scene(world, scene);
    links.remove_the_departed(world, scene);
    let mut failure = Failure::default();
    for (entity, pose, Linked { id, agreed, .. }) in
        world.query_mut::<(Entity, &mut Pose, &mut Linked)>()
    {
        if pose != agreed {
            failure.note(entity, scene.move_to(*id, *pose));
        }
        *pose = scene.get(*id).map_or(*agreed, Placed::pose);
        *agreed = *pose;
    }
    let newcomers = world.query_mut::<Entity>().with::<(&Collider, &Pose)>().without::<&Linked>();
    let mut newcomers = Vec::from_iter(newcomers);
    // Automatic ids mustn't depend on the order in which hecs stores entities.
    newcomers.sort_unstable();
    for entity in newcomers {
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
            && world
                .insert(entity, (id, Linked { lineage: scene.lineage(), id, agreed: pose }))
                .is_ok()
        {
            links.entities.insert(id, entity);
        }
    }
    failure.into_result()
}
