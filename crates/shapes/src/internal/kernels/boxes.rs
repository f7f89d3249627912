use std::hint::select_unpredictable;

use fearless_simd::f32x8;
use fearless_simd::prelude::*;
use glam::{DVec3, Vec3};

use super::wide::Wide;
use super::{LANES, Lanes, Ranked};
use crate::Aabb;
use crate::tolerance::{NOT_INFINITE, NOT_ZERO, ROUNDING};

/// Eight boxes. Kernels may pass a lane that holds none, so callers mask those out.
#[derive(Clone, Copy, Debug)]
#[repr(align(32))]
pub struct Boxes {
    /// The least corners, then the greatest.
    corners: [[[f32; LANES]; 3]; 2],
}

impl Boxes {
    pub const EMPTY: Self = Self { corners: [[[f32::MAX; LANES]; 3], [[f32::MIN; LANES]; 3]] };

    #[inline]
    pub fn get(&self, lane: usize) -> Aabb {
        let corner = |[x, y, z]: &[[f32; LANES]; 3]| Vec3::new(x[lane], y[lane], z[lane]);
        Aabb::new(corner(&self.corners[0]), corner(&self.corners[1]))
    }

    #[inline]
    pub fn set(&mut self, lane: usize, bounds: Aabb) {
        for axis in 0..3 {
            self.corners[0][axis][lane] = bounds.min[axis];
            self.corners[1][axis][lane] = bounds.max[axis];
        }
    }

    #[inline(always)]
    pub fn load<S: Simd>(&self, simd: S) -> WideBoxes<S> {
        let [min, max] = &self.corners;
        WideBoxes { min: Wide::load(simd, min), max: Wide::load(simd, max) }
    }

    /// As [`WideBoxes::entered_by`]. The direction's signs say which side of each slab is met first,
    /// so loading by them spares sorting the two.
    #[inline(always)]
    pub fn entered_by<S: Simd>(&self, simd: S, swept: &SweptAabb, limit: f32) -> Ranked {
        let [enter_x, leave_x] = self.slab(simd, swept, 0);
        let [enter_y, leave_y] = self.slab(simd, swept, 1);
        let [enter_z, leave_z] = self.slab(simd, swept, 2);
        let leave = leave_x.min(leave_y).min(leave_z.min(limit));
        Ranked::within(enter_x.max(enter_y).max(enter_z) * (1.0 - ROUNDING), leave)
    }

    /// The distances at which `swept` enters and leaves each box's extent along `axis`.
    #[inline(always)]
    fn slab<S: Simd>(&self, simd: S, swept: &SweptAabb, axis: usize) -> [f32x8<S>; 2] {
        let inverse = swept.inverse_direction[axis];
        let is_backward = swept.is_backward[axis];
        let near = f32x8::load_array_ref(simd, &self.corners[usize::from(is_backward)][axis]);
        let far = f32x8::load_array_ref(simd, &self.corners[usize::from(!is_backward)][axis]);
        [(near - swept.front[axis]) * inverse, (far - swept.back[axis]) * inverse]
    }
}

/// A box, or a point, moving along a unit direction.
#[derive(Clone, Copy, Debug)]
pub struct SweptAabb {
    start: Aabb,
    /// The corner that leads along each axis, at the start.
    front: Vec3,
    /// The opposite corner.
    back: Vec3,
    inverse_direction: Vec3,
    is_backward: [bool; 3],
}

impl SweptAabb {
    #[inline(always)]
    pub fn new(start: Aabb, direction: DVec3) -> Self {
        let steepest = Vec3::splat(NOT_INFINITE);
        let inverse_direction = direction.as_vec3().recip().max(-steepest).min(steepest);
        let rounding = (start.min.abs().max(start.max.abs()).max_element() + 1.0) * ROUNDING;
        let Aabb { min, max } = start.expanded(rounding);
        let is_backward = direction.to_array().map(f64::is_sign_negative);
        let pick = |backward: Vec3, forward: Vec3| {
            let along = |axis: usize| {
                select_unpredictable(
                    is_backward[axis],
                    backward[axis].to_bits(),
                    forward[axis].to_bits(),
                )
            };
            Vec3::from_array([along(0), along(1), along(2)].map(f32::from_bits))
        };
        Self {
            start: Aabb::new(min, max),
            front: pick(min, max),
            back: pick(max, min),
            inverse_direction,
            is_backward,
        }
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

    /// The boxes that may be within `radius` of `core`.
    #[inline(always)]
    pub fn within(&self, core: &Aabb, radius: f32) -> Lanes {
        let gaps = self.gaps_to(core);
        Lanes::of(gaps.dot(gaps).simd_le((radius * radius + NOT_ZERO) * (1.0 + ROUNDING)))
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
        let gaps = self.gaps_to(bounds);
        // A square that overflows would put a far box out of reach.
        let distances = gaps.dot(gaps).min(f32::MAX).sqrt() * (1.0 - ROUNDING);
        Ranked::within(distances, f32x8::splat(distances.simd, limit))
    }

    #[inline(always)]
    fn gaps_to(&self, bounds: &Aabb) -> Wide<S> {
        let simd = self.min.x.simd;
        let (min, max) = (Wide::splat(simd, bounds.min), Wide::splat(simd, bounds.max));
        (self.min - max).max(min - self.max).max(Wide::splat(simd, Vec3::ZERO))
    }
}
