//! Every tolerance of the geometry. They only absorb rounding.

// The exact geometry, in `f64`.

/// Metres. Shapes this close touch. A hundred times the spacing of `f64` at 100 km.
pub const TOUCH: f64 = 1e-9;

/// Sine of an angle. Directions closer than this are parallel: their cross product is noise.
pub const PARALLEL: f64 = 1e-10;

/// A share of the terms' size. A ray this near an edge hits both triangles rather than neither.
pub const EDGE_OVERLAP: f64 = 1e-14;

/// Metres. A cast that would go no deeper than this into an obstacle only grazes it. That covers the
/// rounding of a shape that was put on a floor in `f32`.
pub const GRAZE_DEPTH: f64 = 1e-5;

/// The most that depth may be, as a share of half the shape's thickness, so that thin shapes still hit.
pub const GRAZE_SHARE: f64 = 1e-3;

/// Sine of an angle. A capsule that meets an obstacle more steeply goes deeper than that share.
pub const GRAZE_ANGLE: f64 = 0.1;

/// Evaluations in a cast. Even a tangent one quarters its gap with each, so this is never reached.
pub const MAX_ADVANCES: usize = 64;

// The kernels, in `f32`.

/// A share of the size of a kernel's terms that covers its rounding: sixteen steps of `f32`.
pub const ROUNDING: f32 = 16.0 * f32::EPSILON;

/// Sine of an angle. Where two edges are closer than this, their cross product isn't trusted to tell
/// the inside of the triangle from the outside. Rounding turns it by a thousandth of a radian there.
pub const SLIVER: f32 = 1e-3;

/// Added to a divisor, so that a vector of no length gives no NaN.
pub const NOT_ZERO: f32 = 1e-30;

/// The most that a reciprocal may be, so that a sweep along a box's face gives no NaN.
pub const NOT_INFINITE: f32 = 1e30;
