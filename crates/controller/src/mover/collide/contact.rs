use std::cmp::Ordering;

use octostep_spatial::{Pose, Target};

use crate::Ground;
use crate::glam::{DVec3, Vec3};
use crate::mover::shape::CharacterShape;
use crate::mover::solve::climb;
use crate::mover::tolerance::{
    ANGLE_ROUNDING, EDGE_CLEARANCE, GRAZING, HEIGHT_ROUNDING, SAME_EDGE, SKIN,
};

/// Where the capsule touches one primitive. The report's [`crate::Contact`] is this, rounded.
#[derive(Clone, Copy, Debug)]
pub struct Contact {
    /// The distance between the two, or minus the depth of their overlap.
    pub gap: f64,
    /// The unit direction from `point` to the capsule's axis.
    pub normal: DVec3,
    pub point: DVec3,
    /// The normal of the touched face. It differs from `normal` at an edge or a corner.
    pub face_normal: DVec3,
    /// Whether it is on the inside of that face, and not on an edge or a corner.
    pub is_on_face: bool,
    /// Whether it is on a vertical triangle that goes on up for more than a step.
    pub is_sheer: bool,
    /// The vertical part of `normal`: 1 on flat ground, 0 on a wall, and -1 under a flat ceiling.
    pub cos_slope: f64,
    pub target: Target,
    pub kind: ContactKind,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ContactKind {
    Solid,
    /// Another character, which is near enough to stand on.
    Character,
    /// Only the bisector plane toward another character, who is further off.
    Bisector,
}

impl Contact {
    /// Whether its normal is within the slope limit.
    #[inline(always)]
    pub fn is_walkable(&self, shape: &CharacterShape) -> bool {
        self.cos_slope >= shape.cos_slope_limit
    }

    /// Whether it is on the inside of a solid face within the slope limit: the usual floor.
    #[inline(always)]
    pub fn is_floor_face(&self, shape: &CharacterShape) -> bool {
        self.kind == ContactKind::Solid && self.is_on_face && self.is_walkable(shape)
    }

    /// How far the capsule must rise, or sink if negative, to rest on it with the skin between.
    /// `None` for a face beyond the slope limit, and for anything that isn't under the lower cap.
    #[inline]
    pub fn rise_to_rest(&self, shape: &CharacterShape) -> Option<f64> {
        let cos = self.cos_slope;
        if self.is_on_face {
            return self.is_floor_face(shape).then(|| (SKIN - self.gap) / cos);
        }
        // On an edge the cap rolls about the contact point, so its centre must be on a circle about that.
        let (distance, resting) = (shape.radius + self.gap, shape.radius + SKIN);
        let height_squared = resting * resting - distance * distance * (1.0 - cos * cos);
        (cos > ANGLE_ROUNDING && height_squared > 0.0)
            .then(|| height_squared.sqrt() - distance * cos)
    }

    /// Orders contacts flattest first. Ties are broken by the target, so that the order in which
    /// they were found can't matter.
    #[inline]
    pub fn compare_flatness(&self, other: &Self, shape: &CharacterShape) -> Ordering {
        // In `f32`, so that rounding doesn't put a riser before the tread that shares its edge.
        let flatter = |ours: f64, theirs: f64| {
            (theirs as f32).partial_cmp(&(ours as f32)).unwrap_or(Ordering::Equal)
        };
        flatter(self.cos_slope, other.cos_slope)
            .then_with(|| {
                flatter(shape.vertical(self.face_normal), shape.vertical(other.face_normal))
            })
            .then_with(|| self.target.cmp(&other.target))
    }

    /// Whether the move `by` goes into it so squarely that a sweep would be stopped at once.
    #[inline(always)]
    pub fn blocks(&self, by: DVec3, shape: &CharacterShape) -> bool {
        // An edge may be a seam that the move only grazes. At this angle a line from the skin comes
        // nearer to it than the edge clearance.
        let least_sin_squared = if self.is_on_face {
            GRAZING * GRAZING
        } else {
            2.0 * (SKIN - EDGE_CLEARANCE) / shape.radius
        };
        let closing = -self.normal.dot(by);
        closing > 0.0 && closing * closing > least_sin_squared * by.length_squared()
    }

    /// The plane along which a walk sets off from this ground. On the steep side of a nose that is
    /// the horizontal one, since the tangent there would be a leap or a dive.
    #[inline]
    pub fn floor_normal(&self, shape: &CharacterShape) -> DVec3 {
        if self.is_walkable(shape) { self.normal } else { shape.up }
    }

    /// Whether both are on the inside of one face.
    #[inline(always)]
    pub fn is_same_face(&self, other: &Self) -> bool {
        self.is_on_face & other.is_on_face
            && self.target == other.target
            && self.normal == other.normal
    }

    /// Whether they differ in nothing but their targets.
    #[inline]
    pub fn coincides_with(&self, other: &Self) -> bool {
        let geometry = |it: &Self| (it.point, it.normal, it.face_normal, it.kind);
        geometry(self) == geometry(other)
    }

    /// How much more or less the feet rose on their way to `next` than the slope of either ground
    /// accounts for.
    #[inline(always)]
    pub fn step_height_to(&self, shape: &CharacterShape, next: &Self, moved: DVec3) -> f64 {
        let along = |face| {
            if shape.is_walkable(face) {
                climb(face, shape.horizontal(moved), shape.up)
            } else {
                0.0
            }
        };
        // Getting its skin back after a tight spot is no step.
        let rise = shape.vertical(moved) - (next.gap - self.gap);
        let (first, second) = (along(self.face_normal), along(next.face_normal));
        rise - rise.max(first.min(second)).min(first.max(second))
    }

    /// Whether `next` is within the step height above this ground, and the snap distance below it.
    #[inline(always)]
    pub fn can_step_to(&self, shape: &CharacterShape, next: &Self) -> bool {
        let (lesser, greater) = self.heights_of(shape, next.point);
        lesser <= shape.step_height + HEIGHT_ROUNDING
            && -greater <= shape.snap_distance + HEIGHT_ROUNDING
    }

    /// The lesser and the greater of two heights of `point` above this ground: above the contact
    /// point, and above the plane of its face. They differ on a ramp, where either could be the
    /// height of the step that follows.
    #[inline(always)]
    pub fn heights_of(&self, shape: &CharacterShape, point: DVec3) -> (f64, f64) {
        let offset = point - self.point;
        let above_point = shape.vertical(offset);
        if !shape.is_walkable(self.face_normal) {
            return (above_point, above_point);
        }
        let above_face = self.face_normal.dot(offset) / shape.vertical(self.face_normal);
        (above_point.min(above_face), above_point.max(above_face))
    }

    /// Whether this is a ghost contact: an internal edge of the surface that `other` is on.
    #[inline(always)]
    pub fn is_internal_edge_of(&self, other: &Self) -> bool {
        !self.is_on_face
            && (other.is_on_face || other.gap < self.gap - SAME_EDGE)
            && other.normal.dot(self.point - other.point) < HEIGHT_ROUNDING
    }

    /// This contact as the body keeps it, with the `pose` that its collider has now.
    #[inline(always)]
    pub fn to_ground(self, pose: Pose) -> Ground {
        let Self { point, normal, face_normal, target, .. } = self;
        Ground::new(point.as_vec3(), normal.as_vec3(), face_normal.as_vec3(), target, pose)
    }

    /// This contact as it is reported, for a character that meant to move at `velocity`.
    pub fn to_report(self, velocity: Vec3) -> crate::Contact {
        crate::Contact {
            point: self.point.as_vec3(),
            normal: self.normal.as_vec3(),
            face_normal: self.face_normal.as_vec3(),
            speed: (-self.normal.dot(velocity.as_dvec3())).max(0.0) as f32,
            target: self.target,
        }
    }
}
