//! Loads glTF, GLB, OBJ and Quake `.map` levels as open data, and turns them into a collision scene.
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
//! [`Class`]. The features `gltf`, `obj`, `map`, `draco`, `meshopt` and `scene` are all on by default.

#![forbid(unsafe_code)]
#![deny(missing_docs)]

mod class;
mod error;
mod format;
mod level;
mod marks;
mod options;
mod playback;
mod property;
#[cfg(any(feature = "gltf", feature = "obj", feature = "map"))]
mod read;
#[cfg(feature = "scene")]
mod scene;
mod spawn;
#[cfg(feature = "scene")]
mod survey;
mod warning;

pub use octostep_shapes::{Aabb, Pose, Triangle, glam};
#[cfg(feature = "scene")]
pub use octostep_spatial as spatial;

pub use class::{Class, Form, Kind, Visibility};
pub use error::{Cause, LoadError};
pub use format::Format;
pub use level::{Level, Material, Node};
pub use options::{Limits, LoadOptions, Outside, UpAxis};
pub use playback::Playback;
pub use property::Property;
#[cfg(feature = "scene")]
pub use scene::{BuildSceneError, ColliderCause, LevelColliders};
pub use spawn::Spawn;
#[cfg(feature = "scene")]
pub use survey::{Cue, ScaleAdvice, Start, StartOptions, advise_scale, find_start};
pub use warning::{BrushFault, Warning};
