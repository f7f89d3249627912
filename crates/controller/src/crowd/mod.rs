//! Stepping and publishing many characters in one call.

mod batch;
mod error;
mod order;
mod publish;

use octostep_spatial::Scene;
use octostep_spatial::internal::{Publication, Publishing};

pub use error::CrowdError;

use crate::mover::Workspace;
use crate::{Input, Mover, Settings, State, StepError};
use batch::{BATCH, Stepper, Turn, first_of};
use order::Order;
use publish::{Written, publish_one_by_one, write_colliders};

/// One character of a [`Crowd`], borrowed for a step from wherever the game keeps it.
#[derive(Debug)]
pub struct Member<'a> {
    settings: &'a Settings,
    state: &'a mut State,
    input: &'a Input,
    mover: &'a mut Mover,
}

impl<'a> Member<'a> {
    /// The character that [`Mover::step`] would be given these for.
    #[inline]
    #[must_use]
    pub fn new(
        mover: &'a mut Mover,
        settings: &'a Settings,
        state: &'a mut State,
        input: &'a Input,
    ) -> Self {
        Self { settings, state, input, mover }
    }
}

/// Steps and publishes many characters in one call, with no ECS. It holds buffers, and no state.
///
/// The result is that of [`Mover::step`] for each member and then [`Body::publish`](crate::Body::publish)
/// for each that is on any layer, to the bit. For thousands it is faster, because it steps neighbours one after another
/// and loads each member's data ahead of its turn. Keep one for each crowd.
///
/// ```
/// use octostep_controller::spatial::{Aabb, Collider, Pose, Scene};
/// use octostep_controller::{Crowd, Input, Member, Mover, Settings, State, glam::{Vec3, vec3}};
///
/// let mut scene = Scene::new();
/// let floor = Aabb::new(vec3(-9.0, -1.0, -9.0), vec3(9.0, 0.0, 9.0));
/// scene.insert(Collider::solid(floor), Pose::IDENTITY)?;
/// let walker = |way: Vec3| (Mover::new(), State::at(way * -2.0), Input::toward(way));
/// let mut walkers = [Vec3::X, Vec3::NEG_X].map(walker);
///
/// let (settings, mut crowd) = (Settings::default(), Crowd::new());
/// for _ in 0..60 {
///     scene.begin_tick(1.0 / 60.0)?;
///     let members = walkers
///         .iter_mut()
///         .map(|(mover, state, input)| Member::new(mover, &settings, state, input));
///     crowd.step(members, &mut scene, 1.0 / 60.0)?;
///     scene.end_tick();
/// }
/// assert!(walkers[0].1.position().x < -0.29, "they have stopped each other");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug, Default)]
pub struct Crowd {
    order: Order,
    /// It is empty between steps, and kept only for its memory.
    turns: Vec<Turn<'static>>,
    /// By turn.
    publications: Vec<Option<Publication>>,
    /// By batch.
    workspaces: Vec<Workspace>,
    written: Written,
}

impl Crowd {
    /// A crowd with empty buffers.
    #[must_use]
    pub fn new() -> Self {
        Self::default()
    }

    /// Advances each member by `dt` seconds, and then puts its collider where it is. Call it after
    /// [`Scene::begin_tick`] and the moves of colliders. Each [`Mover::report`] then says what happened.
    ///
    /// The members may differ from tick to tick, but it is fastest if they come in the same order.
    /// One on no [layers](crate::BodySettings::layers) gets no collider. The collider of one who has
    /// left stays in the scene until you [remove](Scene::remove) it.
    ///
    /// # Errors
    /// If a member's step or collider was refused. Every other member was still served.
    pub fn step<'a>(
        &mut self,
        members: impl IntoIterator<Item = Member<'a>>,
        scene: &mut Scene,
        dt: f32,
    ) -> Result<(), CrowdError> {
        let mut turns = self.line_up(members, scene);
        let batches = turns.chunks_mut(BATCH).zip(self.publications.chunks_mut(BATCH));
        let stepper = Stepper { scene, dt, handles: &self.written.handles };
        let batches = batches.zip(&mut self.workspaces).enumerate();
        let refused = batches.map(|batch| stepper.step(batch)).fold(None, first_of);
        let (colliders, boxes) = scene.characters_mut();
        write_colliders(&self.publications, colliders);
        self.written.write_boxes(&self.publications, boxes);
        self.finish(turns, scene, refused)
    }

    /// As [`Self::step`], to the same bits, on the threads of the current rayon pool.
    ///
    /// # Errors
    /// If a member's step or collider was refused. Every other member was still served.
    #[cfg(feature = "rayon")]
    pub fn par_step<'a>(
        &mut self,
        members: impl IntoIterator<Item = Member<'a>>,
        scene: &mut Scene,
        dt: f32,
    ) -> Result<(), CrowdError> {
        use rayon::prelude::*;
        let mut turns = self.line_up(members, scene);
        let batches = turns.par_chunks_mut(BATCH).zip(self.publications.par_chunks_mut(BATCH));
        let stepper = Stepper { scene, dt, handles: &self.written.handles };
        // Short runs, so that no thread is left with a long one while the others wait.
        let batches = batches.zip(&mut self.workspaces).enumerate().with_max_len(4);
        let refused = batches.map(|batch| stepper.step(batch)).reduce(|| None, first_of);
        let (colliders, boxes) = scene.characters_mut();
        rayon::join(
            || write_colliders(&self.publications, colliders),
            || self.written.write_boxes(&self.publications, boxes),
        );
        self.finish(turns, scene, refused)
    }

    fn line_up<'a>(
        &mut self,
        members: impl IntoIterator<Item = Member<'a>>,
        scene: &mut Scene,
    ) -> Vec<Turn<'a>> {
        let mut turns = std::mem::take(&mut self.turns);
        self.order.line_up(members.into_iter().enumerate(), &mut turns);
        self.publications.resize(turns.len(), None);
        self.workspaces.resize_with(turns.len().div_ceil(BATCH), Workspace::default);
        scene.characters_mut().1.expect_searches(turns.len());
        turns
    }

    /// Publishes those who needed more than a move, and gets ready for the next step.
    fn finish(
        &mut self,
        mut turns: Vec<Turn>,
        scene: &mut Scene,
        refused: Option<(usize, StepError)>,
    ) -> Result<(), CrowdError> {
        let collider_of =
            |turn: usize| scene.character_handle(turns[turn].as_ref()?.1.state.body.collider?);
        let mut unwritten = self.written.left_out.iter().filter_map(|&turn| collider_of(turn));
        let has_shared_collider =
            self.written.has_shared_collider || unwritten.any(|it| self.written.has_written(it));
        let left_out = &mut self.written.left_out;
        let count = turns.len() - left_out.iter().filter(|&&turn| turns[turn].is_none()).count();
        // Of two who share a collider the later must win, whichever had its turn first.
        if has_shared_collider {
            left_out.clear();
            left_out.extend(0..turns.len());
        }
        let unpublished = publish_one_by_one(&mut turns, left_out, scene);
        let members = turns.iter().flatten();
        self.order.update(count, members.map(|(index, it)| (*index, it.state.body.position)));
        // Collecting an emptied list ends its borrows, and keeps its memory.
        turns.clear();
        self.turns = turns.into_iter().map(|_| None).collect();
        match (refused, unpublished) {
            (Some((index, error)), _) => Err(CrowdError::Step(index, error)),
            (None, Some((index, error))) => Err(CrowdError::Collider(index, error)),
            (None, None) => Ok(()),
        }
    }
}

/// A clone starts with empty buffers.
impl Clone for Crowd {
    fn clone(&self) -> Self {
        Self::new()
    }
}
