//! Systems for [`hecs`]. The components are the crate's plain types.
//!
//! | an entity with | is |
//! |---|---|
//! | [`Settings`], [`State`], [`Input`], [`Mover`] | a character; see [`character`] |
//! | and [`View`] | turned by platforms, and carried along when up changes |
//! | and [`Upright`](crate::Upright) | upright on a deck or a planet |
//! | and [`Eye`] | followed by a camera |
//! | [`Collider`], [`Pose`] | a collider, moved by changing its pose |
//! | either, and [`ColliderId`] | in the scene under that id; a collider gets one if it has none |
//!
//! No other type is read as a component. A [`Collider`] is read once, when the next tick or [`sync_colliders`] adds it to
//! the scene. After that, give it a track, a parent or an edit through the scene.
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

mod colliders;
mod error;
mod links;
mod publish;
mod snapshots;
mod step;
mod written;

use hecs::{Bundle, World};
use octostep_spatial::Scene;
use octostep_spatial::internal::Publishing;

pub use colliders::sync_colliders;
pub use error::SystemError;
pub use links::Links;
pub use publish::publish_characters;
pub use snapshots::{restore, snapshot};
pub use step::step_characters;

use crate::error::check_dt;
use crate::{Eye, Input, Mover, Settings, State, View};

/// The components of a character, with a [`View`] and an [`Eye`].
#[must_use]
pub fn character(settings: Settings, state: State) -> impl Bundle {
    let eye = Eye::of(&settings.body, &state.body);
    (settings, state, Input::default(), Mover::new(), View::default(), eye)
}

/// One whole tick: [`Scene::begin_tick`], [`sync_colliders`], [`step_characters`],
/// [`publish_characters`], then [`Scene::end_tick`]. Each character's [`Mover::report`] then says what happened to it.
///
/// A [`Scene::move_to`] between two calls counts for the second, so it carries and pushes.
///
/// # Errors
/// The first system's that failed.
pub fn tick(
    world: &mut World,
    scene: &mut Scene,
    links: &mut Links,
    dt: f32,
) -> Result<(), SystemError> {
    check_dt(dt).map_err(SystemError::Tick)?;
    let begun = scene.begin_tick(dt).map_err(SystemError::Track);
    let synced = sync_colliders(world, scene, links);
    let characters = world.query_mut::<&Mover>().into_iter().len();
    scene.characters_mut().1.expect_searches(characters);
    let stepped = step_characters(world, scene, dt);
    let published = publish_characters(world, scene, links);
    scene.end_tick();
    begun.and(synced).and(stepped).and(published)
}
