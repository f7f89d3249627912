//! Saving a world's scene, and putting it back.

use hecs::{Entity, World};
use octostep_spatial::internal::SceneInternals;
use octostep_spatial::{
    Collider, ColliderId, Placed, Pose, Role, Scene, SceneError, SceneSnapshot,
};

use super::colliders::add_newcomers;
use super::error::Failure;
use super::links::{Linked, Links, Published};
use crate::{Settings, State};

/// A [snapshot](Scene::snapshot) of the scene, without the colliders of entities that have been despawned since the
/// last tick. The scene still has those, and in a loaded game nothing would ever remove them.
#[must_use]
pub fn snapshot(world: &World, scene: &Scene, links: &Links) -> SceneSnapshot {
    let mut snapshot = scene.snapshot();
    snapshot.retain(|id| !links.has_departed(world, id));
    snapshot
}

/// [Restores](Scene::restore) the scene, and gives each collider's entity its restored [`Pose`] at once.
/// So the game can read that pose and change it for the first tick of a replay.
///
/// To roll back, also put back each character's [`State`]. To load a saved game, first spawn the level, and
/// each character with its saved state.
///
/// # Errors
/// If the scene refused the snapshot. None of it is then restored.
pub fn restore(
    world: &mut World,
    scene: &mut Scene,
    links: &mut Links,
    snapshot: &SceneSnapshot,
) -> Result<(), SceneError> {
    links.follow_scene(world, scene);
    // A level that was only just spawned would miss its poses and switches, and get other automatic ids.
    if world.query_mut::<(&Collider, &Pose)>().without::<&Linked>().into_iter().len() > 0 {
        links.remove_the_departed(world, scene);
        // The next tick reports any that the scene refuses.
        add_newcomers(world, scene, links, &mut Failure::default());
    }
    scene.restore(snapshot)?;
    links.take_history(scene);
    for (pose, Linked { id, agreed, .. }) in world.query_mut::<(&mut Pose, &mut Linked)>() {
        agreed.reset(pose, scene.get(*id).map(Placed::pose));
    }
    claim_characters(world, scene, links);
    Ok(())
}

/// Links each character that has had no tick yet to the restored collider that its state names.
fn claim_characters(world: &mut World, scene: &Scene, links: &mut Links) {
    let newcomers = world.query_mut::<(Entity, &State, Option<&ColliderId>)>();
    let newcomers = newcomers.with::<&Settings>().without::<&Published>().into_iter();
    let claims = newcomers.filter_map(|(entity, state, chosen)| {
        Some((entity, state.body.collider.filter(|id| chosen.is_none_or(|chosen| chosen == id))?))
    });
    let mut claims = Vec::from_iter(claims);
    claims.sort_unstable();
    for (entity, id) in claims {
        if scene.get(id).is_some_and(|placed| placed.collider().role() == Role::Character)
            && !links.entities.contains_key(&id)
            && world.insert_one(entity, Published { lineage: scene.lineage(), id }).is_ok()
        {
            links.add(id, entity);
        }
    }
}
