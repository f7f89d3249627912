use glam::{DQuat, DVec3};

use super::{Cuboid, Facet, Segment, Separation, Transform};
use crate::tolerance::PARALLEL;
use crate::{Aabb, Capsule, OrientedBox, Shape};

/// A [`Shape`], ready to be queried.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Convex {
    Facet(Facet),
    Rounded { axis: Segment, radius: f64 },
    Cuboid(Cuboid),
}

impl Convex {
    #[inline]
    pub fn try_new(shape: &Shape) -> Option<Self> {
        shape.is_valid().then(|| shape.into())
    }

    /// How `axis` lies against this shape.
    #[inline(always)]
    pub fn separation(&self, axis: &Segment) -> Separation {
        match self {
            Self::Facet(facet) => facet.separation(axis),
            Self::Cuboid(cuboid) => cuboid.separation(axis),
            Self::Rounded { axis: own, radius } => own.rounded_separation(*radius, axis),
        }
    }

    /// The normal of the face at a contact with `normal`. Where faces meet, or a triangle is met
    /// edge on, `facing` decides.
    #[inline]
    pub fn face_normal(&self, normal: DVec3, facing: DVec3) -> DVec3 {
        match self {
            Self::Facet(facet) if facet.has_area() => {
                let lean = facet.normal.dot(normal + facing * PARALLEL);
                facet.normal * 1.0_f64.copysign(lean)
            }
            Self::Cuboid(cuboid) => cuboid.face_normal(normal, facing),
            Self::Facet(_) | Self::Rounded { .. } => normal,
        }
    }

    #[inline]
    pub fn transformed(&self, transform: &Transform) -> Self {
        match self {
            Self::Facet(facet) => {
                Self::Facet(Facet::new(facet.corners.map(|at| transform.point(at))))
            }
            Self::Cuboid(cuboid) => Self::Cuboid(cuboid.transformed(transform)),
            Self::Rounded { axis, radius } => {
                Self::Rounded { axis: axis.transformed(transform), radius: *radius }
            }
        }
    }

    #[inline]
    pub fn bounds(&self) -> Aabb {
        match self {
            Self::Facet(Facet { corners: [a, b, c], .. }) => {
                enclosing_box(a.min(*b).min(*c), a.max(*b).max(*c))
            }
            Self::Cuboid(cuboid) => cuboid.bounds(),
            Self::Rounded { axis, radius } => {
                let (start, end) = (axis.start, axis.end());
                enclosing_box(start.min(end) - radius, start.max(end) + radius)
            }
        }
    }

    pub fn to_shape(&self) -> Shape {
        match self {
            Self::Facet(facet) => Shape::Triangle(facet.corners.map(DVec3::as_vec3).into()),
            Self::Cuboid(cuboid) => Shape::Box(OrientedBox::new(
                cuboid.center.as_vec3(),
                cuboid.half_extents.as_vec3(),
                DQuat::from_mat3(&cuboid.axes).as_quat(),
            )),
            Self::Rounded { axis, radius } => {
                Capsule::new(axis.start.as_vec3(), axis.end().as_vec3(), *radius as f32).into()
            }
        }
    }
}

impl From<&Shape> for Convex {
    #[inline]
    fn from(shape: &Shape) -> Self {
        match shape {
            Shape::Triangle(triangle) => Self::Facet(triangle.into()),
            Shape::Box(cuboid) => Self::Cuboid(cuboid.into()),
            Shape::Capsule(capsule) => Self::Rounded {
                axis: Segment::between(capsule.a.as_dvec3(), capsule.b.as_dvec3()),
                radius: capsule.radius.into(),
            },
        }
    }
}

/// The box from `min` to `max`, rounded outward.
#[inline]
pub fn enclosing_box(min: DVec3, max: DVec3) -> Aabb {
    let rounding = min.abs().max(max.abs()) * f64::from(f32::EPSILON);
    Aabb::new((min - rounding).as_vec3(), (max + rounding).as_vec3())
}
