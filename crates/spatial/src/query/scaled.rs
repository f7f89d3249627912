//! Queries on triangles at another scale, with no copy of them.
//!
//! A capsule that is scaled back is no capsule, so the query stays as it is. The boxes and triangles
//! are scaled as they are read, which gives the bits that a mesh built at that scale would hold.

use octostep_shapes::internal::kernels::{Lanes, Ranked, Simd, WideBoxes, WideTriangles};
use octostep_shapes::internal::precise::{DAabb, DHit};

use super::{Culler, Query, Source};
use crate::glam::{DVec3, Vec3};
use crate::{Aabb, Face, Triangle};

/// Takes a triangle and the limit, and returns the new limit. A negative one ends the search.
///
/// It is `dyn` so that each kind of query compiles one traversal, and not one for each caller.
pub type Visit<'a> = dyn FnMut(Face, Triangle, f64) -> f64 + 'a;

/// Triangles in a tree of boxes.
pub trait Triangles {
    /// Visits each triangle that `culler` passes.
    fn for_each_passed(&self, culler: &impl Culler, limit: f64, visit: &mut Visit);
}

/// A factor for each axis. None is zero, and an odd number of negative ones mirrors.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Scale(Vec3);

impl Scale {
    pub const ONE: Self = Self(Vec3::ONE);

    pub fn try_new(factors: Vec3) -> Option<Self> {
        factors.to_array().iter().all(|factor| factor.is_normal()).then_some(Self(factors))
    }

    #[inline(always)]
    pub fn factors(self) -> Vec3 {
        self.0
    }

    /// A mirror would turn the triangle's front inward, so then two corners change places.
    #[inline(always)]
    pub fn triangle(self, Triangle { a, b, c }: Triangle) -> Triangle {
        let is_mirror = (self.0.x < 0.0) ^ (self.0.y < 0.0) ^ (self.0.z < 0.0);
        let (b, c) = if is_mirror { (c, b) } else { (b, c) };
        Triangle::new(a * self.0, b * self.0, c * self.0)
    }

    #[inline]
    pub fn bounds(self, bounds: Aabb) -> Aabb {
        let (first, second) = (bounds.min * self.0, bounds.max * self.0);
        Aabb::new(first.min(second), first.max(second))
    }

    #[inline]
    pub fn undo(self, point: DVec3) -> DVec3 {
        point / self.0.as_dvec3()
    }

    /// A box around every point that is in `bounds` once it is scaled and rounded.
    #[inline]
    pub fn undo_bounds(self, bounds: Aabb) -> Aabb {
        let exact = DAabb::between(self.undo(bounds.min.into()), self.undo(bounds.max.into()));
        exact.expanded(exact.min.abs().max(exact.max.abs()) * f64::from(f32::EPSILON)).to_aabb()
    }

    /// `culler`, for boxes and triangles that have yet to be scaled.
    #[inline(always)]
    pub fn culler(self, culler: impl Culler) -> impl Culler {
        ScalingCuller(culler, self.0)
    }
}

struct ScalingCuller<C>(C, Vec3);

impl<C: Culler> Culler for ScalingCuller<C> {
    const IS_ORDERED: bool = C::IS_ORDERED;

    #[inline(always)]
    fn boxes<S: Simd>(&self, boxes: &WideBoxes<S>, limit: f32) -> Ranked {
        self.0.boxes(&boxes.scaled(self.1), limit)
    }

    #[inline(always)]
    fn triangles<S: Simd>(&self, triangles: &WideTriangles<S>, lanes: Lanes, limit: f32) -> Ranked {
        self.0.triangles(&triangles.scaled(self.1), lanes, limit)
    }
}

/// Triangles, as they are at a scale.
pub struct Scaled<'a, T>(pub &'a T, pub Scale);

impl<T: Triangles> Source for Scaled<'_, T> {
    type Target = Face;

    #[inline]
    fn search(&self, query: &impl Query, limit: f64, mut visit: impl FnMut(&DHit, Face) -> f64) {
        let Self(triangles, scale) = *self;
        triangles.for_each_passed(
            &scale.culler(query.culler()),
            limit,
            &mut |face, triangle, limit| {
                query
                    .hit_triangle(&scale.triangle(triangle), limit)
                    .map_or(limit, |hit| visit(&hit, face))
            },
        );
    }
}
