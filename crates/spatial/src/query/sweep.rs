//! Casts of shapes.

use octostep_shapes::internal::kernels::{
    Beam, Lanes, Ranked, Rod, Simd, WideBoxes, WideTriangles,
};
use octostep_shapes::internal::precise::{Convex, Impact, Sweep, Transform};

use super::{Query, Reach};
use crate::glam::{DVec3, Vec3};

struct SweepReach {
    beam: Beam,
    rod: Rod,
    direction: Vec3,
}

impl Reach for SweepReach {
    #[inline(always)]
    fn boxes<S: Simd>(&self, boxes: &WideBoxes<S>, limit: f32) -> Ranked {
        boxes.entered_by(&self.beam, limit)
    }

    #[inline(always)]
    fn triangles<S: Simd>(&self, triangles: &WideTriangles<S>, lanes: Lanes, limit: f32) -> Ranked {
        let entered = self.boxes(&triangles.bounds(), limit).among(lanes);
        if entered.lanes.is_empty() {
            return entered;
        }
        let (rod, direction) = (&self.rod, self.direction);
        let seen = triangles.seen_from(rod);
        let faces = seen.seen_after(direction, &entered.distances).face_planes(rod);
        let at_faces = faces.advance(&entered, direction, limit);
        if at_faces.lanes.is_empty() {
            return at_faces;
        }
        let edges = seen.seen_after(direction, &at_faces.distances).edge_planes(rod);
        edges.advance(&at_faces, direction, limit)
    }
}

impl Query for Sweep {
    #[inline(always)]
    fn reach(&self) -> impl Reach {
        SweepReach {
            beam: Beam::new(self.mobile.bounds(), self.direction),
            rod: Rod::new(self.mobile.envelope()),
            direction: self.direction.as_vec3(),
        }
    }

    fn length(&self) -> f64 {
        self.length
    }

    fn facing(&self, _: &Impact) -> DVec3 {
        -self.direction
    }

    fn transformed(&self, transform: &Transform) -> Self {
        self.transformed(transform)
    }

    #[inline(always)]
    fn hit(&self, obstacle: &Convex, limit: f64) -> Option<Impact> {
        self.hit(obstacle, limit)
    }
}
