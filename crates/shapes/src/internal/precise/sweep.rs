use glam::DVec3;

use super::{Convex, DHit, QueryShape, Separation, Transform, polytope};
use crate::tolerance::{GRAZE_ANGLE, GRAZE_DEPTH, GRAZE_SHARE, MAX_ADVANCES, PARALLEL, TOUCH};
use crate::{Cast, StartOverlap};

/// A [`Cast`] in `f64`, with a unit direction.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Sweep {
    pub shape: QueryShape,
    /// A unit vector, or zero if the length is.
    pub direction: DVec3,
    pub length: f64,
    pub start_overlap: StartOverlap,
}

impl Sweep {
    #[inline]
    pub fn try_new(cast: &Cast) -> Option<Self> {
        let shape = QueryShape::try_new(&cast.probe).filter(|_| cast.motion.is_finite())?;
        Some(Self::new(shape, cast.motion.as_dvec3(), cast.start_overlap))
    }

    #[inline]
    pub fn new(shape: QueryShape, motion: DVec3, start_overlap: StartOverlap) -> Self {
        Self {
            shape,
            direction: motion.normalize_or_zero(),
            length: motion.length(),
            start_overlap,
        }
    }

    #[inline]
    pub fn transformed(&self, transform: &Transform) -> Self {
        let direction = transform.vector(self.direction);
        Self { shape: self.shape.transformed(transform), direction, ..*self }
    }

    /// The first touch within `limit`.
    ///
    /// This is conservative advancement: it moves to the separating plane and looks again. That never
    /// overshoots, lands on a face in one step, and doubles its digits with each step on an edge.
    pub fn hit(&self, obstacle: &Convex, limit: f64) -> Option<DHit> {
        let mut distance = 0.0;
        let mut at = self.shape.separation(DVec3::ZERO, obstacle);
        let must_close = at.gap >= -TOUCH || self.start_overlap == StartOverlap::IgnoreIfLeaving;
        for _ in 0..MAX_ADVANCES {
            let closing = -at.normal.dot(self.direction);
            if closing <= PARALLEL && must_close {
                return None;
            }
            if at.gap <= TOUCH {
                break;
            }
            distance += at.gap / closing;
            if distance > limit {
                return None;
            }
            let arrived_by = at.normal;
            at = self.shape.separation(self.direction * distance, obstacle);
            // A point on a triangle is on neither side of it, so keep the side that it came from.
            if at.gap <= TOUCH && at.normal.dot(self.direction) >= -PARALLEL {
                at.normal = arrived_by;
            }
        }
        let is_hit = !(must_close && self.only_grazes(obstacle, distance, at));
        is_hit.then(|| DHit::new(obstacle, &at, distance, -self.direction))
    }

    /// Whether an overlap at the start, from which `normal` leads out, is a hit.
    #[inline]
    pub fn is_stopped_by_overlap(&self, normal: DVec3) -> bool {
        self.start_overlap == StartOverlap::Hit || -normal.dot(self.direction) > PARALLEL
    }

    /// Whether the shape, which touches `at` after `distance`, would go on past without going in.
    /// Otherwise one that slides along a floor would be stopped by each seam: a ghost edge.
    #[inline]
    fn only_grazes(&self, obstacle: &Convex, mut distance: f64, mut at: Separation) -> bool {
        let half_thickness = match self.shape {
            QueryShape::Capsule { .. } if -at.normal.dot(self.direction) > GRAZE_ANGLE => {
                return false;
            }
            QueryShape::Capsule { radius, .. } => radius,
            QueryShape::Cuboid(cuboid) => cuboid.half_extents.min_element(),
        };
        let depth = GRAZE_DEPTH.min(half_thickness * GRAZE_SHARE);
        for _ in 0..MAX_ADVANCES {
            let closing = -at.normal.dot(self.direction);
            if depth <= TOUCH || at.gap < -depth {
                break;
            }
            if closing <= PARALLEL {
                return true;
            }
            distance += (at.gap + 2.0 * depth) / closing;
            at = match self.shape.translated(self.direction * distance) {
                QueryShape::Cuboid(cuboid) => polytope::box_separating_plane(&cuboid, obstacle),
                capsule => capsule.separation(DVec3::ZERO, obstacle),
            };
        }
        false
    }
}
