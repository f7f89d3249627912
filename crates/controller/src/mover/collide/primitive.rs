use octostep_shapes::internal::precise::{Convex, Segment, Separation};
use octostep_spatial::{ColliderId, Target};

use super::contact::{Contact, ContactKind};
use crate::glam::DVec3;
use crate::mover::shape::CharacterShape;
use crate::mover::tolerance::{ANGLE_ROUNDING, GRAZING, HEIGHT_ROUNDING, NEAR_GROUND};

/// One convex obstacle in world space: a triangle of a mesh, a whole shape, or a bisector plane.
#[derive(Clone, Copy, Debug)]
#[repr(align(32))]
pub struct Primitive {
    pub geometry: Geometry,
    pub target: Target,
    pub motion_type: MotionType,
}

#[derive(Clone, Copy, Debug)]
pub enum Geometry {
    Solid(Convex),
    /// The plane between the character and the capsule of another, whose separation was `real` when
    /// the plane was made. The gap to it is `real.normal · feet - offset`.
    Bisector {
        real: Separation,
        offset: f64,
        axis: Segment,
        radius: f64,
    },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum MotionType {
    /// It is in the static tree.
    Static,
    /// It is in the dynamic tree, and still in the character's frame.
    InFrame,
    /// It is still in the vehicle within which that frame moves.
    InVehicle,
    /// It is still in neither.
    Pusher,
}

/// Which primitives a query considers.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum QueryFilter {
    All,
    Static,
    InFrame,
    InVehicle,
    /// Those that are any of the three.
    Still,
    /// The same, but for one collider's.
    StillExcept(ColliderId),
    /// Those of one collider of the dynamic tree.
    Only(ColliderId),
}

impl QueryFilter {
    #[inline(always)]
    pub(super) fn admits(self, primitive: &Primitive) -> bool {
        self.admits_collider(primitive.target.collider, primitive.motion_type)
    }

    #[inline(always)]
    pub(super) fn admits_collider(self, collider: ColliderId, motion_type: MotionType) -> bool {
        matches!(self, Self::All) || self.narrows_to(collider, motion_type)
    }

    #[cold]
    fn narrows_to(self, collider: ColliderId, motion_type: MotionType) -> bool {
        match self {
            Self::All => true,
            Self::Static => motion_type == MotionType::Static,
            Self::InFrame => motion_type == MotionType::InFrame,
            Self::InVehicle => motion_type == MotionType::InVehicle,
            Self::Still => motion_type != MotionType::Pusher,
            Self::StillExcept(id) => motion_type != MotionType::Pusher && collider != id,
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
            Geometry::Bisector { real, offset, .. } => {
                Separation { gap: real.normal.dot(feet) - offset, ..*real }
            }
        }
    }

    #[inline(always)]
    pub fn contact(&self, shape: &CharacterShape, feet: DVec3, separation: &Separation) -> Contact {
        let Separation { gap, normal, point } = *separation;
        let (face_normal, kind) = match &self.geometry {
            Geometry::Solid(Convex::Triangle(triangle)) if triangle.normal == normal => {
                (normal, ContactKind::Solid)
            }
            Geometry::Solid(convex) => (convex.face_normal(normal, shape.up), ContactKind::Solid),
            Geometry::Bisector { axis, radius, .. } => {
                (normal, kind_of_bisector(axis, radius + shape.radius, &shape.axis(feet)))
            }
        };
        let is_on_face = normal.distance_squared(face_normal) < ANGLE_ROUNDING * ANGLE_ROUNDING;
        let cos_slope = shape.vertical(normal);
        Contact {
            gap,
            normal,
            point,
            face_normal,
            is_on_face,
            is_sheer: is_on_face && self.is_sheer(shape, point, cos_slope),
            cos_slope,
            target: self.target,
            kind,
        }
    }

    #[inline(always)]
    fn is_sheer(&self, shape: &CharacterShape, point: DVec3, cos_slope: f64) -> bool {
        cos_slope.abs() < GRAZING
            && matches!(self.solid(), Some(Convex::Triangle(triangle))
                if triangle.is_under(point + shape.up * (shape.step_height + HEIGHT_ROUNDING)))
    }

    /// The contact if the gap is under `max_gap`, and otherwise the separation.
    #[inline(always)]
    pub fn contact_within(
        &self,
        shape: &CharacterShape,
        feet: DVec3,
        max_gap: f64,
    ) -> Result<Contact, Separation> {
        let at = match &self.geometry {
            Geometry::Solid(Convex::Triangle(triangle)) => {
                let axis = shape.axis(feet);
                match triangle.separation_from_face(&axis) {
                    Ok(at) if at.gap - shape.radius < max_gap => {
                        let Separation { gap, normal, point } = at.inflated(shape.radius);
                        let cos_slope = shape.vertical(normal);
                        return Ok(Contact {
                            gap,
                            normal,
                            point,
                            face_normal: normal,
                            is_on_face: true,
                            is_sheer: self.is_sheer(shape, point, cos_slope),
                            cos_slope,
                            target: self.target,
                            kind: ContactKind::Solid,
                        });
                    }
                    Ok(at) => return Err(at.inflated(shape.radius)),
                    Err(edge) => triangle.separation_from_edges(&axis, edge).inflated(shape.radius),
                }
            }
            _ => self.other_separation(shape, feet),
        };
        if at.gap < max_gap { Ok(self.contact(shape, feet, &at)) } else { Err(at) }
    }

    /// Out of line, so that the rarer shapes don't bloat the loop over triangles.
    #[inline(never)]
    fn other_separation(&self, shape: &CharacterShape, feet: DVec3) -> Separation {
        self.separation(shape, feet)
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

/// A plane is the other character itself only where the two axes are about `radii` apart.
#[inline(never)]
fn kind_of_bisector(theirs: &Segment, radii: f64, ours: &Segment) -> ContactKind {
    let (on_theirs, on_ours) = theirs.nearest_pair(ours);
    let is_touching =
        on_theirs.distance_squared(on_ours) < (radii + NEAR_GROUND) * (radii + NEAR_GROUND);
    if is_touching { ContactKind::Character } else { ContactKind::Bisector }
}
