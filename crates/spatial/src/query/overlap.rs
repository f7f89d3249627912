//! Overlap and distance queries, whose shape doesn't move.

use octostep_shapes::internal::kernels::{
    CullingCapsule, Lanes, Ranked, Simd, WideBoxes, WideTriangles,
};
use octostep_shapes::internal::precise::{Convex, DHit, QueryShape, Transform};

use super::{Culler, Query};
use crate::glam::DVec3;
use crate::{Aabb, Capsule, Triangle};

/// Passes what may touch a shape.
struct OverlapCuller {
    /// For cells, where a quick test gains more than a tight one.
    bounds: Aabb,
    /// With `radius`, a rounded box: for small triangles, which can fill the corners of `bounds`.
    core: Aabb,
    radius: f32,
    capsule: CullingCapsule,
}

impl Culler for OverlapCuller {
    const IS_ORDERED: bool = false;

    #[inline(always)]
    fn boxes<S: Simd>(&self, boxes: &WideBoxes<S>, limit: f32) -> Ranked {
        self.bounds.boxes(boxes, limit)
    }

    #[inline(always)]
    fn triangles<S: Simd>(&self, triangles: &WideTriangles<S>, lanes: Lanes, _: f32) -> Ranked {
        let boxed = triangles.bounds().within(&self.core, self.radius) & lanes;
        Ranked::from(if boxed.is_empty() {
            boxed
        } else {
            boxed & triangles.touched_by(&self.capsule)
        })
    }
}

/// Passes what may be within the limit of a shape.
struct ProximityCuller {
    bounds: Aabb,
    capsule: CullingCapsule,
}

impl Culler for ProximityCuller {
    #[inline(always)]
    fn boxes<S: Simd>(&self, boxes: &WideBoxes<S>, limit: f32) -> Ranked {
        boxes.near(&self.bounds, limit)
    }

    #[inline(always)]
    fn triangles<S: Simd>(&self, triangles: &WideTriangles<S>, lanes: Lanes, limit: f32) -> Ranked {
        let boxed = self.boxes(&triangles.bounds(), limit).among(lanes);
        if boxed.lanes.is_empty() {
            return boxed;
        }
        triangles.near(&self.capsule, boxed.lanes, limit)
    }
}

/// Finds all that a shape touches.
#[derive(Clone, Copy)]
pub struct Overlap(pub QueryShape);

impl Query for Overlap {
    #[inline(always)]
    fn culler(&self) -> impl Culler {
        let (core, radius) = self.0.rounded_bounds();
        OverlapCuller {
            bounds: self.0.bounds(),
            core,
            radius,
            capsule: CullingCapsule::new(self.0.bounding_capsule()),
        }
    }

    fn length(&self) -> f64 {
        0.0
    }

    fn transformed(&self, transform: &Transform) -> Self {
        Self(self.0.transformed(transform))
    }

    fn start(&self) -> QueryShape {
        self.0
    }

    #[inline(always)]
    fn hit(&self, obstacle: &Convex, _: f64) -> Option<DHit> {
        self.0.contact(obstacle)
    }

    #[inline(always)]
    fn hit_triangle(&self, triangle: &Triangle, _: f64) -> Option<DHit> {
        self.0.triangle_contact(triangle)
    }
}

/// Finds the nearest points within a distance of a capsule.
#[derive(Clone, Copy)]
pub struct Proximity {
    shape: QueryShape,
    within: f64,
}

impl Proximity {
    pub fn try_new(from: Capsule, within: f32) -> Option<Self> {
        let shape = QueryShape::try_new(&from.into()).filter(|_| within >= 0.0)?;
        Some(Self { shape, within: within.into() })
    }

    /// From a point, at any distance.
    pub fn around(point: DVec3) -> Self {
        Self { shape: QueryShape::point(point), within: f64::INFINITY }
    }
}

impl Query for Proximity {
    #[inline(always)]
    fn culler(&self) -> impl Culler {
        let capsule = CullingCapsule::new(self.shape.bounding_capsule());
        ProximityCuller { bounds: self.shape.bounds(), capsule }
    }

    fn length(&self) -> f64 {
        self.within
    }

    fn transformed(&self, transform: &Transform) -> Self {
        Self { shape: self.shape.transformed(transform), ..*self }
    }

    fn start(&self) -> QueryShape {
        self.shape
    }

    #[inline(always)]
    fn hit(&self, obstacle: &Convex, limit: f64) -> Option<DHit> {
        Some(self.shape.closest(obstacle)).filter(|hit| hit.distance <= limit)
    }
}
