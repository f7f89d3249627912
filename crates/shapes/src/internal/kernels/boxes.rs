use fearless_simd::f32x8;
use fearless_simd::prelude::*;
use glam::{DVec3, Vec3};

use super::wide::Wide;
use super::{LANES, Lanes, Ranked};
use crate::Aabb;
use crate::tolerance::{NOT_INFINITE, ROUNDING};

/// Eight boxes. Kernels may pass a lane that holds none, so callers mask those out.
#[derive(Clone, Copy, Debug)]
#[repr(align(32))]
pub struct Boxes {
    min: [[f32; LANES]; 3],
    max: [[f32; LANES]; 3],
}

impl Boxes {
    pub const EMPTY: Self = Self { min: [[f32::MAX; LANES]; 3], max: [[f32::MIN; LANES]; 3] };

    #[inline]
    pub fn get(&self, lane: usize) -> Aabb {
        let corner = |[x, y, z]: &[[f32; LANES]; 3]| Vec3::new(x[lane], y[lane], z[lane]);
        Aabb::new(corner(&self.min), corner(&self.max))
    }

    #[inline]
    pub fn set(&mut self, lane: usize, bounds: Aabb) {
        for axis in 0..3 {
            self.min[axis][lane] = bounds.min[axis];
            self.max[axis][lane] = bounds.max[axis];
        }
    }

    #[inline(always)]
    pub fn load<S: Simd>(&self, simd: S) -> WideBoxes<S> {
        WideBoxes { min: Wide::load(simd, &self.min), max: Wide::load(simd, &self.max) }
    }
}

/// A box, or a point, moving along a unit direction.
#[derive(Clone, Copy, Debug)]
pub struct SweptAabb {
    start: Aabb,
    inverse_direction: Vec3,
}

impl SweptAabb {
    #[inline]
    pub fn new(start: Aabb, direction: DVec3) -> Self {
        let steepest = Vec3::splat(NOT_INFINITE);
        let inverse_direction = direction.as_vec3().recip().max(-steepest).min(steepest);
        let rounding = (start.min.abs().max(start.max.abs()).max_element() + 1.0) * ROUNDING;
        Self { start: start.expanded(rounding), inverse_direction }
    }
}

/// Eight boxes, in registers.
#[derive(Clone, Copy)]
pub struct WideBoxes<S: Simd> {
    pub(super) min: Wide<S>,
    pub(super) max: Wide<S>,
}

impl<S: Simd> WideBoxes<S> {
    /// These boxes with every coordinate multiplied. Rounding keeps order, so a box still holds the
    /// points that it held, once they are multiplied too.
    #[inline(always)]
    pub fn scaled(&self, scale: Vec3) -> Self {
        let scale = Wide::splat(self.min.x.simd, scale);
        let (first, second) = (self.min.times(scale), self.max.times(scale));
        Self { min: first.min(second), max: first.max(second) }
    }

    /// The boxes that share a point with `bounds`. Exact.
    #[inline(always)]
    pub fn overlapping(&self, bounds: &Aabb) -> Lanes {
        let simd = self.min.x.simd;
        let min = Wide::splat(simd, bounds.min);
        let max = Wide::splat(simd, bounds.max);
        Lanes::of(self.min.all_at_most(max) & min.all_at_most(self.max))
    }

    /// The boxes that `swept` may enter within `limit`, and how soon at the earliest.
    #[inline(always)]
    pub fn entered_by(&self, swept: &SweptAabb, limit: f32) -> Ranked {
        let simd = self.min.x.simd;
        let inverse = Wide::splat(simd, swept.inverse_direction);
        let low = (self.min - Wide::splat(simd, swept.start.max)).times(inverse);
        let high = (self.max - Wide::splat(simd, swept.start.min)).times(inverse);
        let (enter, leave) = (low.min(high), low.max(high));
        let leave = leave.x.min(leave.y).min(leave.z.min(limit));
        Ranked::within(enter.x.max(enter.y).max(enter.z) * (1.0 - ROUNDING), leave)
    }

    /// The boxes that may be within `limit` of `bounds`, and how near at the least.
    #[inline(always)]
    pub fn near(&self, bounds: &Aabb, limit: f32) -> Ranked {
        let simd = self.min.x.simd;
        let min = Wide::splat(simd, bounds.min);
        let max = Wide::splat(simd, bounds.max);
        let gaps = (self.min - max).max(min - self.max).max(Wide::splat(simd, Vec3::ZERO));
        // A square that overflows would put a far box out of reach.
        let distances = gaps.dot(gaps).min(f32::MAX).sqrt() * (1.0 - ROUNDING);
        Ranked::within(distances, f32x8::splat(simd, limit))
    }
}
