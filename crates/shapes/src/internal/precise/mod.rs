//! The geometry behind every query, in `f64`. As in glam, a `D` marks the `f64` form of a public type.
//!
//! All of it rests on [`Separation`]. The distance between two convex shapes is a convex function
//! of the offset between them, so one evaluation gives a half-space of offsets that are safe.

mod aabb;
mod convex;
mod cuboid;
mod hit;
mod polytope;
mod query_shape;
mod ray;
mod segment;
mod separation;
mod sweep;
mod transform;
mod triangle;

pub use aabb::DAabb;
pub use convex::Convex;
pub(crate) use cuboid::Cuboid;
pub use hit::DHit;
pub use query_shape::QueryShape;
pub use ray::DRay;
pub use segment::Segment;
pub use separation::Separation;
pub use sweep::Sweep;
pub use transform::Transform;
pub use triangle::DTriangle;

pub use crate::tolerance::TOUCH;
