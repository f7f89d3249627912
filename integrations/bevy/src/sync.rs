//! Brings the scene up to date with the world.
//!
//! Observers list what has changed, so a world in which nothing has costs one look at those lists.

use bevy_ecs::entity::EntityIndexSet;
use bevy_ecs::prelude::*;
use bevy_ecs::system::SystemState;

use crate::{character, collider, level, motion};

/// The entities that are out of step with the scene. Each list is in the order of arrival, so that a world that is
/// spawned in the same order gets the same collider ids, and so the same bits.
#[derive(Resource, Default)]
pub struct Stale {
    /// Their marks are to be read, with those of all under them.
    pub marks: EntityIndexSet,
    /// They have been teleported or given another parent.
    pub places: EntityIndexSet,
    /// Their colliders are to be built or removed.
    pub colliders: EntityIndexSet,
    /// Their colliders wait for a mesh.
    pub unloaded: EntityIndexSet,
    /// Characters that aren't in the scene yet.
    pub newcomers: EntityIndexSet,
}

/// Begins a tick, and moves the colliders whose transforms have changed.
pub fn begin_tick(world: &mut World, mover: &mut SystemState<motion::Mover>) -> Result {
    // What is spawned on a vehicle must be there before that moves, or it would stand still for a tick.
    refresh(world)?;
    let rescaled = mover.get_mut(world)?.begin_tick()?;
    if !rescaled.is_empty() {
        world.resource_mut::<Stale>().colliders.extend(rescaled);
        refresh(world)?;
    }
    Ok(())
}

/// The same without a tick, so that queries see a new collider while time stands still. Assets arrive between frames.
pub fn refresh_frame(world: &mut World) -> Result {
    let Stale { colliders, unloaded, .. } = &mut *world.resource_mut::<Stale>();
    colliders.extend(unloaded.drain(..));
    refresh(world)
}

/// Each stage may add to the lists of those after it.
fn refresh(world: &mut World) -> Result {
    let mut stale = world.resource::<Stale>();
    if !stale.marks.is_empty() {
        world.run_system_cached(level::read_marks)?;
        stale = world.resource();
    }
    if !stale.places.is_empty() {
        world.run_system_cached(motion::teleport)?;
        stale = world.resource();
    }
    if !stale.colliders.is_empty() {
        world.run_system_cached(collider::build)?;
        stale = world.resource();
    }
    if !stale.newcomers.is_empty() {
        world.run_system_cached(character::admit)?;
    }
    Ok(())
}
