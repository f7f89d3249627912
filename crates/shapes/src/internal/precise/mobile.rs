use glam::DVec3;

use super::{Convex, Cuboid, Impact, Segment, Separation, Transform, polytope};
use crate::tolerance::TOUCH;
use crate::{Aabb, Probe, Shape};

/// A [`Probe`], ready to query with.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Mobile {
    Rounded { axis: Segment, radius: f64 },
    Cuboid(Cuboid),
}

impl Mobile {
    #[inline]
    pub fn try_new(probe: &Probe) -> Option<Self> {
        Shape::from(*probe).is_valid().then(|| match probe {
            Probe::Box(cuboid) => Self::Cuboid(cuboid.into()),
            Probe::Capsule(capsule) => Self::Rounded {
                axis: Segment::between(capsule.a.as_dvec3(), capsule.b.as_dvec3()),
                radius: capsule.radius.into(),
            },
        })
    }

    /// How this lies against `obstacle` once moved by `offset`.
    #[inline]
    pub(super) fn separation(&self, offset: DVec3, obstacle: &Convex) -> Separation {
        match self {
            Self::Rounded { axis, radius } => {
                obstacle.separation(&axis.translated(offset)).less(*radius)
            }
            Self::Cuboid(cuboid) => polytope::box_separation(
                &Cuboid { center: cuboid.center + offset, ..*cuboid },
                obstacle,
            ),
        }
    }

    /// The nearest point of `obstacle`. Not for boxes, whose gap is only a bound.
    #[inline]
    pub fn closest(&self, obstacle: &Convex) -> Impact {
        let at = self.separation(DVec3::ZERO, obstacle);
        Impact::new(obstacle, &at, if at.gap > 0.0 { at.gap } else { 0.0 }, at.normal)
    }

    #[inline]
    pub fn contact(&self, obstacle: &Convex) -> Option<Impact> {
        let at = self.separation(DVec3::ZERO, obstacle);
        (at.gap <= TOUCH).then(|| Impact::new(obstacle, &at, 0.0, at.normal))
    }

    #[inline]
    pub fn transformed(&self, transform: &Transform) -> Self {
        match *self {
            Self::Rounded { axis, radius } => {
                Self::Rounded { axis: axis.transformed(transform), radius }
            }
            Self::Cuboid(cuboid) => Self::Cuboid(cuboid.transformed(transform)),
        }
    }

    /// The axis and radius of a capsule that holds it.
    #[inline]
    pub fn envelope(&self) -> (Segment, f64) {
        match *self {
            Self::Rounded { axis, radius } => (axis, radius),
            Self::Cuboid(cuboid) => {
                (Segment::between(cuboid.center, cuboid.center), cuboid.half_extents.length())
            }
        }
    }

    /// A box around all that it touches.
    #[inline]
    pub fn bounds(&self) -> Aabb {
        let solid = match *self {
            Self::Rounded { axis, radius } => Convex::Rounded { axis, radius },
            Self::Cuboid(cuboid) => Convex::Cuboid(cuboid),
        };
        solid.bounds().expanded(TOUCH as f32)
    }
}
