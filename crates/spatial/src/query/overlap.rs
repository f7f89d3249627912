//! Overlap and distance queries, whose shape doesn't move.

use octostep_shapes::internal::kernels::{
    CullingCapsule, Lanes, Ranked, Simd, WideBoxes, WideTriangles,
};
use octostep_shapes::internal::precise::{Convex, DHit, QueryShape, Transform};

use super::{Culler, Query};
use crate::glam::DVec3;
use crate::{Aabb, Capsule};

/// Passes what may be within the limit of a shape that doesn't move.
struct ShapeCuller<const IS_ORDERED: bool> {
    bounds: Aabb,
    capsule: CullingCapsule,
}

impl<const IS_ORDERED: bool> ShapeCuller<IS_ORDERED> {
    #[inline(always)]
    fn new(shape: &QueryShape) -> Self {
        Self { bounds: shape.bounds(), capsule: CullingCapsule::new(shape.bounding_capsule()) }
    }
}

impl<const IS_ORDERED: bool> Culler for ShapeCuller<IS_ORDERED> {
    const IS_ORDERED: bool = IS_ORDERED;

    #[inline(always)]
    fn boxes<S: Simd>(&self, boxes: &WideBoxes<S>, limit: f32) -> Ranked {
        if IS_ORDERED { boxes.near(&self.bounds, limit) } else { self.bounds.boxes(boxes, limit) }
    }

    #[inline(always)]
    fn triangles<S: Simd>(&self, triangles: &WideTriangles<S>, lanes: Lanes, limit: f32) -> Ranked {
        let boxed = self.boxes(&triangles.bounds(), limit).among(lanes);
        if boxed.lanes.is_empty() {
            return boxed;
        }
        let seen = triangles.relative_to(&self.capsule);
        let faces = seen.face_planes(&self.capsule).near(limit).among(boxed.lanes);
        if faces.lanes.is_empty() {
            return faces;
        }
        seen.edge_planes(&self.capsule).near(limit).among(faces.lanes)
    }
}

/// Finds all that a shape touches.
#[derive(Clone, Copy)]
pub struct Overlap(pub QueryShape);

impl Query for Overlap {
    #[inline(always)]
    fn culler(&self) -> impl Culler {
        ShapeCuller::<false>::new(&self.0)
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
        ShapeCuller::<true>::new(&self.shape)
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
