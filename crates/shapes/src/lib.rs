//! Capsules, spheres, boxes, triangles and rays as plain data, and exact queries between them.
//!
//! ```
//! use octostep_shapes::{Capsule, Cast, Triangle, cast, contact, glam::vec3};
//!
//! let floor = Triangle::new(vec3(-9.0, 0.0, -9.0), vec3(0.0, 0.0, 9.0), vec3(9.0, 0.0, -9.0));
//! let player = Capsule::new(vec3(0.0, 2.5, 0.0), vec3(0.0, 3.5, 0.0), 0.5);
//! assert!(contact(player, floor).is_none());
//!
//! let landing = cast(Cast::new(player, vec3(0.0, -5.0, 0.0)), floor).unwrap();
//! assert_eq!(landing.distance, 2.0);
//! assert_eq!(landing.normal, vec3(0.0, 1.0, 0.0));
//! ```
//!
//! Shapes hold `f32` and queries work in `f64`, so a result is good to the last bit or so of the
//! `f32` that holds it, and is the same on every target. Triangles are two-sided and may be
//! degenerate. A query with a value that isn't finite, or with a negative size, finds nothing.

#![forbid(unsafe_code)]
#![deny(missing_docs)]

mod aabb;
mod capsule;
mod cast;
mod hit;
mod lines;
mod oriented_box;
mod pose;
mod query;
mod ray;
mod shape;
mod sphere;
mod tier;
mod tolerance;
mod triangle;

#[doc(hidden)]
pub mod internal;

pub use glam;

pub use aabb::Aabb;
pub use capsule::Capsule;
pub use cast::{Cast, StartOverlap};
pub use hit::{Hit, Side};
pub use lines::{LineKind, LineSink};
pub use oriented_box::OrientedBox;
pub use pose::Pose;
pub use query::{cast, cast_ray, closest_point, contact};
pub use ray::Ray;
pub use shape::{Probe, Shape};
pub use sphere::Sphere;
pub use tier::SimdTier;
pub use triangle::Triangle;
