//! One tick of every character.

use bevy_ecs::batching::BatchingStrategy;
use bevy_ecs::prelude::*;
use bevy_ecs::system::NonSendMarker;

use super::camera::Cameras;
use super::events::Events;
use super::transform::{Parents, Parts, PartsItem, axis};
use super::{Character, CharacterInput, CharacterMover};
use crate::controller::Button;
use crate::fault::Faults;
use crate::spatial::{Layers, Scene};
use crate::{Cause, CollisionScene};

/// Characters that are worth waking a thread for.
const BATCH: usize = 64;

/// Each character reads the others as they were published in the last tick, so neither order nor threads can matter.
pub fn step(
    mut scene: ResMut<CollisionScene>,
    mut characters: Query<(Parts, &mut CharacterInput), With<Character>>,
    parents: Parents,
    mut cameras: Cameras,
    (mut events, mut faults): (Events, Faults),
    // It stays on the schedule's own thread. Waking another, and being woken by it, takes as long as fifty steps.
    _: NonSendMarker,
) {
    let step_one = |(mut character, mut input): (PartsItem, Mut<CharacterInput>)| {
        character.take_writes(&parents);
        advance(&mut character, &mut input, &scene);
        character.write_feet(&parents);
    };
    if characters.count() < 2 * BATCH {
        characters.iter_mut().for_each(step_one);
    } else {
        let batches = BatchingStrategy::new().min_batch_size(BATCH).batches_per_thread(4);
        characters.par_iter_mut().batching_strategy(batches).for_each(step_one);
    }
    cameras.follow(&scene, |entity| characters.get(entity).ok().map(|(character, _)| character));

    for (mut character, _) in &mut characters {
        if let Some(refusal) = character.mover.refusal.take() {
            faults.note(character.entity, Err(refusal));
        } else if character.mover.presence.is_some() {
            faults.note(character.entity, publish(&mut character, &mut scene));
            for &event in &character.mover.report().events {
                events.send(character.entity, event, &scene);
            }
        }
    }
    scene.end_tick();
}

#[inline]
fn advance(character: &mut PartsItem, input: &mut Mut<CharacterInput>, scene: &Scene) {
    let CharacterMover { mover, presence: Some(presence), refusal: refusal @ None, .. } =
        &mut *character.mover
    else {
        return;
    };
    let (settings, state) = (&character.settings.0, &mut character.state.0);
    // A state that was replaced whole keeps the entity's collider.
    state.body.collider = presence.collider;
    let old_up = axis(settings, state);
    presence.previous = (state.body.position, old_up);
    match mover.step(settings, state, input, scene, scene.dt()) {
        Ok(report) => {
            if report.turn != 0.0 || old_up != state.body.up {
                character.look.turn(report.turn, 0.0);
                character.look.carry(old_up, state.body.up);
            }
            // It counts once, however many ticks the frame has.
            if input.jump == Button::Pressed {
                input.jump = Button::Held;
            }
        }
        Err(error) => *refusal = Some(error.into()),
    }
}

/// Puts a character's collider where it is. One that is on no layer gets none.
#[inline]
pub fn publish(character: &mut PartsItem, scene: &mut CollisionScene) -> Result<(), Cause> {
    let (settings, body) = (&character.settings.body, &mut character.state.body);
    if settings.layers == Layers::NONE && body.collider.is_none() {
        return Ok(());
    }
    let published = body.publish(settings, &mut scene.scene);
    if let (Some(presence), Some(id)) = (&mut character.mover.presence, body.collider)
        && presence.collider.replace(id).is_none()
    {
        scene.add_character(character.entity, id);
    }
    Ok(published?)
}
