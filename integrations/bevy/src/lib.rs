//! Collision and first-person movement for Bevy, with no physics engine.
//!
//! ```
//! # use {bevy_app::prelude::*, bevy_ecs::prelude::*, bevy_math::Vec3, bevy_time::*, bevy_transform::prelude::*};
//! use bevy_octostep::prelude::*;
//!
//! let mut app = App::new();
//! app.add_plugins((TaskPoolPlugin::default(), TimePlugin, OctostepPlugin))
//!     .insert_resource(TimeUpdateStrategy::FixedTimesteps(1));
//! app.world_mut().spawn((Collider::cuboid(20.0, 1.0, 20.0), Transform::from_xyz(0.0, -0.5, 0.0)));
//! let walker = app.world_mut().spawn((Character, CharacterInput(Input::toward(Vec3::X)))).id();
//!
//! (0..64).for_each(|_| app.update());
//! let state = app.world().get::<CharacterState>(walker).unwrap();
//! assert!(state.status() == Status::Grounded && state.position().x > 4.0);
//! ```
//!
//! | for | see |
//! |---|---|
//! | A player in a glTF level | [`ColliderHierarchy`], [`Player`], [`AtStart`] and [`FirstPersonCamera`] |
//! | Solids, triggers and platforms | [`Collider`], [`Volume`] and [`Teleport`] |
//! | Enemies | [`Character`] and [`CharacterInput`] |
//! | What happened, and what is where | [`CharacterEvent`], [`Entered`], [`SpatialQuery`] and [`Fault`] |
//! | The order of systems | [`OctostepSystems`] |
//!
//! The README is the guide. The feature `gizmos` adds debug lines.

#![deny(missing_docs, unsafe_code)]
#![expect(clippy::type_complexity, reason = "a Bevy query is clearest when it is spelt out")]

mod character;
mod collider;
mod fault;
#[cfg(feature = "gizmos")]
mod gizmos;
mod level;
mod motion;
mod player;
mod plugin;
mod query;
mod reflect;
mod scene;
mod sync;

pub use octostep_controller as controller;
pub use octostep_controller::spatial;

pub use character::{
    AtStart, Character, CharacterEvent, CharacterEventKind, CharacterInput, CharacterMover,
    CharacterSettings, CharacterState, Entered, Exited, FirstPersonCamera, Look,
};
pub use collider::{
    Collider, ColliderDisabled, CollisionLayers, Conveyor, MaterialTags, MeshError, OneWay,
    SurfaceTag, Volume,
};
pub use fault::{Cause, Fault};
#[cfg(feature = "gizmos")]
pub use gizmos::{OctostepGizmos, OctostepGizmosPlugin};
pub use level::{ColliderHierarchy, Marks};
pub use motion::{NoInterpolation, Teleport};
pub use octostep_level::{Class, Form, Kind};
pub use player::{Keys, Player};
pub use plugin::{OctostepPlugin, OctostepSystems};
pub use query::{Hit, HitTarget, Primitive, SpatialFilter, SpatialQuery};
pub use scene::CollisionScene;

/// What most games need: `use bevy_octostep::prelude::*`.
pub mod prelude {
    pub use crate::controller::{Gait, Input, Settings, Status, Wish};
    pub use crate::spatial::Layers;
    pub use crate::{
        AtStart, Character, CharacterEvent, CharacterEventKind, CharacterInput, CharacterMover,
        CharacterSettings, CharacterState, Collider, ColliderDisabled, ColliderHierarchy,
        CollisionLayers, CollisionScene, Conveyor, Entered, Exited, FirstPersonCamera, Look, Marks,
        MaterialTags, NoInterpolation, OctostepPlugin, OctostepSystems, OneWay, Player,
        SpatialFilter, SpatialQuery, SurfaceTag, Teleport, Volume,
    };
    #[cfg(feature = "gizmos")]
    pub use crate::{OctostepGizmos, OctostepGizmosPlugin};
}
