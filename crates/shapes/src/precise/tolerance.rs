//! Every tolerance of the geometry. They only absorb the rounding of `f64`.

/// Metres. Shapes this close touch. A hundred times the spacing of `f64` at 100 km.
pub const TOUCH: f64 = 1e-9;

/// Sine of an angle. Directions closer than this are parallel: their cross product is noise.
pub const PARALLEL: f64 = 1e-10;

/// A share of the terms' size. A ray this near an edge hits both triangles rather than neither.
pub const EDGE_OVERLAP: f64 = 1e-14;

/// Evaluations in a cast. Even a tangent one quarters its gap with each, so this is never reached.
pub const MAX_ADVANCES: usize = 64;
