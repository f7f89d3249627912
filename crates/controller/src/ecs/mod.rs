//! Systems for [`hecs`]. The components are the crate's plain types.
//!
//! | an entity with | is |
//! |---|---|
//! | [`Settings`], [`State`], [`Input`], [`Mover`] | a character; see [`character`] |
//! | and [`View`] | turned by platforms |
//! | and [`Eye`] | followed by a camera |
//! | [`Collider`], [`Pose`] | a collider, moved by changing its pose |
//! | and [`ColliderId`] | the same, under that id; one is added if it has none |
//!
//! ```
//! use octostep_controller::spatial::{Aabb, Collider, Pose, Scene};
//! use octostep_controller::{Input, Settings, State, ecs, glam::{Vec3, vec3}, hecs::World};
//!
//! let (mut world, mut scene, mut links) = (World::new(), Scene::new(), ecs::Links::default());
//! let floor = Aabb::new(vec3(-9.0, -1.0, -9.0), vec3(9.0, 0.0, 9.0));
//! let floor = world.spawn((Collider::solid(floor), Pose::IDENTITY));
//! let player = world.spawn(ecs::character(Settings::default(), State::at(Vec3::ZERO)));
//!
//! ecs::tick(&mut world, &mut scene, &mut links, 1.0 / 60.0)?;
//! let ground = world.get::<&State>(player)?.body.ground().unwrap().target;
//! assert_eq!(links.entity(ground.collider), Some(floor));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! [`Collider`]: octostep_spatial::Collider
//! [`ColliderId`]: octostep_spatial::ColliderId
//! [`Pose`]: octostep_spatial::Pose

mod links;

use hecs::{Bundle, Entity, World};
use octostep_spatial::{Scene, SceneError};

pub use links::{Links, publish_characters, sync_colliders};

use crate::{Button, Eye, Input, Mover, Settings, State, StepError, View};

/// What went wrong in a system. Every other entity was still served.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum SystemError {
    /// A character's step was refused. Of several, this is the lowest entity.
    #[error("character {0:?}: {1}")]
    Step(Entity, StepError),
    /// The scene refused an entity's collider. Of several, this is the lowest entity.
    #[error("collider of {0:?}: {1}")]
    Collider(Entity, SceneError),
    /// The tick couldn't begin, and nothing was changed.
    #[error(transparent)]
    Tick(StepError),
}

/// The components of a character, with a [`View`] and an [`Eye`].
#[must_use]
pub fn character(settings: Settings, state: State) -> impl Bundle {
    (settings, state, Input::default(), Mover::new(), View::default(), Eye::default())
}

/// One whole tick: [`Scene::begin_tick`], [`sync_colliders`], [`step_characters`], then
/// [`publish_characters`]. Each character's [`Mover::report`] then says what happened to it.
///
/// # Errors
/// The first system's that failed.
pub fn tick(
    world: &mut World,
    scene: &mut Scene,
    links: &mut Links,
    dt: f32,
) -> Result<(), SystemError> {
    crate::mover::check_dt(dt).map_err(SystemError::Tick)?;
    scene.begin_tick(dt).map_err(|_| SystemError::Tick(StepError::InvalidDt(dt)))?;
    let synced = sync_colliders(world, scene, links);
    let stepped = step_characters(world, scene, dt);
    synced.and(stepped).and(publish_characters(world, scene, links))
}

type Character<'a> = (
    Entity,
    &'a Settings,
    &'a mut State,
    &'a mut Input,
    &'a mut Mover,
    Option<&'a mut View>,
    Option<&'a mut Eye>,
);

/// Steps every character. With the `rayon` feature crowds step in parallel, to the same bits.
///
/// A press of jump becomes [`Button::Held`], so that it counts once however many ticks a frame has.
///
/// # Errors
/// If a character's step was refused.
pub fn step_characters(world: &mut World, scene: &Scene, dt: f32) -> Result<(), SystemError> {
    let step = |(entity, settings, state, input, mover, view, eye): Character| {
        let report = match mover.step(settings, state, input, scene, dt) {
            Ok(report) => report,
            Err(error) => return Some((entity, error)),
        };
        if input.jump == Button::Pressed {
            input.jump = Button::Held;
        }
        if let Some(view) = view {
            view.turn(report.turn, 0.0);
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
