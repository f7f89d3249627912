use octostep_shapes::internal::precise::{Convex, QueryShape, Segment, Sweep};

use super::geometry::{hull_of, scaled_shape};
use crate::glam::{DVec3, Vec3};
use crate::hull::Solid;
use crate::query::{Scale, Source};
use crate::{Aabb, Capsule, ConvexHull, OrientedBox, Shape, Sphere};

/// Points that enclose no space, or that aren't finite.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("a volume needs four finite points that aren't in one plane")]
#[non_exhaustive]
pub struct FlatRegion;

/// A convex part of space. Boxes, spheres, capsules and hulls convert into one.
#[derive(Clone, Debug)]
pub struct Region(Form);

#[derive(Clone, Debug)]
enum Form {
    Shape(Shape),
    Hull(ConvexHull, Scale),
}

impl Region {
    /// The smallest convex region around `points`.
    ///
    /// # Errors
    /// If they enclose no space.
    pub fn hull(points: &[Vec3]) -> Result<Self, FlatRegion> {
        let finite = Some(points).filter(|points| points.iter().all(|point| point.is_finite()));
        finite.and_then(ConvexHull::of_finite).map(Self::from).ok_or(FlatRegion)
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
            Form::Hull(hull, scale) => Solid(hull, *scale).bounds(),
        }
    }

    /// This region at `scale`. `None` if no region has that shape.
    pub(super) fn scaled(&self, scale: Scale) -> Option<Self> {
        Some(Self(match &self.0 {
            Form::Shape(shape) => match scaled_shape(shape, scale) {
                Some(shape) => Form::Shape(shape),
                None => Form::Hull(hull_of(shape)?, scale),
            },
            Form::Hull(hull, own) => {
                Form::Hull(hull.clone(), Scale::try_new(own.factors() * scale.factors())?)
            }
        }))
    }

    pub(super) fn is_valid(&self) -> bool {
        !matches!(&self.0, Form::Shape(shape) if !shape.is_valid())
    }

    pub(super) fn for_each_primitive(&self, mut visit: impl FnMut(Convex)) {
        match &self.0 {
            Form::Shape(shape) => visit(shape.into()),
            Form::Hull(hull, scale) => {
                hull.triangles()
                    .for_each(|face| visit(Convex::Triangle((&scale.triangle(face)).into())));
            }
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
            Form::Hull(hull, scale) => Solid(hull, *scale).depth_of(point),
        }
    }

    fn touches(&self, shape: &QueryShape) -> bool {
        match &self.0 {
            Form::Shape(own) => shape.contact(&own.into()).is_some(),
            Form::Hull(hull, scale) => Solid(hull, *scale).touches(shape),
        }
    }

    fn entry(&self, sweep: &Sweep) -> Option<f64> {
        let hit = match &self.0 {
            Form::Shape(shape) => sweep.hit(&shape.into(), sweep.length)?,
            Form::Hull(hull, scale) => {
                Solid(hull, *scale).surface().nearest(sweep, sweep.length)?.0
            }
        };
        Some(hit.distance)
    }
}

impl From<ConvexHull> for Region {
    fn from(hull: ConvexHull) -> Self {
        Self(Form::Hull(hull, Scale::ONE))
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
