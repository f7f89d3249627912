use octostep_shapes::internal::precise::{Convex, Separation};
use octostep_spatial::{ColliderId, Target};

use super::contact::{Contact, ContactKind};
use super::plane::SeparatingPlane;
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
    /// The plane halfway to another character, and the real separation from that character.
    Bisector(SeparatingPlane, Separation),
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
            Geometry::Bisector(plane, real) => Separation { gap: plane.gap(feet), ..*real },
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
            Geometry::Bisector(_, real) if real.gap < NEAR_GROUND => {
                (normal, ContactKind::Character)
            }
            Geometry::Bisector(..) => (normal, ContactKind::Bisector),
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

    /// A triangle's own plane, facing the capsule's centre.
    #[inline]
    pub fn face_plane(&self, shape: &CharacterShape, feet: DVec3) -> Option<SeparatingPlane> {
        let Some(Convex::Triangle(triangle)) = self.solid() else { return None };
        let side = triangle.normal.dot(shape.center(feet) - triangle.corners[0]);
        let normal = triangle.normal * 1.0_f64.copysign(side);
        let offset = normal.dot(triangle.corners[0]) - shape.min_projection(normal);
        triangle.has_area().then_some(SeparatingPlane { normal, offset })
    }
}
