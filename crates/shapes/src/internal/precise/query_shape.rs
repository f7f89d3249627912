use glam::DVec3;

use super::{Convex, Cuboid, DAabb, DHit, DTriangle, Segment, Separation, Transform, polytope};
use crate::tolerance::TOUCH;
use crate::{Aabb, Probe, Shape, Triangle};

/// A [`Probe`] in `f64`: the shape that a query places or moves.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum QueryShape {
    Capsule { axis: Segment, radius: f64 },
    Cuboid(Cuboid),
}

impl QueryShape {
    #[inline(always)]
    pub fn try_new(probe: &Probe) -> Option<Self> {
        Shape::from(*probe).is_valid().then(|| match probe {
            Probe::Box(cuboid) => Self::Cuboid(cuboid.into()),
            Probe::Capsule(capsule) => Self::Capsule {
                axis: Segment::between(capsule.a.as_dvec3(), capsule.b.as_dvec3()),
                radius: capsule.radius.into(),
            },
        })
    }

    #[inline]
    pub fn point(point: DVec3) -> Self {
        Self::Capsule { axis: Segment::between(point, point), radius: 0.0 }
    }

    #[inline]
    pub fn translated(&self, offset: DVec3) -> Self {
        match *self {
            Self::Capsule { axis, radius } => {
                Self::Capsule { axis: axis.translated(offset), radius }
            }
            Self::Cuboid(cuboid) => {
                Self::Cuboid(Cuboid { center: cuboid.center + offset, ..cuboid })
            }
        }
    }

    #[inline]
    pub fn center(&self) -> DVec3 {
        match self {
            Self::Capsule { axis, .. } => axis.at(0.5),
            Self::Cuboid(cuboid) => cuboid.center,
        }
    }

    /// How far it reaches from its centre along the unit `direction`: its support function.
    #[inline]
    pub fn reach(&self, direction: DVec3) -> f64 {
        match self {
            Self::Capsule { axis, radius } => axis.along.dot(direction).abs() / 2.0 + radius,
            Self::Cuboid(cuboid) => {
                (cuboid.axes.transpose() * direction).abs().dot(cuboid.half_extents)
            }
        }
    }

    /// Its separation from `obstacle`, once it is moved by `offset`.
    #[inline]
    pub(super) fn separation(&self, offset: DVec3, obstacle: &Convex) -> Separation {
        match self.translated(offset) {
            Self::Capsule { axis, radius } => obstacle.separation(&axis).inflated(radius),
            Self::Cuboid(cuboid) => polytope::box_separation(&cuboid, obstacle),
        }
    }

    /// The nearest point of `obstacle`. Not for boxes, whose gap is only a bound.
    #[inline]
    pub fn closest(&self, obstacle: &Convex) -> DHit {
        let at = self.separation(DVec3::ZERO, obstacle);
        DHit::new(obstacle, &at, if at.gap > 0.0 { at.gap } else { 0.0 }, at.normal)
    }

    #[inline]
    pub fn contact(&self, obstacle: &Convex) -> Option<DHit> {
        let at = self.separation(DVec3::ZERO, obstacle);
        (at.gap <= TOUCH).then(|| DHit::new(obstacle, &at, 0.0, at.normal))
    }

    /// [`Self::contact`] for a triangle. A capsule's test is inlined whole, so it stays in registers.
    #[inline(always)]
    pub fn triangle_contact(&self, triangle: &Triangle) -> Option<DHit> {
        let triangle = DTriangle::from(triangle);
        let Self::Capsule { axis, radius } = self.translated(DVec3::ZERO) else {
            return self.contact(&Convex::Triangle(triangle));
        };
        let at = triangle.separation(&axis).inflated(radius);
        if at.gap <= TOUCH {
            Some(DHit::new(&Convex::Triangle(triangle), &at, 0.0, at.normal))
        } else {
            None
        }
    }

    #[inline]
    pub fn transformed(&self, transform: &Transform) -> Self {
        match *self {
            Self::Capsule { axis, radius } => {
                Self::Capsule { axis: axis.transformed(transform), radius }
            }
            Self::Cuboid(cuboid) => Self::Cuboid(cuboid.transformed(transform)),
        }
    }

    /// The axis and radius of a capsule that holds it.
    #[inline]
    pub fn bounding_capsule(&self) -> (Segment, f64) {
        match *self {
            Self::Capsule { axis, radius } => (axis, radius),
            Self::Cuboid(cuboid) => {
                (Segment::between(cuboid.center, cuboid.center), cuboid.half_extents.length())
            }
        }
    }

    /// A box, and a radius around it within which lies all that it touches. That is exact for an
    /// upright capsule, whose plain box has much empty room in its corners.
    #[inline(always)]
    pub fn rounded_bounds(&self) -> (Aabb, f32) {
        match *self {
            Self::Capsule { axis, radius } => {
                (DAabb::between(axis.start, axis.end()).to_aabb(), (radius + 2.0 * TOUCH) as f32)
            }
            Self::Cuboid(_) => (self.bounds(), 0.0),
        }
    }

    /// A box around all that it touches.
    #[inline(always)]
    pub fn bounds(&self) -> Aabb {
        let solid = match *self {
            Self::Capsule { axis, radius } => Convex::Capsule { axis, radius },
            Self::Cuboid(cuboid) => Convex::Cuboid(cuboid),
        };
        solid.bounds().expanded(TOUCH as f32)
    }
}
