use octostep_shapes::internal::kernels::{
    self, CullingCapsule, LANES, Lanes, Packet, PlanePacket, ROUNDING, dispatch,
};
use octostep_shapes::internal::precise::{Convex, DAabb, Segment, Separation, Transform};
use octostep_shapes::internal::prefetch;
use octostep_spatial::SimdTier;

use super::dense::DenseMesh;
use super::local_triangles::LocalTriangles;
use super::primitive::Primitive;
use crate::glam::{DMat3, DVec3, Vec3};
use crate::mover::shape::CharacterShape;

/// How often planes are turned with their mesh before they are found afresh.
const MAX_TURNS: f32 = 64.0;

/// Every primitive of some of the scene's colliders that the capsule could touch with its feet in `region`,
/// and the last separating plane that was found for each.
///
/// A query tests the planes, eight at a time, and measures only the primitives whose plane it would
/// cross. Each measurement leaves a better plane for the next query.
#[derive(Clone, Debug, Default)]
pub struct Candidates {
    pub region: DAabb,
    pub primitives: Vec<Primitive>,
    /// Those of the colliders whose primitives were too many to list.
    pub dense: Vec<DenseMesh>,
    /// For a mesh that moves, what its primitives are made from.
    pub local: Option<Box<LocalTriangles>>,
    planes: Vec<PlanePacket>,
    /// The planes are relative to this place, so that `f32` is enough for them anywhere in a level.
    origin: DVec3,
    /// Metres that cover their rounding.
    rounding: f32,
    rounding_of_a_turn: f32,
    /// The indices of the last two that made contacts. It is only a hint.
    touched: [u32; 2],
}

impl Candidates {
    #[inline]
    pub fn clear(&mut self) {
        self.region = DAabb::EMPTY;
        self.planes.clear();
        self.primitives.clear();
        self.dense.clear();
    }

    #[inline(always)]
    pub fn is_empty(&self) -> bool {
        self.primitives.is_empty() & self.dense.is_empty()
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
        self.planes.clear();
        if !self.primitives.is_empty() {
            self.find_first_planes(shape, feet, simd);
        }
    }

    #[inline(never)]
    fn find_first_planes(&mut self, shape: &CharacterShape, feet: DVec3, simd: SimdTier) {
        self.start_planes(shape, feet);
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

    #[inline(always)]
    fn start_planes(&mut self, shape: &CharacterShape, feet: DVec3) {
        let region = self.region.union(DAabb::between(feet, feet));
        let size = (region.max - region.min) + (shape.extent.max - shape.extent.min);
        (self.origin, self.rounding) = (feet, size.element_sum() as f32 * ROUNDING);
        self.rounding_of_a_turn = self.rounding;
        self.planes.clear();
    }

    /// Takes the planes along with their primitives, which have all made one `motion`.
    pub fn move_planes(&mut self, motion: &Transform, shape: &CharacterShape) {
        self.origin = motion.point(self.origin);
        if motion.rotation != DMat3::IDENTITY {
            let rotation = motion.rotation.as_mat3();
            self.planes.iter_mut().for_each(|planes| planes.rotate(&rotation, shape.local_caps()));
            self.rounding += self.rounding_of_a_turn;
        }
    }

    /// Whether so many turns have added their rounding to the planes that it is time for new ones.
    pub fn is_worn(&self) -> bool {
        !self.planes.is_empty() && self.rounding > MAX_TURNS * self.rounding_of_a_turn
    }

    /// Adds one more primitive, whose separation from the capsule at `feet` is known.
    pub fn push(
        &mut self,
        primitive: Primitive,
        separation: &Separation,
        shape: &CharacterShape,
        feet: DVec3,
    ) {
        if self.primitives.is_empty() {
            self.start_planes(shape, feet);
        }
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
                self.bring_up_to_date(packet * LANES + lane);
                to = from + by * visit(self, packet * LANES + lane) as f32;
            }
        }
    }

    /// Whether the planes alone prove that nothing is within `gap` of the capsule on a straight move.
    #[inline(always)]
    pub fn is_clear(&self, from: DVec3, to: DVec3, gap: f64) -> bool {
        let (from, to, gap) = (self.local(from), self.local(to), gap as f32 + self.rounding);
        self.dense.is_empty()
            && self.planes.iter().all(|planes| planes.near_move(from, to, gap).is_empty())
    }

    /// Visits at least each primitive within `gap` of a segment.
    #[inline(always)]
    pub fn for_each_on_segment(
        &mut self,
        segment: &Segment,
        gap: f64,
        shape: &CharacterShape,
        visit: impl FnMut(&mut Self, usize),
    ) {
        let ends = [self.local(segment.start), self.local(segment.end())];
        let (gap, caps, radius) =
            (gap as f32 + self.rounding, shape.local_caps(), shape.radius as f32);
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
                let index = first * LANES + mask.trailing_zeros() as usize;
                self.bring_up_to_date(index);
                visit(self, index);
                mask &= mask - 1;
            }
        }
    }

    #[inline(always)]
    fn bring_up_to_date(&mut self, index: usize) {
        if let Some(local) = &mut self.local {
            local.update(index, &mut self.primitives[index]);
        }
    }

    /// Every listed primitive, where it is now.
    pub fn iter(&self) -> impl Iterator<Item = Primitive> {
        self.primitives.iter().enumerate().map(|(index, &listed)| match &self.local {
            Some(local) => local.primitive(index, listed.target),
            None => listed,
        })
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
