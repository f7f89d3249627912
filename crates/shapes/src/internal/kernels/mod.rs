//! Tests of eight boxes or eight triangles at once, in `f32`.
//!
//! A kernel only ever rules things out, allowing for its own rounding, and [`crate::internal::precise`]
//! decides on the rest. So no result depends on the instruction set.
//!
//! Kernels are inlined into one function for each instruction set by [`dispatch`].

mod boxes;
mod indexed;
mod lanes;
mod packet;
mod plane_packet;
mod planes;
mod stacks;
mod touch;
mod wide;

use fearless_simd::Level;
pub use fearless_simd::{Simd, dispatch};

pub use boxes::{Boxes, SweptAabb, WideBoxes};
pub use indexed::{CornerOffsets, VertexWindow};
pub use lanes::{LANES, Lanes, Ranked};
pub use packet::{Packet, WideTriangles};
pub use plane_packet::PlanePacket;
pub use planes::CullingCapsule;
pub use stacks::RankedLane;

pub use crate::tolerance::ROUNDING;

/// A tier in the form that [`dispatch`] takes.
#[inline]
pub fn simd_level(tier: crate::SimdTier) -> Level {
    tier.0
}
