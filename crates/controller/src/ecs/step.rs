use hecs::{Entity, World};
use octostep_spatial::Scene;

use super::SystemError;
use crate::{Button, Eye, Input, Mover, Settings, State, StepError, Upright, View};

type Character<'a> = (
    Entity,
    &'a mut Settings,
    &'a mut State,
    &'a mut Input,
    &'a mut Mover,
    Option<&'a mut View>,
    Option<&'a mut Eye>,
    Option<&'a Upright>,
);

/// Steps every character. With the `rayon` feature crowds step in parallel, to the same bits.
///
/// A press of jump becomes [`Button::Held`], so that it counts once however many ticks a frame has.
///
/// # Errors
/// If a character's step was refused.
pub fn step_characters(world: &mut World, scene: &Scene, dt: f32) -> Result<(), SystemError> {
    let step = |(entity, settings, state, input, mover, view, eye, upright): Character| {
        if let Some(up) = upright.and_then(|upright| upright.up(&state.body, scene)) {
            settings.body.up = up;
        }
        let old_up = state.body.axis(&settings.body);
        let report = match mover.step(settings, state, input, scene, dt) {
            Ok(report) => report,
            Err(error) => return Some((entity, error)),
        };
        if input.jump == Button::Pressed {
            input.jump = Button::Held;
        }
        if let Some(view) = view {
            view.turn(report.turn, 0.0);
            view.carry(old_up, state.body.axis(&settings.body));
        }
        if let Some(eye) = eye {
            eye.follow(&settings.body, &state.body, report, scene, dt);
        }
        None
    };
    let lowest = |(entity, _): &(Entity, StepError)| *entity;
    let refused = |(entity, error)| Err(SystemError::Step(entity, error));
    #[cfg(feature = "rayon")]
    {
        use rayon::iter::{ParallelBridge, ParallelIterator};
        /// Characters that are worth waking a thread for.
        const BATCH: u32 = 128;
        if world.len() > BATCH && rayon::current_num_threads() > 1 {
            let batches = world.query_mut::<Character>().into_iter_batched(BATCH).par_bridge();
            return batches
                .flat_map_iter(|batch| batch.filter_map(step))
                .min_by_key(lowest)
                .map_or(Ok(()), refused);
        }
    }
    world
        .query_mut::<Character>()
        .into_iter()
        .filter_map(step)
        .min_by_key(lowest)
        .map_or(Ok(()), refused)
}
