//! Characters come into the scene, and leave it.

use bevy_ecs::entity_disabling::Disabled;
use bevy_ecs::prelude::*;
use bevy_ecs::query::Allow;
use bevy_ecs::system::SystemParam;
use bevy_math::Vec3;

use super::events::Events;
use super::step::publish;
use super::transform::{Parents, Parts, PartsItem, axis};
use super::{AtStart, Character, CharacterMover, CharacterState, Presence};
use crate::controller::{Event, State, View};
use crate::fault::{Faults, Lasting};
use crate::level::{Loading, Progress, Starts};
use crate::spatial::{Ray, Role, Scene};
use crate::sync::Stale;
use crate::{Cause, CollisionScene};

/// Puts new characters into the scene, unless they would fall through a level that is still to come.
pub fn admit(
    (mut stale, mut scene): (ResMut<Stale>, ResMut<CollisionScene>),
    mut characters: Query<(Parts, Has<AtStart>), With<Character>>,
    (parents, loading, starts): (Parents, Loading, Starts),
    mut faults: Faults,
    mut commands: Commands,
) {
    let progress = loading.progress(&stale);
    stale.newcomers.retain(|&entity| {
        let Ok((mut character, wants_the_start)) = characters.get_mut(entity) else { return false };
        let mut facing = follow_transform(&mut character, &parents);
        let must_wait = match progress {
            Progress::Loading => true,
            _ if wants_the_start => scene.iter().all(|it| it.collider().role() == Role::Character),
            Progress::Unknown => !has_a_floor(&character, &scene),
            Progress::Done => false,
        };
        if must_wait {
            return true;
        }
        if wants_the_start {
            let pose_of = |spawn| parents.placement_of(spawn).pose;
            match starts.find(&scene, &character.settings.body, pose_of) {
                Some(start) => {
                    character.state.teleport(start.position);
                    facing = Some(start.facing);
                }
                None => faults.report(entity, Cause::NoStart),
            }
            commands.entity(entity).try_remove::<AtStart>();
        }
        if let Some(facing) = facing {
            character.look.0 = View::along(facing, character.settings.body.up);
        }
        faults.note(entity, enter(&mut character, &mut scene));
        character.write_feet(&parents);
        false
    });
}

/// Puts a new character at its `Transform`, and returns the way that it faces. A state or a look that the game gave it
/// stands, and so do those of one who was only disabled.
fn follow_transform(character: &mut PartsItem, parents: &Parents) -> Option<Vec3> {
    if character.state.0 != State::at(character.mover.held_at) {
        return None;
    }
    let pose = parents.placement(character.parent).then(&character.transform).pose;
    character.state.teleport(pose.translation);
    character.mover.held_at = pose.translation;
    (character.look.0 == View::default()).then(|| pose.transform_vector(Vec3::NEG_Z))
}

fn has_a_floor(character: &PartsItem, scene: &Scene) -> bool {
    let (settings, body) = (&character.settings.body, &character.state.body);
    scene
        .blocks_ray(Ray::new(body.capsule(settings).center(), -settings.up), &body.filter(settings))
}

fn enter(character: &mut PartsItem, scene: &mut CollisionScene) -> Result<(), Cause> {
    let previous = (character.state.body.position, axis(character.settings, &character.state));
    let collider = scene.character(character.entity);
    character.mover.presence = Some(Presence { collider, previous, written: *character.transform });
    // A state that was saved, or cloned from another character's, may name a collider that isn't its own.
    let id = &mut character.state.body.collider;
    *id = collider.or(id.filter(|&id| !id.is_automatic() && scene.get(id).is_none()));
    publish(character, scene)
}

pub fn readmit(
    on: On<Remove<Disabled>>,
    characters: Query<(), (With<Character>, Allow<Disabled>)>,
    mut stale: ResMut<Stale>,
) {
    stale.newcomers.extend(characters.contains(on.entity).then_some(on.entity));
}

#[derive(SystemParam)]
pub struct Exits<'w, 's> {
    characters:
        Query<'w, 's, (&'static mut CharacterState, &'static mut CharacterMover), Allow<Disabled>>,
    scene: ResMut<'w, CollisionScene>,
    lasting: ResMut<'w, Lasting>,
    events: Events<'w, 's>,
}

impl Exits<'_, '_> {
    /// Takes a character out of the scene. It leaves its volumes, so that a count of who is inside comes back to zero.
    pub fn dismiss(&mut self, entity: Entity) {
        let Ok((mut state, mut mover)) = self.characters.get_mut(entity) else { return };
        if mover.presence.take().is_some() {
            for volume in state.body.volumes.drain(..) {
                self.events.send(entity, Event::Exited(volume), &self.scene);
            }
            self.scene.remove_character(entity);
        }
        self.lasting.forget(entity);
    }
}
