use std::sync::Arc;

use octostep_shapes::internal::precise::{Convex, DTriangle, QueryShape, Segment, Sweep};

use super::hull::convex_hull;
use crate::glam::{DVec3, Vec3};
use crate::{Aabb, Capsule, OrientedBox, Shape, Sphere};

/// Points that enclose no space, or that aren't finite.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("a volume needs four finite points that aren't in one plane")]
#[non_exhaustive]
pub struct FlatRegion;

/// A convex part of space. Boxes, spheres and capsules convert into one.
#[derive(Clone, Debug)]
pub struct Region(Form);

#[derive(Clone, Debug)]
enum Form {
    Shape(Shape),
    /// The faces look outward.
    Hull(Arc<[DTriangle]>, Aabb),
}

impl Region {
    /// The smallest convex region around `points`.
    ///
    /// # Errors
    /// If they enclose no space.
    pub fn hull(points: &[Vec3]) -> Result<Self, FlatRegion> {
        let faces = convex_hull(points).ok_or(FlatRegion)?;
        Ok(Self(Form::Hull(faces.into(), Aabb::from_points(points.iter().copied()))))
    }

    /// Whether `point` is inside or on the surface.
    #[must_use]
    pub fn contains(&self, point: Vec3) -> bool {
        self.depth_of(point) >= 0.0
    }

    /// How far `point` is under the surface. Outside it is negative, and no more than the distance.
    #[must_use]
    pub fn depth_of(&self, point: Vec3) -> f32 {
        if point.is_finite() { self.depth_at(point.as_dvec3()) as f32 } else { f32::NEG_INFINITY }
    }

    /// The smallest box around it.
    #[must_use]
    pub fn bounds(&self) -> Aabb {
        match &self.0 {
            Form::Shape(shape) => shape.bounds(),
            Form::Hull(_, bounds) => *bounds,
        }
    }

    pub(super) fn is_valid(&self) -> bool {
        !matches!(&self.0, Form::Shape(shape) if !shape.is_valid())
    }

    pub(super) fn for_each_primitive(&self, mut visit: impl FnMut(Convex)) {
        match &self.0 {
            Form::Shape(shape) => visit(shape.into()),
            Form::Hull(faces, _) => faces.iter().copied().map(Convex::Triangle).for_each(visit),
        }
    }
}

/// What the controller needs of a [`Region`].
#[doc(hidden)]
pub trait RegionInternals {
    /// [`Region::depth_of`], before it is rounded.
    fn depth_at(&self, point: DVec3) -> f64;

    /// Whether any of `shape` is inside.
    fn touches(&self, shape: &QueryShape) -> bool;

    /// How far a sweep that starts outside goes before it touches.
    fn entry(&self, sweep: &Sweep) -> Option<f64>;
}

impl RegionInternals for Region {
    fn depth_at(&self, point: DVec3) -> f64 {
        match &self.0 {
            Form::Shape(shape) => {
                -Convex::from(shape).separation(&Segment::between(point, point)).gap
            }
            Form::Hull(faces, _) => {
                let depths = faces.iter().map(|face| face.normal.dot(face.corners[0] - point));
                depths.fold(f64::INFINITY, f64::min)
            }
        }
    }

    fn touches(&self, shape: &QueryShape) -> bool {
        let mut touches = self.depth_at(shape.bounding_capsule().0.start) >= 0.0;
        self.for_each_primitive(|part| touches = touches || shape.contact(&part).is_some());
        touches
    }

    fn entry(&self, sweep: &Sweep) -> Option<f64> {
        let mut nearest = None;
        self.for_each_primitive(|part| {
            let hit = sweep.hit(&part, nearest.unwrap_or(sweep.length));
            nearest = hit.map(|hit| hit.distance).or(nearest);
        });
        nearest
    }
}

macro_rules! from_shape {
    ($($shape:ty),*) => {$(
        impl From<$shape> for Region {
            fn from(shape: $shape) -> Self {
                Self(Form::Shape(shape.into()))
            }
        }
    )*};
}

from_shape!(Aabb, OrientedBox, Sphere, Capsule);
