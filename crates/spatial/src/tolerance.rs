//! Every tolerance and limit that bears on a result. Lengths are in metres.

use crate::Aabb;
use crate::glam::Vec3;

/// How far from the origin geometry may lie along each axis, in metres.
///
/// `f32` resolves 1 mm at 10 km, which is the range that is tested, and 8 mm here.
pub const MAX_COORDINATE: f32 = 100_000.0;

/// All places within [`MAX_COORDINATE`].
pub const RANGE: Aabb = Aabb::new(Vec3::splat(-MAX_COORDINATE), Vec3::splat(MAX_COORDINATE));

/// How far beyond [`RANGE`] a scene accepts, so that rounding never refuses what an octree took.
pub const RANGE_MARGIN: f32 = 1.0;

/// How far from the origin a box of a dynamic octree may reach. It bounds that tree's depth.
pub const MAX_EXTENT: f32 = 1e7;

/// Faces met within this of the first are met together, at the edge that they share. It allows for
/// unwelded corners that differ by their rounding.
pub const TIE: f64 = 1e-5;

/// The side of a cell within which the characters of a heap count as being in one place.
pub const SAME_PLACE: f32 = 1e-3;

/// A factor that covers the rounding of a search's limit to `f32`: four steps of it.
pub const LIMIT_ROUNDING: f32 = 1.0 + 4.0 * f32::EPSILON;

/// A share of their extent. Points that are all this near one plane are flat: `f32` can't say more.
pub const FLAT: f64 = 1e-6;

/// The gap that loose things keep to every surface, so that rounding never makes it an overlap.
pub const LOOSE_GAP: f32 = 0.004;

/// A sine. To keep that gap, a grazing move backs off no further than one at this angle would.
pub const LOOSE_GRAZING: f32 = 0.1;

/// Casts in one move of a loose thing. When they run out, it stays where it was last proven free.
pub const MAX_LOOSE_CASTS: usize = 4;

/// Keyframes whose poses are this close, a metre from their origin, differ by an exporter's rounding.
pub const SAME_POSE: f32 = 1e-3;
