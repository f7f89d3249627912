use glam::{DQuat, DVec3};

use super::{Cuboid, DAabb, DTriangle, Segment, Separation, Transform};
use crate::tolerance::PARALLEL;
use crate::{Aabb, Capsule, OrientedBox, Shape};

/// A [`Shape`] in `f64`: the obstacle in a query.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Convex {
    Triangle(DTriangle),
    Capsule { axis: Segment, radius: f64 },
    Cuboid(Cuboid),
}

impl Convex {
    #[inline]
    pub fn try_new(shape: &Shape) -> Option<Self> {
        shape.is_valid().then(|| shape.into())
    }

    /// The separation of a capsule's `axis` from this shape.
    #[inline(always)]
    pub fn separation(&self, axis: &Segment) -> Separation {
        match self {
            Self::Triangle(triangle) => triangle.separation(axis),
            Self::Cuboid(cuboid) => cuboid.separation(axis),
            Self::Capsule { axis: own, radius } => own.capsule_separation(*radius, axis),
        }
    }

    /// The normal of the face at a contact with `normal`. Where faces meet, or a triangle is met
    /// edge on, `facing` decides.
    #[inline(always)]
    pub fn face_normal(&self, normal: DVec3, facing: DVec3) -> DVec3 {
        match self {
            Self::Triangle(triangle) if triangle.has_area() => {
                let lean = triangle.normal.dot(normal + facing * PARALLEL);
                triangle.normal * 1.0_f64.copysign(lean)
            }
            Self::Cuboid(cuboid) => cuboid.face_normal(normal, facing),
            Self::Triangle(_) | Self::Capsule { .. } => normal,
        }
    }

    #[inline]
    pub fn transformed(&self, transform: &Transform) -> Self {
        match self {
            Self::Triangle(triangle) => {
                Self::Triangle(DTriangle::new(triangle.corners.map(|at| transform.point(at))))
            }
            Self::Cuboid(cuboid) => Self::Cuboid(cuboid.transformed(transform)),
            Self::Capsule { axis, radius } => {
                Self::Capsule { axis: axis.transformed(transform), radius: *radius }
            }
        }
    }

    #[inline(always)]
    pub fn bounds(&self) -> Aabb {
        match self {
            Self::Triangle(DTriangle { corners: [a, b, c], .. }) => {
                DAabb { min: a.min(*b).min(*c), max: a.max(*b).max(*c) }.to_aabb()
            }
            Self::Cuboid(cuboid) => cuboid.bounds(),
            Self::Capsule { axis, radius } => {
                DAabb::between(axis.start, axis.end()).expanded(DVec3::splat(*radius)).to_aabb()
            }
        }
    }

    pub fn to_shape(&self) -> Shape {
        match self {
            Self::Triangle(triangle) => {
                Shape::Triangle(triangle.corners.map(DVec3::as_vec3).into())
            }
            Self::Cuboid(cuboid) => Shape::Box(OrientedBox::new(
                cuboid.center.as_vec3(),
                cuboid.half_extents.as_vec3(),
                DQuat::from_mat3(&cuboid.axes).as_quat(),
            )),
            Self::Capsule { axis, radius } => {
                Capsule::new(axis.start.as_vec3(), axis.end().as_vec3(), *radius as f32).into()
            }
        }
    }
}

impl From<&Shape> for Convex {
    #[inline]
    fn from(shape: &Shape) -> Self {
        match shape {
            Shape::Triangle(triangle) => Self::Triangle(triangle.into()),
            Shape::Box(cuboid) => Self::Cuboid(cuboid.into()),
            Shape::Capsule(capsule) => Self::Capsule {
                axis: Segment::between(capsule.a.as_dvec3(), capsule.b.as_dvec3()),
                radius: capsule.radius.into(),
            },
        }
    }
}
