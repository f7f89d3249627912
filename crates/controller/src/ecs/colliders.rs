//! Keeps a scene's colliders in step with a world's entities.

use hecs::{Entity, World};
use octostep_spatial::internal::{PlacedInternals, SceneInternals};
use octostep_spatial::{Collider, ColliderId, Placed, Pose, Scene};

use super::error::{Failure, SystemError};
use super::links::{Linked, Links};
use super::written::{Agreement, History};

/// Removes the colliders of entities that are gone, adds those of new ones, and moves the rest.
///
/// A changed [`Pose`] moves its collider. A collider that the scene moved, by a track, a parent,
/// a teleport or a restored snapshot, changes its `Pose`. The [`Collider`] is read once: to change it later,
/// use [`Scene::replace`].
///
/// Roll back with [`restore`](super::restore). After a plain [`Scene::restore`], a change to part of a `Pose` that was
/// made for the first replayed tick is made again, whether or not the game repeats it.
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
    move_written(world, scene, links, &mut failure);
    settle_poses(world, scene, links);
    add_newcomers(world, scene, links, &mut failure);
    failure.into_result()
}

/// Moves the colliders whose poses the game has written, and lists the entities that may be out of step.
fn move_written(world: &mut World, scene: &mut Scene, links: &mut Links, failure: &mut Failure) {
    let (history, mut attached) = (links.take_history(scene), Vec::new());
    links.unsettled.clear();
    for (entity, pose, Linked { id, agreed, is_static, .. }) in
        world.query_mut::<(Entity, &Pose, &mut Linked)>()
    {
        if *is_static && history == History::Unbroken && agreed.is_untouched(pose) {
            continue;
        }
        links.unsettled.push(entity);
        // After a restore, a pose that only says where the collider was put back to is no move.
        if agreed.is_written(pose, scene.tick(), history)
            && (history == History::Unbroken || scene.previous_pose(*id) != Some(*pose))
        {
            match std::iter::successors(scene.parent(*id), |&id| scene.parent(id)).count() {
                0 => failure.note(entity, scene.move_to(*id, *pose)),
                depth => attached.push((depth, *id, entity, *pose)),
            }
        }
    }
    // Parents go first, so that a child ends where its own pose says.
    attached.sort_unstable_by_key(|&(depth, id, ..)| (depth, id));
    for (_, id, entity, pose) in attached {
        failure.note(entity, scene.move_to(id, pose));
    }
}

/// Gives each entity its collider's pose. While the static tree hasn't changed, most have it already.
fn settle_poses(world: &mut World, scene: &Scene, links: &mut Links) {
    let settle = |(pose, linked): (&mut Pose, &mut Linked)| {
        let placed = scene.get(linked.id);
        linked.agreed.settle(pose, placed.map(Placed::pose));
        linked.is_static = placed.is_some_and(Placed::is_static);
    };
    let latest = scene.journals().statics.latest();
    if std::mem::replace(&mut links.settled_at, latest) != latest {
        return world.query_mut::<(&mut Pose, &mut Linked)>().into_iter().for_each(settle);
    }
    let mut poses = world.view_mut::<(&mut Pose, &mut Linked)>();
    for &entity in &links.unsettled {
        poses.get_mut(entity).into_iter().for_each(settle);
    }
}

pub(super) fn add_newcomers(
    world: &mut World,
    scene: &mut Scene,
    links: &mut Links,
    failure: &mut Failure,
) {
    let newcomers = world.query_mut::<Entity>().with::<(&Collider, &Pose)>().without::<&Linked>();
    let mut newcomers = Vec::from_iter(newcomers);
    // Automatic ids mustn't depend on the order in which hecs stores entities.
    newcomers.sort_unstable();
    for entity in newcomers {
        let Ok((collider, pose, id)) =
            world.query_one_mut::<(&Collider, &mut Pose, Option<&ColliderId>)>(entity)
        else {
            continue;
        };
        let inserted = match id {
            Some(&id) => scene.insert_as(id, collider.clone(), *pose).map(|()| id),
            None => scene.insert(collider.clone(), *pose),
        };
        failure.note(entity, inserted.map(drop));
        let (lineage, agreed) = (scene.lineage(), Agreement::new(pose));
        if let Ok(id) = inserted
            && world.insert(entity, (id, Linked { lineage, id, agreed, is_static: false })).is_ok()
        {
            links.add(id, entity);
        }
    }
}
