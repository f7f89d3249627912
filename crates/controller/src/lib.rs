//! Moves a capsule through a [`Scene`]: over stairs, slopes and moving platforms, and among others.
//!
//! ```
//! use octostep_controller::spatial::{Aabb, Collider, Pose, Scene};
//! use octostep_controller::{Input, Mover, Settings, State, Status, glam::{Vec3, vec3}};
//!
//! let mut scene = Scene::new();
//! let floor = Aabb::new(vec3(-50.0, -1.0, -50.0), vec3(50.0, 0.0, 50.0));
//! scene.insert(Collider::solid(floor), Pose::IDENTITY)?;
//!
//! let (settings, mut state, mut mover) = (Settings::default(), State::at(Vec3::Y), Mover::new());
//! for _ in 0..60 {
//!     mover.step(&settings, &mut state, &Input::toward(Vec3::X), &scene, 1.0 / 60.0)?;
//! }
//! assert_eq!(state.status(), Status::Grounded);
//! assert!(state.position().x > 4.0);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! [`Mover::step`] is the motor (gravity, jumps, ladders, water, abilities) over [`Mover::move_body`] (slide,
//! step, snap, platforms, crowds, triggers). Call the latter for a motor of your own.
//!
//! Units are metres, seconds and radians; space is right-handed, with Y up unless set otherwise.
//! A character's position is its feet, and its height is the whole capsule's.
//!
//! [`Scene`]: spatial::Scene

#![forbid(unsafe_code)]
#![deny(missing_docs)]

mod ability;
mod bisect;
mod boom;
mod crowd;
mod draw;
#[cfg(feature = "hecs")]
pub mod ecs;
mod error;
mod eye;
mod input;
mod ledge;
mod look_ahead;
mod motor;
mod mover;
mod report;
mod room;
mod settings;
mod state;
#[cfg(feature = "serde")]
mod stored;
mod surface;
mod swing;
mod timestep;
mod upright;
mod view;

#[cfg(feature = "hecs")]
pub use hecs;
pub use octostep_spatial as spatial;
pub use octostep_spatial::glam;

pub use ability::{Ability, Blend};
pub use boom::camera_boom;
pub use crowd::{Crowd, CrowdError, Member};
pub use error::{SettingsError, StepError};
pub use eye::Eye;
pub use input::{Button, Gait, Input, Wish};
pub use ledge::{Ledge, LedgeSearch};
pub use look_ahead::Landing;
pub use motor::{
    LadderSettings, Mantle, MantleState, Mode, MotorSettings, MotorState, SlopeSpeed, WallJump,
    WaterSettings,
};
pub use mover::{
    Body, BodySettings, Carrier, Footing, Ground, Intent, Motion, Mover, OneWay, PlatformMomentum,
    Snap, Stance, SteepSlopes,
};
pub use report::{Contact, Event, Report};
pub use settings::Settings;
pub use state::{State, Status};
pub use surface::{Surface, SurfaceId};
pub use timestep::FixedStep;
pub use upright::Upright;
pub use view::View;

/// Changes whenever the same inputs could give other bits. Peers that share it stay in step.
pub const SIMULATION_VERSION: u32 = 2;
