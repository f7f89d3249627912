//! Rays.

use octostep_shapes::internal::kernels::{Beam, Lanes, Ranked, Simd, WideBoxes, WideTriangles};
use octostep_shapes::internal::precise::{Convex, Facet, Impact, Line, Transform};

use super::{Query, Reach};
use crate::glam::{DVec3, Vec3};
use crate::{Aabb, Triangle};

struct LineReach {
    beam: Beam,
    origin: Vec3,
    direction: Vec3,
}

impl Reach for LineReach {
    #[inline(always)]
    fn boxes<S: Simd>(&self, boxes: &WideBoxes<S>, limit: f32) -> Ranked {
        boxes.entered_by(&self.beam, limit)
    }

    #[inline(always)]
    fn triangles<S: Simd>(&self, triangles: &WideTriangles<S>, lanes: Lanes, _: f32) -> Ranked {
        (triangles.crossed_by(self.origin, self.direction) & lanes).into()
    }
}

impl Query for Line {
    #[inline(always)]
    fn reach(&self) -> impl Reach {
        let origin = self.origin.as_vec3();
        let beam = Beam::new(Aabb::new(origin, origin), self.direction);
        LineReach { beam, origin, direction: self.direction.as_vec3() }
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

    fn hit(&self, obstacle: &Convex, limit: f64) -> Option<Impact> {
        self.hit(obstacle, limit)
    }

    #[inline(always)]
    fn hit_triangle(&self, &Triangle { a, b, c }: &Triangle, limit: f64) -> Option<Impact> {
        let corners = [a.as_dvec3(), b.as_dvec3(), c.as_dvec3()];
        let distance = self.distance_to_triangle(&corners, limit)?;
        Some(self.impact_on(&Facet::new(corners), distance))
    }
}
