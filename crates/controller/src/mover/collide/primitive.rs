use octostep_shapes::internal::precise::{Convex, Separation};
use octostep_spatial::{ColliderId, Target};

use super::contact::{Contact, ContactKind};
use crate::glam::DVec3;
use crate::mover::shape::CharacterShape;
use crate::mover::tolerance::{ANGLE_ROUNDING, NEAR_GROUND};

/// One convex obstacle in world space: a triangle of a mesh, a whole shape, or a bisector plane.
#[derive(Clone, Copy, Debug)]
pub struct Primitive {
    pub geometry: Geometry,
    pub target: Target,
    pub motion_type: MotionType,
}

#[derive(Clone, Copy, Debug)]
pub enum Geometry {
    Solid(Convex),
    /// The plane halfway to another character, whose own separation is `real`. The gap to it is
    /// `real.normal · feet - offset`.
    Bisector {
        real: Separation,
        offset: f64,
    },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum MotionType {
    /// It has never moved.
    Static,
    /// It has moved, but not in this tick.
    Resting,
    Moving,
}

/// Which primitives a query considers.
#[derive(Clone, Copy, Debug)]
pub enum QueryFilter {
    All,
    Static,
    /// Those that aren't moving in this tick, other than this collider's.
    StillExcept(ColliderId),
    Only(ColliderId),
}

impl QueryFilter {
    #[inline]
    pub(super) fn admits(self, primitive: &Primitive) -> bool {
        let Primitive { target: Target { collider, .. }, motion_type, .. } = *primitive;
        match self {
            Self::All => true,
            Self::Static => motion_type == MotionType::Static,
            Self::StillExcept(id) => motion_type != MotionType::Moving && collider != id,
            Self::Only(id) => collider == id,
        }
    }
}

impl Primitive {
    #[inline]
    pub fn solid(&self) -> Option<&Convex> {
        if let Geometry::Solid(convex) = &self.geometry { Some(convex) } else { None }
    }

    /// The exact gap, normal and nearest point. The rest of this layer exists to call it seldom.
    #[inline(always)]
    pub fn separation(&self, shape: &CharacterShape, feet: DVec3) -> Separation {
        match &self.geometry {
            Geometry::Solid(convex) => convex.separation(&shape.axis(feet)).inflated(shape.radius),
            Geometry::Bisector { real, offset } => {
                Separation { gap: real.normal.dot(feet) - offset, ..*real }
            }
        }
    }

    #[inline(always)]
    pub fn contact(&self, shape: &CharacterShape, separation: &Separation) -> Contact {
        let Separation { gap, normal, point } = *separation;
        let (face_normal, kind) = match &self.geometry {
            Geometry::Solid(Convex::Triangle(triangle)) if triangle.normal == normal => {
                (normal, ContactKind::Solid)
            }
            Geometry::Solid(convex) => (convex.face_normal(normal, shape.up), ContactKind::Solid),
            Geometry::Bisector { real, .. } if real.gap < NEAR_GROUND => {
                (normal, ContactKind::Character)
            }
            Geometry::Bisector { .. } => (normal, ContactKind::Bisector),
        };
        let is_on_face = normal.distance_squared(face_normal) < ANGLE_ROUNDING * ANGLE_ROUNDING;
        let cos_slope = shape.vertical(normal);
        Contact {
            gap,
            normal,
            point,
            face_normal,
            is_on_face,
            cos_slope,
            target: self.target,
            kind,
        }
    }

    /// A triangle's normal on the side of the capsule's centre, and the gap to its whole plane.
    #[inline]
    pub fn face_plane(&self, shape: &CharacterShape, feet: DVec3) -> Option<(DVec3, f64)> {
        let Some(Convex::Triangle(triangle)) = self.solid() else { return None };
        let height = triangle.normal.dot(shape.center(feet) - triangle.corners[0]);
        let reach = shape.vertical(triangle.normal).abs() * shape.axis_length / 2.0 + shape.radius;
        triangle
            .has_area()
            .then_some((triangle.normal * 1.0_f64.copysign(height), height.abs() - reach))
    }
}
