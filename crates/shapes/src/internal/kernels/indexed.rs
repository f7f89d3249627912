//! Eight triangles that share their vertices, as in an indexed mesh.

use fearless_simd::prelude::*;
use fearless_simd::{f32x4, f32x8};
use glam::Vec3;

use super::wide::Wide;
use super::{LANES, WideTriangles};
use crate::Triangle;

/// A run of a vertex buffer: x, y, z, x, y, z and so on.
///
/// It is long enough to read four coordinates from any offset that fits a byte, so reads need no
/// bounds checks.
pub type VertexWindow = [f32; u8::MAX as usize + 4];

/// The corners of eight triangles, each as the offset of its x in a [`VertexWindow`].
#[derive(Clone, Copy, Debug, Default)]
pub struct CornerOffsets([[u8; LANES]; 3]);

impl CornerOffsets {
    /// How many vertices of a window the offsets can reach.
    pub const REACH: usize = u8::MAX as usize / 3 + 1;

    /// Says which of the window's vertices are the corners of one triangle.
    #[inline]
    pub fn set(&mut self, lane: usize, vertices: [usize; 3]) {
        for (offsets, vertex) in self.0.iter_mut().zip(vertices) {
            debug_assert!(vertex < Self::REACH);
            offsets[lane] = 3 * vertex as u8;
        }
    }

    #[inline(always)]
    pub fn get(&self, window: &VertexWindow, lane: usize) -> Triangle {
        let corner = |offsets: &[u8; LANES]| Vec3::from_slice(&window[offsets[lane].into()..]);
        Triangle::new(corner(&self.0[0]), corner(&self.0[1]), corner(&self.0[2]))
    }

    #[inline(always)]
    pub fn load<S: Simd>(&self, simd: S, window: &VertexWindow) -> WideTriangles<S> {
        let [a, b, c] = &self.0;
        WideTriangles {
            a: gather(simd, window, a),
            b: gather(simd, window, b),
            c: gather(simd, window, c),
        }
    }
}

/// Loads eight vertices whole and transposes them, four in each half of a register.
#[inline(always)]
fn gather<S: Simd>(simd: S, window: &VertexWindow, offsets: &[u8; LANES]) -> Wide<S> {
    let first = pair(simd, window, offsets[0], offsets[4]);
    let second = pair(simd, window, offsets[1], offsets[5]);
    let third = pair(simd, window, offsets[2], offsets[6]);
    let fourth = pair(simd, window, offsets[3], offsets[7]);
    // The fourth value of each vertex is the next one's x, and is dropped.
    let (even_xy, even_z) = interleave_halves(first, third);
    let (odd_xy, odd_z) = interleave_halves(second, fourth);
    let (x, y) = interleave_halves(even_xy, odd_xy);
    Wide { x, y, z: interleave_halves(even_z, odd_z).0 }
}

#[inline(always)]
fn pair<S: Simd>(simd: S, window: &VertexWindow, first: u8, second: u8) -> f32x8<S> {
    let (first, second) = (&window[first.into()..][..4], &window[second.into()..][..4]);
    f32x4::from_slice(simd, first).combine(f32x4::from_slice(simd, second))
}

/// Interleaves the low halves of `a` and `b`, and likewise the high halves. Written this way, each
/// result compiles to one shuffle that doesn't cross the middle of a register.
#[inline(always)]
fn interleave_halves<S: Simd>(a: f32x8<S>, b: f32x8<S>) -> (f32x8<S>, f32x8<S>) {
    let (low, high) = a.interleave(b);
    let (low, high) = (low.split(), high.split());
    (low.0.combine(high.0), low.1.combine(high.1))
}
