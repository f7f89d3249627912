//! Which primitives of a one-way collider block a character in one step.
//!
//! That is decided by where the capsule's lower cap was when the step began: a primitive blocks if the
//! cap was clear of it, and above it. So a capsule that is partly through is never lifted the rest of
//! the way, and one that is on top can't fall through at any speed.

use octostep_shapes::internal::precise::{Convex, DAabb, DRay, Segment};
use octostep_spatial::internal::{Inside, PlacedInternals, exit, winding_number, winding_ray};
use octostep_spatial::{ColliderId, Placed};

use crate::OneWay;
use crate::glam::DVec3;
use crate::mover::shape::CharacterShape;
use crate::mover::tolerance::{HEIGHT_ROUNDING, LEANING};

/// What one step knows about one-way colliders as a whole.
#[derive(Clone, Copy, Debug, Default)]
pub struct OneWays {
    pub request: OneWay,
    /// What the character stood on when the step began.
    pub ground: Option<ColliderId>,
    /// Whether its lower cap was in any of them.
    pub is_passing: bool,
}

/// The sphere at the bottom of the capsule when the step began, had it moved along with one collider.
pub struct LowerCap<'a> {
    pub shape: &'a CharacterShape,
    pub center: DVec3,
}

impl OneWays {
    /// The test of whether a primitive of `collider` blocks.
    pub fn rule_for(self, cap: &LowerCap, collider: &Placed) -> impl Fn(&Convex) -> bool {
        // Inside a hollow slab, the cap is clear of its underside and above it, and would land
        // there. Only the winding tells that from a deck under a shelf.
        let is_inside = self.ground != Some(collider.id()) && cap.is_in(collider);
        let is_deck = |primitive: &Convex| match primitive {
            Convex::Triangle(triangle) => cap.shape.is_walkable(triangle.normal),
            _ => false,
        };
        move |primitive| (!is_inside || is_deck(primitive)) && self.block(cap, primitive)
    }

    fn block(&self, cap: &LowerCap, primitive: &Convex) -> bool {
        let (shape, at) = (cap.shape, primitive.separation(&cap.point()));
        let (face, least) = (primitive.face_normal(at.normal, shape.up), cap.clear_distance());
        let is_over_face = shape.is_walkable(face) && face.dot(cap.center - at.point) >= least;
        let is_over_edge = at.gap >= least && shape.vertical(at.normal) > LEANING;
        // One who is on the way through one platform mustn't be caught by the edge of the next.
        is_over_face || is_over_edge && (self.ground.is_some() || !self.is_passing)
    }
}

impl LowerCap<'_> {
    pub fn is_in(&self, collider: &Placed) -> bool {
        let bounds =
            DAabb::between(self.center, self.center).expanded(DVec3::splat(self.shape.radius));
        let (ray, all) = (winding_ray(self.center, self.shape.up), &|_| true);
        let mut is_in = match collider.inside() {
            Some(Inside::Hulls) => exit(collider, &DRay { length: 0.0, ..ray }, all).is_some(),
            Some(Inside::ClosedMesh) => winding_number(collider, &ray, all) > 0,
            Some(Inside::Below) | None => false,
        };
        collider.for_each_primitive(bounds.to_aabb(), |primitive, _| {
            is_in = is_in || primitive.separation(&self.point()).gap < self.clear_distance();
        });
        is_in
    }

    fn point(&self) -> Segment {
        Segment::between(self.center, self.center)
    }

    /// A character that is placed on a platform overlaps it by its rounding.
    fn clear_distance(&self) -> f64 {
        self.shape.radius - HEIGHT_ROUNDING
    }
}
