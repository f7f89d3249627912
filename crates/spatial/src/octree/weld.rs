//! Builds a vertex buffer in which nearby triangles share their vertices.

use octostep_shapes::internal::kernels::{CornerOffsets, VertexWindow};

use crate::glam::Vec3;

/// The cache has 2 to this power entries: so many more than a window has vertices that few collide.
const CACHE_BITS: u32 = 10;

/// Appends vertices to a buffer, unless the window at its end has one with the same bits already.
///
/// Repeats are found by a direct-mapped cache. A collision only stores a vertex twice, so the time
/// is constant for any input.
pub struct Welder {
    vertices: Vec<[u32; 3]>,
    window_start: usize,
    /// For each hash, the last vertex that had it.
    cache: [u32; 1 << CACHE_BITS],
}

impl Welder {
    pub fn with_capacity(vertices: usize) -> Self {
        Self { vertices: Vec::with_capacity(vertices), window_start: 0, cache: [0; _] }
    }

    /// Slides the window on until it has `room` for that many new vertices, and returns its start.
    pub fn start_window(&mut self, room: usize) -> u32 {
        let start = (self.vertices.len() + room).saturating_sub(CornerOffsets::REACH);
        self.window_start = self.window_start.max(start);
        self.window_start as u32
    }

    /// Returns the place of `vertex` in the window.
    #[inline(always)]
    pub fn add(&mut self, vertex: Vec3) -> usize {
        let bits = vertex.to_array().map(f32::to_bits);
        let cached = &mut self.cache[hash(bits)];
        let (last, end) = (*cached as usize, self.vertices.len());
        // Pushing first and undoing it spares a branch that can't be predicted.
        self.vertices.push(bits);
        let [x, y, z] = self.vertices[last];
        let is_same = (x ^ bits[0]) | (y ^ bits[1]) | (z ^ bits[2]) == 0;
        let is_repeat = is_same & (last >= self.window_start) & (last < end);
        let index = std::hint::select_unpredictable(is_repeat, last, end);
        self.vertices.truncate(end + usize::from(!is_repeat));
        *cached = index as u32;
        index - self.window_start
    }

    /// The coordinates, padded to the end of the last window.
    pub fn finish(self) -> Box<[f32]> {
        let mut coordinates =
            Vec::from_iter(self.vertices.into_flattened().into_iter().map(f32::from_bits));
        coordinates
            .resize(3 * self.window_start + size_of::<VertexWindow>() / size_of::<f32>(), 0.0);
        coordinates.into()
    }
}

/// Multiplicative hashing: the top bits of a product with an odd constant depend on all the others.
#[inline(always)]
fn hash([x, y, z]: [u32; 3]) -> usize {
    let sum = u64::from(x).wrapping_mul(0x9E37_79B9_7F4A_7C15)
        ^ u64::from(y).wrapping_mul(0xC2B2_AE3D_27D4_EB4F)
        ^ u64::from(z).wrapping_mul(0xD6E8_FEB8_6659_FD93);
    (sum >> (u64::BITS - CACHE_BITS)) as usize
}
