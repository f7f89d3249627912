//! Stepping a run of members, while the data of the next few is on its way from memory.

use octostep_shapes::internal::prefetch;
use octostep_spatial::Scene;
use octostep_spatial::internal::{CharacterHandle, Publication, Publishing};

use super::Member;
use crate::mover::Workspace;
use crate::{Mover, StepError};

/// Members in a batch, which is what a thread takes at a time.
pub const BATCH: usize = 256;
/// Members whose pages of memory are asked for together.
const GROUP: usize = 32;
/// Turns between asking for a member's collider and its step. Its neighbours read that before it does.
const COLLIDERS_AHEAD: usize = 96;

/// A member, and its index in the order in which it was given.
pub type Turn<'a> = Option<(usize, Member<'a>)>;

/// What all the batches of a step read.
pub struct Stepper<'a> {
    pub scene: &'a Scene,
    pub dt: f32,
    /// The collider that each turn had in the last step. That is only a hint, which spares a look-up.
    pub handles: &'a [Option<CharacterHandle>],
}

/// A batch's index, its turns, their publications, and its workspace.
pub type Batch<'a, 'b> =
    (usize, ((&'a mut [Turn<'b>], &'a mut [Option<Publication>]), &'a mut Workspace));

impl Stepper<'_> {
    /// Steps each member, and leaves its publication if its collider only has to move. Returns the
    /// refused step with the lowest index.
    pub fn step(&self, batch: Batch) -> Option<(usize, StepError)> {
        let (number, ((turns, publications), workspace)) = batch;
        let Self { scene, dt, handles } = *self;
        let hint = |at: usize| handles.get(number * BATCH + at).copied().flatten();
        let mut refused = None;
        for (at, publication) in publications.iter_mut().enumerate() {
            if at % GROUP == 0 {
                touch_pages(&turns[at..turns.len().min(at + GROUP)]);
                let later = at + COLLIDERS_AHEAD..at + COLLIDERS_AHEAD + GROUP;
                scene.prefetch_characters(later.filter_map(hint));
            }
            look_ahead(&turns[at..]);
            let Some((index, Member { settings, state, input, mover })) = &mut turns[at] else {
                *publication = None;
                continue;
            };
            let step = |mover: &mut Mover| mover.step(settings, state, input, scene, dt).err();
            if let Some(error) = mover.working_in(workspace, step) {
                refused = first_of(refused, Some((*index, error)));
            }
            *publication = state.body.publication(&settings.body, hint(at), scene);
        }
        refused
    }
}

/// The failure with the lower index.
pub fn first_of<E>(a: Option<(usize, E)>, b: Option<(usize, E)>) -> Option<(usize, E)> {
    a.into_iter().chain(b).min_by_key(|(index, _)| *index)
}

/// Even a prefetch waits while the processor looks its page up, and each member is on pages of its own.
/// In tight loops, many of those look-ups run at once.
#[inline(never)]
fn touch_pages(turns: &[Turn]) {
    for (_, member) in turns.iter().flatten() {
        prefetch((&raw const *member.state).cast::<u8>(), 1);
        prefetch((&raw const *member.mover).cast::<u8>(), 1);
    }
    turns.iter().flatten().for_each(|(_, member)| member.mover.prefetch());
}

/// A mover's buffers can be found only once the mover itself has arrived, so that is asked for a turn
/// sooner.
#[inline(always)]
fn look_ahead(turns: &[Turn]) {
    if let Some(Some((_, member))) = turns.get(2) {
        prefetch(member.settings, 1);
        prefetch(&raw const *member.state, 1);
        prefetch(member.input, 1);
        prefetch(&raw const *member.mover, 1);
    }
    if let Some(Some((_, member))) = turns.get(1) {
        member.mover.prefetch();
    }
}
