//! Each kind of query has two halves: a [`Culler`] that rules out boxes and triangles in `f32`, and
//! an exact test for those that are left.

mod overlap;
mod ray;
mod scaled;
mod select;
mod sweep;

use octostep_shapes::internal::kernels::{Boxes, Lanes, Ranked, Simd, WideBoxes, WideTriangles};
use octostep_shapes::internal::precise::{Convex, DHit, QueryShape, Transform};

pub use overlap::{Overlap, Proximity};
pub use scaled::{Scale, Scaled, Triangles, Visit};
pub use select::Source;

use crate::glam::DVec3;
use crate::tolerance::LIMIT_ROUNDING;
use crate::{Aabb, Triangle};

/// Rules out what a query can't reach, eight at a time. It may pass too much, never too little.
pub trait Culler {
    /// Whether a search gains by going nearest first.
    const IS_ORDERED: bool = true;

    fn boxes<S: Simd>(&self, boxes: &WideBoxes<S>, limit: f32) -> Ranked;

    /// The same for boxes that are still in memory, where a culler can choose what to load.
    #[inline(always)]
    fn stored_boxes<S: Simd>(&self, simd: S, boxes: &Boxes, limit: f32) -> Ranked {
        self.boxes(&boxes.load(simd), limit)
    }

    #[inline(always)]
    fn triangles<S: Simd>(&self, triangles: &WideTriangles<S>, lanes: Lanes, limit: f32) -> Ranked {
        self.boxes(&triangles.bounds(), limit).among(lanes)
    }

    #[inline(always)]
    fn pop<S: Simd>(simd: S, ranked: &mut Ranked, limit: f32) -> Option<usize> {
        if Self::IS_ORDERED { ranked.pop_nearest(simd, limit) } else { ranked.lanes.next() }
    }
}

/// A ray, cast, overlap or distance query, which can be tested against any convex obstacle.
pub trait Query: Copy {
    fn culler(&self) -> impl Culler;

    /// The greatest distance that a hit can have.
    fn length(&self) -> f64;

    /// Among hits at one distance, the face that is most along this wins.
    fn facing(&self, hit: &DHit) -> DVec3 {
        hit.normal
    }

    fn transformed(&self, transform: &Transform) -> Self;

    /// Its shape before it moves.
    fn start(&self) -> QueryShape;

    /// What it makes of starting with this `overlap` of a convex solid.
    fn hit_at_start(&self, overlap: DHit) -> Option<DHit> {
        Some(overlap)
    }

    fn hit(&self, obstacle: &Convex, limit: f64) -> Option<DHit>;

    #[inline(always)]
    fn hit_triangle(&self, triangle: &Triangle, limit: f64) -> Option<DHit> {
        self.hit(&Convex::Triangle(triangle.into()), limit)
    }
}

/// The nearest `f32` limit that rules out no more than `limit` does.
#[inline(always)]
pub fn rounded_up(limit: f64) -> f32 {
    limit as f32 * LIMIT_ROUNDING
}

impl Culler for Aabb {
    const IS_ORDERED: bool = false;

    #[inline(always)]
    fn boxes<S: Simd>(&self, boxes: &WideBoxes<S>, _: f32) -> Ranked {
        boxes.overlapping(self).into()
    }
}
