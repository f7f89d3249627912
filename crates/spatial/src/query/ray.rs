//! Rays.

use octostep_shapes::internal::kernels::{
    Boxes, Lanes, Ranked, Simd, SweptAabb, WideBoxes, WideTriangles,
};
use octostep_shapes::internal::precise::{Convex, DHit, DRay, DTriangle, QueryShape, Transform};

use super::{Culler, Query};
use crate::glam::{DVec3, Vec3};
use crate::{Aabb, Side, Triangle};

struct RayCuller {
    swept: SweptAabb,
    origin: Vec3,
    direction: Vec3,
}

impl Culler for RayCuller {
    #[inline(always)]
    fn boxes<S: Simd>(&self, boxes: &WideBoxes<S>, limit: f32) -> Ranked {
        boxes.entered_by(&self.swept, limit)
    }

    #[inline(always)]
    fn stored_boxes<S: Simd>(&self, simd: S, boxes: &Boxes, limit: f32) -> Ranked {
        boxes.entered_by(simd, &self.swept, limit)
    }

    #[inline(always)]
    fn triangles<S: Simd>(&self, triangles: &WideTriangles<S>, lanes: Lanes, limit: f32) -> Ranked {
        (triangles.crossed_by(self.origin, self.direction, limit) & lanes).into()
    }
}

impl Query for DRay {
    #[inline(always)]
    fn culler(&self) -> impl Culler {
        let origin = self.origin.as_vec3();
        let swept = SweptAabb::new(Aabb::new(origin, origin), self.direction);
        RayCuller { swept, origin, direction: self.direction.as_vec3() }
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
        QueryShape::point(self.origin)
    }

    fn hit_at_start(&self, overlap: DHit) -> Option<DHit> {
        Some(DHit { side: Side::Back, ..overlap })
    }

    fn hit(&self, obstacle: &Convex, limit: f64) -> Option<DHit> {
        self.hit(obstacle, limit)
    }

    #[inline(always)]
    fn hit_triangle(&self, &Triangle { a, b, c }: &Triangle, limit: f64) -> Option<DHit> {
        let corners = [a.as_dvec3(), b.as_dvec3(), c.as_dvec3()];
        let distance = self.distance_to_triangle(&corners, limit)?;
        Some(self.hit_on(&DTriangle::new(corners), distance))
    }
}
