//! Loads glTF, GLB and OBJ levels as open data, and turns them into a collision scene.
//!
//! ```
//! # #[cfg(all(feature = "obj", feature = "scene"))] {
//! use octostep_level::Level;
//!
//! // From a file it is `Level::load("level.glb")`.
//! let level = Level::from_bytes(b"v 0 0 0\nv 0 0 9\nv 9 0 9\nv 9 0 0\nf 1 2 3 4\n")?;
//! assert_eq!(level.triangles().count(), 2);
//!
//! let (scene, colliders) = level.to_scene()?;
//! assert!(scene.get(colliders.of_node(0).unwrap()).is_some());
//! # }
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! Every mesh is solid and static unless its name or its custom properties say otherwise: see
//! [`Class`]. The features `gltf`, `obj`, `draco`, `meshopt` and `scene` are all on by default.

#![forbid(unsafe_code)]
#![deny(missing_docs)]
#![cfg_attr(
    not(all(feature = "gltf", feature = "obj")),
    allow(dead_code, reason = "each reader uses some")
)]

mod class;
mod error;
#[cfg(feature = "gltf")]
mod gltf;
mod level;
mod load;
#[cfg(feature = "obj")]
mod obj;
mod options;
#[cfg(feature = "scene")]
mod scene;
mod source;
mod warning;

pub use octostep_shapes::{Aabb, Pose, Triangle, glam};
#[cfg(feature = "scene")]
pub use octostep_spatial as spatial;

pub use class::{Class, Kind, Spawn, Visibility};
pub use error::{Cause, LoadError};
pub use level::{Level, Material, Node, Property};
pub use options::{Limits, LoadOptions, Outside, UpAxis};
#[cfg(feature = "scene")]
pub use scene::{BuildSceneError, LevelColliders};
pub use warning::Warning;
