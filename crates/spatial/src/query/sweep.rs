//! Casts of shapes.

use octostep_shapes::internal::kernels::{
    CullingCapsule, Lanes, Ranked, Simd, SweptAabb, WideBoxes, WideTriangles,
};
use octostep_shapes::internal::precise::{Convex, DHit, QueryShape, Sweep, Transform};

use super::{Culler, Query};
use crate::glam::{DVec3, Vec3};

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
    fn triangles<S: Simd>(&self, triangles: &WideTriangles<S>, lanes: Lanes, limit: f32) -> Ranked {
        let entered = self.boxes(&triangles.bounds(), limit).among(lanes);
        if entered.lanes.is_empty() {
            return entered;
        }
        let (capsule, direction) = (&self.capsule, self.direction);
        let seen = triangles.relative_to(capsule);
        let faces = seen.relative_after(direction, &entered.distances).face_planes(capsule);
        let at_faces = faces.advance(&entered, direction, limit);
        if at_faces.lanes.is_empty() {
            return at_faces;
        }
        let edges = seen.relative_after(direction, &at_faces.distances).edge_planes(capsule);
        edges.advance(&at_faces, direction, limit)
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
