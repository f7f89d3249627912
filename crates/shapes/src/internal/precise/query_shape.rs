use glam::DVec3;

use super::{Convex, Cuboid, DHit, Segment, Separation, Transform, polytope};
use crate::tolerance::TOUCH;
use crate::{Aabb, Probe, Shape};

/// A [`Probe`] in `f64`: the shape that a query places or moves.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum QueryShape {
    Capsule { axis: Segment, radius: f64 },
    Cuboid(Cuboid),
}

impl QueryShape {
    #[inline]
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

    /// A box around all that it touches.
    #[inline]
    pub fn bounds(&self) -> Aabb {
        let solid = match *self {
            Self::Capsule { axis, radius } => Convex::Capsule { axis, radius },
            Self::Cuboid(cuboid) => Convex::Cuboid(cuboid),
        };
        solid.bounds().expanded(TOUCH as f32)
    }
}
