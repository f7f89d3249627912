use crate::internal::precise::{Convex, DRay, QueryShape, Sweep};
use crate::{Capsule, Cast, Hit, Probe, Ray, Shape};

/// The point of `shape` nearest to a point, sphere or capsule, with the gap between them.
///
/// The nearest point of `from` is `point + normal * (distance - depth)`. Shapes that overlap give
/// their [`contact`]. `None` means that one of them isn't [valid](Shape::is_valid).
#[must_use]
pub fn closest_point(from: impl Into<Capsule>, shape: impl Into<Shape>) -> Option<Hit> {
    let shape = Convex::try_new(&shape.into())?;
    let from = QueryShape::try_new(&Probe::Capsule(from.into()))?;
    Some(from.closest(&shape).to_hit())
}

/// The shortest push that takes `probe` out of `shape`, if they touch or overlap.
#[must_use]
pub fn contact(probe: impl Into<Probe>, shape: impl Into<Shape>) -> Option<Hit> {
    let shape = Convex::try_new(&shape.into())?;
    Some(QueryShape::try_new(&probe.into())?.contact(&shape)?.to_hit())
}

/// Where a moving shape first touches `shape`. Sliding along a surface it only touches is no hit.
#[must_use]
pub fn cast(cast: Cast, shape: impl Into<Shape>) -> Option<Hit> {
    let sweep = Sweep::try_new(&cast)?;
    Some(sweep.hit(&Convex::try_new(&shape.into())?, sweep.length)?.to_hit())
}

/// Where `ray` first meets `shape`. One that starts inside a solid hits it at distance zero.
///
/// Edges and corners count, so no ray slips between triangles that share them. A ray in a
/// triangle's own plane misses it.
#[must_use]
pub fn cast_ray(ray: Ray, shape: impl Into<Shape>) -> Option<Hit> {
    let ray = DRay::try_new(&ray)?;
    Some(ray.hit(&Convex::try_new(&shape.into())?, ray.length)?.to_hit())
}
