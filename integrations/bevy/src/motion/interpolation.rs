//! Draws moving colliders between the last two ticks, as their riders are. Otherwise a lift would shake under its rider.
//!
//! The interpolated transform is in place only while Bevy propagates it. So the `Transform` stays the game's own, and
//! the `GlobalTransform` is what is drawn.

use bevy_ecs::prelude::*;
use bevy_time::{Fixed, Time, Virtual};
use bevy_transform::components::Transform;

use super::tracker::between;
use super::{Hierarchy, NoInterpolation, Tracker};
use crate::Character;

#[derive(Resource, Default)]
pub struct Swaps(Vec<Swap>);

struct Swap {
    entity: Entity,
    written: Transform,
    drawn: Transform,
}

pub fn swap_in_interpolated(
    (mut tracker, mut swaps): (ResMut<Tracker>, ResMut<Swaps>),
    (ticks, frames): (Res<Time<Fixed>>, Res<Time<Virtual>>),
    mut transforms: Query<(&mut Transform, Has<NoInterpolation>)>,
    characters: Query<(), With<Character>>,
    hierarchy: Hierarchy,
) {
    // While time stands still no tick comes, and what an editor moves must still be seen to move.
    let is_paused = frames.delta().is_zero();
    tracker.motions.retain(|&entity, motion| {
        let Ok((mut transform, has_opted_out)) = transforms.get_mut(entity) else {
            return !motion.is_over();
        };
        // A character is interpolated already, and its camera must not lag behind the mouse.
        let is_on_a_character = characters.contains(entity)
            || hierarchy.ancestors(entity).any(|it| characters.contains(it));
        let drawn = between(&motion.ticks[0], &motion.ticks[1], ticks.overstep_fraction());
        if drawn.is_finite()
            && !(motion.is_over() || is_paused || has_opted_out || is_on_a_character)
        {
            swaps.0.push(Swap { entity, written: std::mem::replace(&mut transform, drawn), drawn });
        }
        !motion.is_over()
    });
}

pub fn swap_out_interpolated(mut swaps: ResMut<Swaps>, mut transforms: Query<&mut Transform>) {
    for Swap { entity, written, drawn } in swaps.0.drain(..) {
        // What the game has written in between stands. Writing marks the transform as changed, so the next frame
        // propagates it even if its motion is over by then.
        if let Some(mut transform) = transforms.get_mut(entity).ok().filter(|it| **it == drawn) {
            *transform = written;
        }
    }
}
