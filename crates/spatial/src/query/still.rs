//! Shapes that stand still: what they touch, and what is nearest.

use octostep_shapes::internal::kernels::{Lanes, Ranked, Rod, Simd, WideBoxes, WideTriangles};
use octostep_shapes::internal::precise::{Convex, Impact, Mobile, Transform};

use super::{Query, Reach};
use crate::{Aabb, Capsule};

/// Reaches what is within the limit of a shape that stands still.
struct StillReach<const IS_ORDERED: bool> {
    bounds: Aabb,
    rod: Rod,
}

impl<const IS_ORDERED: bool> StillReach<IS_ORDERED> {
    #[inline(always)]
    fn new(mobile: &Mobile) -> Self {
        Self { bounds: mobile.bounds(), rod: Rod::new(mobile.envelope()) }
    }
}

impl<const IS_ORDERED: bool> Reach for StillReach<IS_ORDERED> {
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
        let seen = triangles.seen_from(&self.rod);
        let faces = seen.face_planes(&self.rod).near(limit).among(boxed.lanes);
        if faces.lanes.is_empty() {
            return faces;
        }
        seen.edge_planes(&self.rod).near(limit).among(faces.lanes)
    }
}

/// Finds all that a shape touches.
#[derive(Clone, Copy)]
pub struct Overlap(pub Mobile);

impl Query for Overlap {
    #[inline(always)]
    fn reach(&self) -> impl Reach {
        StillReach::<false>::new(&self.0)
    }

    fn length(&self) -> f64 {
        0.0
    }

    fn transformed(&self, transform: &Transform) -> Self {
        Self(self.0.transformed(transform))
    }

    #[inline(always)]
    fn hit(&self, obstacle: &Convex, _: f64) -> Option<Impact> {
        self.0.contact(obstacle)
    }
}

/// Finds the nearest points within a distance of a capsule.
#[derive(Clone, Copy)]
pub struct Proximity {
    mobile: Mobile,
    within: f64,
}

impl Proximity {
    pub fn try_new(from: Capsule, within: f32) -> Option<Self> {
        let mobile = Mobile::try_new(&from.into()).filter(|_| within >= 0.0)?;
        Some(Self { mobile, within: within.into() })
    }
}

impl Query for Proximity {
    #[inline(always)]
    fn reach(&self) -> impl Reach {
        StillReach::<true>::new(&self.mobile)
    }

    fn length(&self) -> f64 {
        self.within
    }

    fn transformed(&self, transform: &Transform) -> Self {
        Self { mobile: self.mobile.transformed(transform), ..*self }
    }

    #[inline(always)]
    fn hit(&self, obstacle: &Convex, limit: f64) -> Option<Impact> {
        Some(self.mobile.closest(obstacle)).filter(|impact| impact.distance <= limit)
    }
}
