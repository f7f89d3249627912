//! The plugin in a headless `App`.

mod assets;
mod characters;
mod colliders;
mod events;
mod faults;
mod game;
#[cfg(feature = "gizmos")]
mod gizmos;
mod levels;
mod platforms;
mod player;
mod queries;
mod reflection;
mod same_bits;
