//! Casts of shapes.

use octostep_shapes::internal::kernels::{
    Boxes, CullingCapsule, Lanes, Ranked, Simd, SweptAabb, WideBoxes, WideTriangles,
};
use octostep_shapes::internal::precise::{Convex, DHit, QueryShape, Sweep, Transform};

use super::{Culler, Query};
use crate::glam::{DVec3, Vec3};

/// When a shape's box enters this many of a node's cells, separating planes save more than they cost.
const MANY_CELLS: usize = 3;

struct SweepCuller {
    swept: SweptAabb,
    capsule: CullingCapsule,
    direction: Vec3,
}

impl Culler for SweepCuller {
    #[inline(always)]
    fn boxes<S: Simd>(&self, boxes: &WideBoxes<S>, limit: f32) -> Ranked {
        boxes.entered_by(&self.swept, limit)
    }

    #[inline(always)]
    fn stored_boxes<S: Simd>(&self, simd: S, boxes: &Boxes, limit: f32) -> Ranked {
        let entered = boxes.entered_by(simd, &self.swept, limit);
        if entered.lanes.len() < MANY_CELLS {
            return entered;
        }
        // The corners of the shape's box sweep up many small cells that the shape itself passes by.
        let boxes = boxes.load(simd).relative_after(self.direction, &entered.distances);
        boxes.planes(&self.capsule).advance(&entered, self.direction, limit)
    }

    #[inline(always)]
    fn triangles<S: Simd>(&self, triangles: &WideTriangles<S>, lanes: Lanes, limit: f32) -> Ranked {
        let entered = self.boxes(&triangles.bounds(), limit).among(lanes);
        if entered.lanes.is_empty() {
            return entered;
        }
        triangles.reached_by(&self.capsule, self.direction, &entered, limit)
    }
}

impl Query for Sweep {
    #[inline(always)]
    fn culler(&self) -> impl Culler {
        SweepCuller {
            swept: SweptAabb::new(self.shape.bounds(), self.direction),
            capsule: CullingCapsule::new(self.shape.bounding_capsule()),
            direction: self.direction.as_vec3(),
        }
    }

    fn length(&self) -> f64 {
        self.length
    }

    fn facing(&self, _: &DHit) -> DVec3 {
        -self.direction
    }

    fn transformed(&self, transform: &Transform) -> Self {
        self.transformed(transform)
    }

    fn start(&self) -> QueryShape {
        self.shape
    }

    fn hit_at_start(&self, overlap: DHit) -> Option<DHit> {
        self.is_stopped_by_overlap(overlap.normal).then_some(overlap)
    }

    #[inline(always)]
    fn hit(&self, obstacle: &Convex, limit: f64) -> Option<DHit> {
        self.hit(obstacle, limit)
    }
}
