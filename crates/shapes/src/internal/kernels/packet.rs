use fearless_simd::prelude::*;
use glam::Vec3;

use super::wide::Wide;
use super::{LANES, Lanes, WideBoxes};
use crate::Triangle;
use crate::tolerance::{NOT_ZERO, ROUNDING};

/// Eight triangles, laid out for SIMD.
#[derive(Clone, Copy, Debug, Default)]
#[repr(C, align(32))]
pub struct Packet {
    corners: [[[f32; LANES]; 3]; 3],
}

impl Packet {
    #[inline]
    pub fn set(&mut self, lane: usize, triangle: &Triangle) {
        for ([x, y, z], corner) in self.corners.iter_mut().zip(triangle.corners()) {
            (x[lane], y[lane], z[lane]) = corner.into();
        }
    }

    #[inline(always)]
    pub fn get(&self, lane: usize) -> Triangle {
        let corner = |[x, y, z]: &[[f32; LANES]; 3]| Vec3::new(x[lane], y[lane], z[lane]);
        Triangle::new(corner(&self.corners[0]), corner(&self.corners[1]), corner(&self.corners[2]))
    }

    #[inline(always)]
    pub fn load<S: Simd>(&self, simd: S) -> WideTriangles<S> {
        let [a, b, c] = &self.corners;
        WideTriangles { a: Wide::load(simd, a), b: Wide::load(simd, b), c: Wide::load(simd, c) }
    }
}

/// Eight triangles, in registers.
#[derive(Clone, Copy)]
pub struct WideTriangles<S: Simd> {
    pub(super) a: Wide<S>,
    pub(super) b: Wide<S>,
    pub(super) c: Wide<S>,
}

impl<S: Simd> WideTriangles<S> {
    #[inline(always)]
    pub fn scaled(&self, scale: Vec3) -> Self {
        let scale = Wide::splat(self.a.x.simd, scale);
        Self { a: self.a.times(scale), b: self.b.times(scale), c: self.c.times(scale) }
    }

    #[inline(always)]
    pub fn bounds(&self) -> WideBoxes<S> {
        WideBoxes { min: self.a.min(self.b).min(self.c), max: self.a.max(self.b).max(self.c) }
    }

    /// The triangles that the ray from `origin` along the unit `direction` may meet within `limit`.
    /// This is the Möller–Trumbore test, with no division.
    #[inline(always)]
    pub fn crossed_by(&self, origin: Vec3, direction: Vec3, limit: f32) -> Lanes {
        let simd = self.a.x.simd;
        let (first, second) = (self.b - self.a, self.c - self.a);
        let offset = Wide::splat(simd, origin) - self.a;
        let direction = Wide::splat(simd, direction);
        let (moment, normal) = (offset.cross(direction), second.cross(first));
        let climb = normal.dot(direction);
        // The barycentric weights, times a common factor: inside, they share its sign.
        let (u, v) = (second.dot(moment), -first.dot(moment));
        let w = climb - u - v;
        let size = first.l1_norm() + second.l1_norm();
        let extent = size + offset.l1_norm() + (origin.abs().element_sum() + 1.0);
        let slack = size * extent * ROUNDING;
        let is_beside = u.min(v).min(w).simd_lt(-slack) & u.max(v).max(w).simd_gt(slack);
        // The heights of the ray's two ends over the plane. No hit is further than `extent`, or three
        // times that where the exact test widens a grazed triangle, so an endless ray is cut short.
        let start = normal.dot(offset);
        let end = climb.mul_add((extent * 4.0).min(limit), start);
        let slack = size.mul_add(size, NOT_ZERO) * extent * ROUNDING;
        let is_on_one_side = start.min(end).simd_gt(slack) | start.max(end).simd_lt(-slack);
        Lanes::of(!(is_beside | is_on_one_side))
    }
}
