//! Whether a capsule at rest may touch each of eight triangles.
//!
//! A triangle lies in three half-planes, one behind each edge. The distance to a half-plane follows
//! from the height over it and the offset beyond its edge, by Pythagoras, and is a lower bound on
//! the distance to the triangle. That passes a few more triangles than the separating planes do, near
//! corners, but it needs no closest points and no unit vectors.

use fearless_simd::prelude::*;
use fearless_simd::{f32x8, mask32x8};

use super::wide::Wide;
use super::{CullingCapsule, Lanes, WideTriangles};
use crate::tolerance::{NOT_ZERO, ROUNDING, SLIVER};

impl<S: Simd> WideTriangles<S> {
    /// The triangles that `capsule` may touch.
    #[inline(always)]
    pub fn touched_by(&self, capsule: &CullingCapsule) -> Lanes {
        let simd = self.a.x.simd;
        let Self { a, b, c } = self.seen_from(capsule.center);
        let half_axis = Wide::splat(simd, capsule.half_axis);
        let (ab, bc, ca) = (b - a, c - b, a - c);
        // Heights are multiplied by the normal's length. They are found for all three corners, so
        // a normal that rounding has spoilt only rules out less.
        let normal = ab.cross(bc);
        let normal_squared = normal.dot(normal);
        let (at_a, at_b, at_c) = (normal.dot(a), normal.dot(b), normal.dot(c));
        let (low, high) = (at_a.min(at_b).min(at_c), at_a.max(at_b).max(at_c));
        let rise = normal.dot(half_axis);
        let height = (low.max(-high) - rise.abs()).max(0.0);
        let radius = (a.l1_norm() + b.l1_norm() + c.l1_norm()).mul_add(ROUNDING, capsule.radius);
        let reach = radius * (normal_squared + NOT_ZERO).sqrt();
        // Only the part of the axis that is within the radius of the plane can touch.
        let inverse_rise = rise.abs().max(NOT_ZERO).copysign(rise).recip();
        let near_plane = NearPlane {
            normal,
            half_axis,
            from: ((low - reach) * inverse_rise).max(-1.0).min(1.0),
            to: ((high + reach) * inverse_rise).max(-1.0).min(1.0),
            spread_squared: (reach - height) * (reach + height),
        };
        let is_beside =
            near_plane.is_beyond(a, ab) | near_plane.is_beyond(b, bc) | near_plane.is_beyond(c, ca);
        // A sliver's normal may point the wrong way, which would swap the two sides of each edge.
        let is_sound = normal_squared.simd_gt(ab.dot(ab) * bc.dot(bc) * (SLIVER * SLIVER));
        Lanes::of(!(height.simd_gt(reach) | (is_beside & is_sound)))
    }
}

/// The part of a capsule that may reach each triangle's plane.
struct NearPlane<S: Simd> {
    normal: Wide<S>,
    half_axis: Wide<S>,
    /// One end of that part of the axis, as a multiple of `half_axis`.
    from: f32x8<S>,
    /// The other end.
    to: f32x8<S>,
    /// The square of how far it reaches along the plane from the axis, times the normal's square.
    spread_squared: f32x8<S>,
}

impl<S: Simd> NearPlane<S> {
    /// Whether it is wholly on the outer side of the edge that runs from `start` by `edge`.
    #[inline(always)]
    fn is_beyond(&self, start: Wide<S>, edge: Wide<S>) -> mask32x8<S> {
        let outward = edge.cross(self.normal);
        let (lean, at_edge) = (outward.dot(self.half_axis), outward.dot(start));
        let offset = self.from.mul_sub(lean, at_edge).min(self.to.mul_sub(lean, at_edge));
        (offset * offset.abs()).simd_gt(self.spread_squared.mul_add(edge.dot(edge), NOT_ZERO))
    }
}
