use crate::Aabb;
use crate::glam::Vec3;

/// How far from the origin geometry may lie along each axis, in metres.
///
/// `f32` resolves 1 mm at 10 km, which is the range that is tested, and 8 mm here.
pub const MAX_COORDINATE: f32 = 100_000.0;

pub(crate) const RANGE: Aabb = Aabb::new(Vec3::splat(-MAX_COORDINATE), Vec3::splat(MAX_COORDINATE));
