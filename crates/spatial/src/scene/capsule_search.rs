//! The controller's searches of a mesh, which must stay cheap however fine the mesh is.
//!
//! A capsule's box holds thousands of small triangles that the capsule comes nowhere near. So these
//! cull whole cells by a separating plane, and go nearest first.

use octostep_shapes::internal::kernels::{
    CullingCapsule, Lanes, Ranked, Simd, SweptAabb, WideBoxes, WideTriangles,
};
use octostep_shapes::internal::precise::{DAabb, DRay, Segment, Transform};

use crate::Aabb;
use crate::glam::{DVec3, Vec3};
use crate::query::{Culler, Query, Scale, Triangles, Visit};
use crate::tolerance::TIE;

/// Which triangles to find. Each kind has a limit in metres, which may shrink as the search goes.
#[derive(Clone, Copy, Debug)]
pub enum Search {
    /// Those within the limit of a capsule's axis.
    Near(Segment),
    /// Those that a capsule touches while it moves by up to the limit.
    Along {
        /// Its axis at the start.
        axis: Segment,
        /// Its radius.
        radius: f64,
        /// A unit vector.
        direction: DVec3,
    },
    /// Those that a ray meets within the limit.
    Ray(DRay),
}

impl Search {
    /// A box around all that it can find within `limit`.
    #[inline]
    pub fn bounds(&self, limit: f64) -> Aabb {
        let (axis, margin, by) = match *self {
            Self::Near(axis) => (axis, limit, DVec3::ZERO),
            Self::Along { axis, radius, direction } => (axis, radius, direction * limit),
            Self::Ray(ray) => {
                (Segment::between(ray.origin, ray.origin), 0.0, ray.direction * limit)
            }
        };
        let start = around(&axis, margin + TIE);
        start.union(start.translated(by)).to_aabb()
    }

    pub(super) fn transformed(&self, transform: &Transform) -> Self {
        match self {
            Self::Near(axis) => Self::Near(axis.transformed(transform)),
            Self::Along { axis, radius, direction } => Self::Along {
                axis: axis.transformed(transform),
                radius: *radius,
                direction: transform.vector(*direction),
            },
            Self::Ray(ray) => Self::Ray(ray.transformed(transform)),
        }
    }

    /// Runs it on `triangles`, as they are at `scale`. `visit` gets them unscaled.
    pub(super) fn run(
        &self,
        triangles: &impl Triangles,
        scale: Scale,
        limit: f64,
        visit: &mut Visit,
    ) {
        fn run_with(
            culler: impl Culler,
            (triangles, scale): (&impl Triangles, Scale),
            limit: f64,
            visit: &mut Visit,
        ) {
            if scale == Scale::ONE {
                triangles.for_each_passed(&culler, limit, visit);
            } else {
                triangles.for_each_passed(&scale.culler(culler), limit, visit);
            }
        }
        let mesh = (triangles, scale);
        match *self {
            Self::Near(axis) => run_with(NearCuller::new(axis), mesh, limit, visit),
            Self::Along { axis, radius, direction } => {
                run_with(AlongCuller::new(axis, radius, direction), mesh, limit, visit);
            }
            Self::Ray(ray) => run_with(ray.culler(), mesh, limit, visit),
        }
    }
}

fn around(axis: &Segment, margin: f64) -> DAabb {
    DAabb::between(axis.start, axis.end()).expanded(DVec3::splat(margin))
}

/// A capsule, relative to a point near its centre. So the margin for rounding stays far below the
/// size of a fine triangle, however far out in a level the capsule is.
struct LocalCapsule {
    origin: Vec3,
    capsule: CullingCapsule,
    bounds: Aabb,
}

impl LocalCapsule {
    #[inline(always)]
    fn new(axis: Segment, radius: f64) -> Self {
        let origin = axis.at(0.5).as_vec3();
        let axis = axis.translated(-origin.as_dvec3());
        let bounds = around(&axis, radius + TIE).to_aabb();
        Self { origin, capsule: CullingCapsule::new((axis, radius)), bounds }
    }
}

struct NearCuller {
    axis: LocalCapsule,
    /// If not, the axis is its own box, and the distance between two boxes is all there is to know.
    is_slanted: bool,
}

impl NearCuller {
    #[inline(always)]
    fn new(axis: Segment) -> Self {
        /// Metres that an axis may lean out of line.
        const STRAIGHT: f64 = 1e-3;
        let lengths = axis.along.abs();
        let is_slanted = lengths.element_sum() > lengths.max_element() + STRAIGHT;
        Self { axis: LocalCapsule::new(axis, 0.0), is_slanted }
    }
}

impl Culler for NearCuller {
    #[inline(always)]
    fn boxes<S: Simd>(&self, boxes: &WideBoxes<S>, limit: f32) -> Ranked {
        let boxes = boxes.seen_from(self.axis.origin);
        let near = boxes.near(&self.axis.bounds, limit);
        if self.is_slanted && !near.lanes.is_empty() {
            return boxes.planes(&self.axis.capsule).near(limit).among(near.lanes);
        }
        near
    }

    #[inline(always)]
    fn triangles<S: Simd>(&self, triangles: &WideTriangles<S>, lanes: Lanes, limit: f32) -> Ranked {
        let LocalCapsule { origin, capsule, bounds } = &self.axis;
        let triangles = triangles.seen_from(*origin);
        let boxed = triangles.bounds().near(bounds, limit).among(lanes);
        if boxed.lanes.is_empty() {
            return boxed;
        }
        triangles.near(capsule, boxed.lanes, limit)
    }
}

struct AlongCuller {
    start: LocalCapsule,
    swept: SweptAabb,
    direction: Vec3,
}

impl AlongCuller {
    #[inline(always)]
    fn new(axis: Segment, radius: f64, direction: DVec3) -> Self {
        let start = LocalCapsule::new(axis, radius);
        Self {
            swept: SweptAabb::new(start.bounds, direction),
            start,
            direction: direction.as_vec3(),
        }
    }
}

impl Culler for AlongCuller {
    #[inline(always)]
    fn boxes<S: Simd>(&self, boxes: &WideBoxes<S>, limit: f32) -> Ranked {
        let boxes = boxes.seen_from(self.start.origin);
        let entered = boxes.entered_by(&self.swept, limit);
        if entered.lanes.is_empty() {
            return entered;
        }
        let planes =
            boxes.relative_after(self.direction, &entered.distances).planes(&self.start.capsule);
        planes.advance(&entered, self.direction, limit)
    }

    #[inline(always)]
    fn triangles<S: Simd>(&self, triangles: &WideTriangles<S>, lanes: Lanes, limit: f32) -> Ranked {
        let (LocalCapsule { origin, capsule, .. }, direction) = (&self.start, self.direction);
        let triangles = triangles.seen_from(*origin);
        let entered = triangles.bounds().entered_by(&self.swept, limit).among(lanes);
        if entered.lanes.is_empty() {
            return entered;
        }
        triangles.reached_by(capsule, direction, &entered, limit)
    }
}
