use octostep_shapes::internal::kernels::{
    self, CullingCapsule, LANES, Lanes, Packet, PlanePacket, ROUNDING, dispatch,
};
use octostep_shapes::internal::precise::{Convex, DAabb, Separation};
use octostep_shapes::internal::prefetch;
use octostep_spatial::SimdTier;

use super::primitive::Primitive;
use crate::glam::{DVec3, Vec3};
use crate::mover::shape::CharacterShape;

/// Every primitive of one of the scene's trees that the capsule could touch with its feet in `region`,
/// and the last separating plane that was found for each.
///
/// A query tests the planes, eight at a time, and measures only the primitives whose plane it would
/// cross. Each measurement leaves a better plane for the next query.
#[derive(Clone, Debug, Default)]
pub struct Candidates {
    pub region: DAabb,
    pub primitives: Vec<Primitive>,
    planes: Vec<PlanePacket>,
    /// The planes are relative to this place, so that `f32` is enough for them anywhere in a level.
    origin: DVec3,
    /// Metres that cover their rounding.
    rounding: f32,
    /// The indices of the last two that made contacts. It is only a hint.
    touched: [u32; 2],
}

impl Candidates {
    #[inline]
    pub fn clear(&mut self) {
        self.region = DAabb::EMPTY;
        self.planes.clear();
        self.primitives.clear();
    }

    /// Starts loading the first planes, and the primitives that were touched last.
    #[inline(always)]
    pub fn prefetch(&self) {
        prefetch(self.planes.as_ptr(), 2);
        for index in self.touched {
            prefetch(self.primitives.as_ptr().wrapping_add(index as usize), 1);
        }
    }

    #[inline(always)]
    pub fn note_touched(&mut self, index: usize) {
        self.touched = [index as u32, self.touched[0]];
    }

    /// Gives each primitive its first plane, as seen from `feet`. Call it once they are all in.
    #[inline]
    pub fn find_planes(&mut self, shape: &CharacterShape, feet: DVec3, simd: SimdTier) {
        let size = (self.region.max - self.region.min) + (shape.extent.max - shape.extent.min);
        (self.origin, self.rounding) = (feet, size.element_sum() as f32 * ROUNDING);
        self.planes.clear();
        if self.primitives.is_empty() {
            return;
        }
        let capsule = CullingCapsule::new((shape.axis(DVec3::ZERO), shape.radius));
        for primitives in self.primitives.chunks(LANES) {
            let (mut triangles, mut others) = (Packet::default(), Lanes::first(LANES));
            for (lane, primitive) in primitives.iter().enumerate() {
                if let Some(Convex::Triangle(triangle)) = primitive.solid() {
                    let [a, b, c] = triangle.corners;
                    triangles.set(
                        lane,
                        &[(a - feet).as_vec3(), (b - feet).as_vec3(), (c - feet).as_vec3()].into(),
                    );
                    others.toggle(lane);
                }
            }
            let mut planes = dispatch!(kernels::simd_level(simd), simd => triangles.load(simd).separating_planes(&capsule));
            // Any other shape has no plane until it is first measured, and a vacant lane needs none.
            for lane in others {
                planes.set(
                    lane,
                    Vec3::ZERO,
                    if lane < primitives.len() { f32::MIN } else { f32::MAX },
                );
            }
            self.planes.push(planes);
        }
    }

    /// Adds one more primitive, whose separation from the capsule at `feet` is known.
    pub fn push(&mut self, primitive: Primitive, separation: &Separation, feet: DVec3) {
        self.primitives.push(primitive);
        self.planes.resize(self.primitives.len().div_ceil(LANES), PlanePacket::VACANT);
        self.keep_plane(self.primitives.len() - 1, separation, feet);
    }

    /// The exact separation of a primitive from the capsule at `feet`.
    #[inline(always)]
    pub fn measure(&mut self, index: usize, shape: &CharacterShape, feet: DVec3) -> Separation {
        let separation = self.primitives[index].separation(shape, feet);
        self.keep_plane(index, &separation, feet);
        separation
    }

    /// A lower bound on that gap, from the cached plane.
    #[inline(always)]
    pub fn least_gap(&self, index: usize, feet: DVec3) -> f64 {
        (self.planes[index / LANES].gap(index % LANES, self.local(feet)) - self.rounding).into()
    }

    /// Visits at least each primitive within `gap` of the capsule at `feet`, by its index.
    #[inline(always)]
    pub fn for_each_near(&mut self, feet: DVec3, gap: f64, visit: impl FnMut(&mut Self, usize)) {
        if self.planes.is_empty() {
            return;
        }
        let (feet, gap) = (self.local(feet), gap as f32 + self.rounding);
        self.for_each(|planes| planes.near_capsule(feet, gap), visit);
    }

    /// The same, for anywhere on a `share` of a straight move. `visit` returns the share that still
    /// matters, so that a hit rules out what lies beyond it.
    #[inline(always)]
    pub fn for_each_near_move(
        &mut self,
        from: DVec3,
        by: DVec3,
        share: f64,
        gap: f64,
        mut visit: impl FnMut(&mut Self, usize) -> f64,
    ) {
        if self.planes.is_empty() {
            return;
        }
        let (from, by, gap) = (self.local(from), by.as_vec3(), gap as f32 + self.rounding);
        let mut to = from + by * share as f32;
        for packet in 0..self.planes.len() {
            for lane in self.planes[packet].near_move(from, to, gap) {
                to = from + by * visit(self, packet * LANES + lane) as f32;
            }
        }
    }

    /// Whether the planes alone prove that nothing is within `gap` of the capsule on a straight move.
    #[inline(always)]
    pub fn is_clear(&self, from: DVec3, to: DVec3, gap: f64) -> bool {
        self.planes.is_empty() || {
            let (from, to, gap) = (self.local(from), self.local(to), gap as f32 + self.rounding);
            self.planes.iter().all(|planes| planes.near_move(from, to, gap).is_empty())
        }
    }

    /// Visits at least each primitive that touches the segment between two points.
    #[inline(always)]
    pub fn for_each_on_segment(
        &mut self,
        from: DVec3,
        to: DVec3,
        shape: &CharacterShape,
        visit: impl FnMut(&mut Self, usize),
    ) {
        let (ends, gap) = ([self.local(from), self.local(to)], self.rounding);
        let axis = shape.axis(DVec3::ZERO);
        let (caps, radius) = ([axis.start.as_vec3(), axis.end().as_vec3()], shape.radius as f32);
        self.for_each(|planes| planes.near_segment(ends, gap, caps, radius), visit);
    }

    #[inline(always)]
    fn for_each(
        &mut self,
        select: impl Fn(&PlanePacket) -> Lanes,
        mut visit: impl FnMut(&mut Self, usize),
    ) {
        // The lanes of eight packets make one mask, so that there is one loop to mispredict.
        for first in (0..self.planes.len()).step_by(8) {
            let packets = self.planes[first..].iter().take(8).enumerate();
            let mut mask = packets.fold(0, |mask, (index, packet)| {
                mask | u64::from(select(packet).bits()) << (index * LANES)
            });
            while mask != 0 {
                visit(self, first * LANES + mask.trailing_zeros() as usize);
                mask &= mask - 1;
            }
        }
    }

    /// Keeps the plane of a separation that was measured with the capsule at `feet`.
    #[inline(always)]
    pub fn keep_plane(&mut self, index: usize, at: &Separation, feet: DVec3) {
        let gap_at_origin = at.gap - at.normal.dot(feet - self.origin);
        self.planes[index / LANES].set(index % LANES, at.normal.as_vec3(), gap_at_origin as f32);
    }

    #[inline(always)]
    fn local(&self, point: DVec3) -> Vec3 {
        (point - self.origin).as_vec3()
    }
}
