//! The geometry behind every query, in `f64`.
//!
//! All of it rests on [`Separation`]: the distance between two convex shapes is a convex function
//! of the offset between them, so one evaluation gives a half-space of offsets that are safe.

mod convex;
mod cuboid;
mod facet;
mod impact;
mod line;
mod mobile;
mod polytope;
mod segment;
mod separation;
mod sweep;
mod transform;

pub use convex::{Convex, enclosing_box};
pub use cuboid::Cuboid;
pub use facet::Facet;
pub use impact::Impact;
pub use line::Line;
pub use mobile::Mobile;
pub use segment::Segment;
pub use separation::Separation;
pub use sweep::Sweep;
pub use transform::Transform;
