//! Finds what is near: an [`Octree`] of triangles, a [`DynamicOctree`] of boxes, and a [`Scene`] of
//! colliders that joins the two.
//!
//! ```
//! use octostep_spatial::{Octree, Ray, Triangle, glam::vec3};
//!
//! let floor = Triangle::new(vec3(-9.0, 0.0, -9.0), vec3(0.0, 0.0, 9.0), vec3(9.0, 0.0, -9.0));
//! let octree = Octree::new(&[floor])?;
//!
//! let hit = octree.cast_ray(Ray::new(vec3(0.0, 2.0, 0.0), vec3(0.0, -1.0, 0.0))).unwrap();
//! assert_eq!((hit.distance, hit.target.index), (2.0, 0));
//! # Ok::<(), octostep_spatial::BuildError>(())
//! ```
//!
//! Queries take `&self`, so any number of threads can run them, and allocate only to grow a list
//! that the caller lends them. Their results don't depend on how a tree was built. A query with a
//! value that isn't finite finds nothing.

#![forbid(unsafe_code)]
#![deny(missing_docs)]

mod dynamic;
mod heightfield;
mod hull;
mod loose;
mod octree;
mod query;
mod scene;
mod tolerance;

#[doc(hidden)]
pub mod internal;

pub use octostep_shapes::{
    Aabb, Capsule, Cast, Hit, LineKind, LineSink, OrientedBox, Pose, Probe, Ray, Shape, Side,
    SimdTier, Sphere, StartOverlap, Triangle, glam,
};

pub use dynamic::{DynamicError, DynamicOctree, Handle};
pub use heightfield::{Heightfield, HeightfieldError, Terrain};
pub use hull::{ConvexHull, HullError};
pub use loose::{InvalidProjectile, Projectile};
pub use octree::{BuildError, Cell, Face, Octree, OctreeOptions, OctreeStats, Tag};
pub use scene::{
    Collider, ColliderId, Easing, Filter, FlatRegion, InvalidTrack, Layers, Placed, Region, Repeat,
    Role, Scene, SceneError, SceneSnapshot, Target, Track, VolumeKind,
};
pub use tolerance::MAX_COORDINATE;
