//! Each kind of query, as filters for boxes and triangles and as an exact test.

mod ray;
mod select;
mod still;
mod sweep;

use octostep_shapes::internal::kernels::{Lanes, Ranked, Simd, WideBoxes, WideTriangles};
use octostep_shapes::internal::precise::{Convex, Impact, Transform};

pub use select::Source;
pub use still::{Overlap, Proximity};

use crate::glam::DVec3;
use crate::tolerance::LIMIT_ROUNDING;
use crate::{Aabb, Triangle};

/// What a query can reach. It may pass too much, never too little.
pub trait Reach {
    /// Whether a search gains by going nearest first.
    const IS_ORDERED: bool = true;

    fn boxes<S: Simd>(&self, boxes: &WideBoxes<S>, limit: f32) -> Ranked;

    #[inline(always)]
    fn triangles<S: Simd>(&self, triangles: &WideTriangles<S>, lanes: Lanes, limit: f32) -> Ranked {
        self.boxes(&triangles.bounds(), limit).among(lanes)
    }

    #[inline(always)]
    fn pop<S: Simd>(simd: S, ranked: &mut Ranked, limit: f32) -> Option<usize> {
        if Self::IS_ORDERED { ranked.pop_nearest(simd, limit) } else { ranked.lanes.next() }
    }
}

/// A question that can be put to any convex obstacle.
pub trait Query: Copy {
    fn reach(&self) -> impl Reach;

    /// The greatest distance that a hit can have.
    fn length(&self) -> f64;

    /// Among hits at one distance, the face that is most along this wins.
    fn facing(&self, impact: &Impact) -> DVec3 {
        impact.normal
    }

    fn transformed(&self, transform: &Transform) -> Self;

    fn hit(&self, obstacle: &Convex, limit: f64) -> Option<Impact>;

    #[inline(always)]
    fn hit_triangle(&self, triangle: &Triangle, limit: f64) -> Option<Impact> {
        self.hit(&Convex::Facet(triangle.into()), limit)
    }
}

/// The nearest `f32` limit that rules out no more than `limit` does.
#[inline(always)]
pub fn loosened(limit: f64) -> f32 {
    limit as f32 * LIMIT_ROUNDING
}

impl Reach for Aabb {
    const IS_ORDERED: bool = false;

    #[inline(always)]
    fn boxes<S: Simd>(&self, boxes: &WideBoxes<S>, _: f32) -> Ranked {
        boxes.overlapping(self).into()
    }
}
