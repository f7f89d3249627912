//! Separating planes between a capsule and eight triangles or boxes.
//!
//! The gap along any direction is a lower bound on the distance. So a direction that rounding has
//! spoilt, on a sliver say, only makes a kernel rule out less.

use fearless_simd::f32x8;
use fearless_simd::prelude::*;
use glam::Vec3;

use super::wide::Wide;
use super::{LANES, Lanes, PlanePacket, Ranked, WideBoxes, WideTriangles};
use crate::internal::precise::Segment;
use crate::tolerance::{NOT_ZERO, ROUNDING};

/// A capsule in `f32`, made a little larger so that culling by it never loses a hit.
#[derive(Clone, Copy, Debug)]
pub struct CullingCapsule {
    pub(super) center: Vec3,
    pub(super) half_axis: Vec3,
    /// Includes the rounding of the other two.
    pub(super) radius: f32,
}

impl CullingCapsule {
    #[inline(always)]
    pub fn new((axis, radius): (Segment, f64)) -> Self {
        let center = axis.at(0.5).as_vec3();
        let half_axis = (axis.along * 0.5).as_vec3();
        let size = (center.abs() + half_axis.abs()).element_sum() + radius as f32 + 1.0;
        Self { center, half_axis, radius: radius as f32 + size * ROUNDING }
    }
}

/// For each triangle, a direction toward the capsule and a gap along it that is never too large.
#[derive(Clone, Copy)]
pub struct Planes<S: Simd> {
    normal: Wide<S>,
    gap: f32x8<S>,
}

impl<S: Simd> Planes<S> {
    /// The triangles that may be within `limit`, and how near at the least.
    #[inline(always)]
    pub fn near(&self, limit: f32) -> Ranked {
        Ranked::within(self.gap, f32x8::splat(self.gap.simd, limit))
    }

    /// One step of conservative advancement. `earliest` has the distances along `direction` at which
    /// these planes were found. Returns the triangles that the capsule may still touch within `limit`.
    #[inline(always)]
    pub fn advance(&self, earliest: &Ranked, direction: Vec3, limit: f32) -> Ranked {
        let simd = self.gap.simd;
        let closing = (-self.normal.dot(Wide::splat(simd, direction)) + ROUNDING).max(NOT_ZERO);
        let further = self.gap.simd_gt(0.0).select(self.gap / closing, f32x8::splat(simd, 0.0));
        let distances = f32x8::load_array(simd, earliest.distances) + further * (1.0 - ROUNDING);
        Ranked::within(distances, f32x8::splat(simd, limit)).among(earliest.lanes)
    }
}

impl<S: Simd> WideBoxes<S> {
    /// These boxes, with `origin` as the origin.
    #[inline(always)]
    pub fn seen_from(&self, origin: Vec3) -> Self {
        self.minus(Wide::splat(self.min.x.simd, origin))
    }

    /// These boxes as a shape sees them once it has moved along `direction` by another distance in each lane.
    #[inline(always)]
    pub fn relative_after(&self, direction: Vec3, distances: &[f32; LANES]) -> Self {
        let simd = self.min.x.simd;
        self.minus(Wide::splat(simd, direction) * f32x8::load_array_ref(simd, distances))
    }

    /// A plane between each box and the capsule. Its direction comes of projecting from the axis onto
    /// the box and back, twice. That is the best one if the axis is along one of the box's.
    #[inline(always)]
    pub fn planes(&self, capsule: &CullingCapsule) -> Planes<S> {
        let simd = self.min.x.simd;
        let Self { min, max } = self.seen_from(capsule.center);
        let half_axis = Wide::splat(simd, capsule.half_axis);
        let inverse_length_squared = (capsule.half_axis.length_squared() + NOT_ZERO).recip();
        let mut on_axis = Wide::splat(simd, Vec3::ZERO);
        let mut on_box = on_axis;
        for _ in 0..2 {
            on_box = on_axis.max(min).min(max);
            let along = on_box.dot(half_axis) * inverse_length_squared;
            on_axis = half_axis * along.max(-1.0).min(1.0);
        }
        let normal = unit(on_axis - on_box);
        let reach = normal.times(min).max(normal.times(max));
        let margin = (min.l1_norm() + max.l1_norm()) * ROUNDING + capsule.radius;
        Planes {
            normal,
            gap: -(reach.x + reach.y + reach.z + normal.dot(half_axis).abs() + margin),
        }
    }

    #[inline(always)]
    fn minus(&self, offset: Wide<S>) -> Self {
        Self { min: self.min - offset, max: self.max - offset }
    }
}

impl<S: Simd> WideTriangles<S> {
    /// These triangles, with `origin` as the origin.
    #[inline(always)]
    pub fn seen_from(&self, origin: Vec3) -> Self {
        self.minus(Wide::splat(self.a.x.simd, origin))
    }

    /// Those of `lanes` that may be within `limit` of the capsule, and how near at the least.
    #[inline(always)]
    pub fn near(&self, capsule: &CullingCapsule, lanes: Lanes, limit: f32) -> Ranked {
        let seen = self.relative_to(capsule);
        let faces = seen.face_planes(capsule).near(limit).among(lanes);
        if faces.lanes.is_empty() {
            return faces;
        }
        seen.edge_planes(capsule).near(limit).among(faces.lanes)
    }

    /// Those that the capsule may touch as it moves along `direction` by up to `limit`, and how soon
    /// at the least. It advances from where their boxes are `entered` to their faces, then to their edges.
    #[inline(always)]
    pub fn reached_by(
        &self,
        capsule: &CullingCapsule,
        direction: Vec3,
        entered: &Ranked,
        limit: f32,
    ) -> Ranked {
        let seen = self.relative_to(capsule);
        let faces = seen.relative_after(direction, &entered.distances).face_planes(capsule);
        let at_faces = faces.advance(entered, direction, limit);
        if at_faces.lanes.is_empty() {
            return at_faces;
        }
        let edges = seen.relative_after(direction, &at_faces.distances).edge_planes(capsule);
        edges.advance(&at_faces, direction, limit)
    }

    /// These triangles, with the capsule's centre as the origin.
    #[inline(always)]
    fn relative_to(&self, capsule: &CullingCapsule) -> Self {
        self.seen_from(capsule.center)
    }

    /// The same, once the capsule has moved along `direction` by another distance in each lane.
    #[inline(always)]
    fn relative_after(&self, direction: Vec3, distances: &[f32; LANES]) -> Self {
        let simd = self.a.x.simd;
        self.minus(Wide::splat(simd, direction) * f32x8::load_array_ref(simd, distances))
    }

    /// The triangles' own planes: the closest fit where a face is nearest. Needs [`Self::relative_to`].
    #[inline(always)]
    fn face_planes(&self, capsule: &CullingCapsule) -> Planes<S> {
        let normal = (self.b - self.a).cross(self.c - self.a);
        let toward_center = f32x8::splat(self.a.x.simd, 1.0).copysign(-normal.dot(self.a));
        self.planes_along(normal * toward_center, capsule)
    }

    /// The planes at the nearest edges: the closest fit elsewhere. Needs [`Self::relative_to`].
    #[inline(always)]
    fn edge_planes(&self, capsule: &CullingCapsule) -> Planes<S> {
        let half_axis = Wide::splat(self.a.x.simd, capsule.half_axis);
        let inverse_length_squared = (capsule.half_axis.length_squared() + NOT_ZERO).recip();
        let first = from_edge_to_axis(self.a, self.b, half_axis, inverse_length_squared);
        let second = from_edge_to_axis(self.b, self.c, half_axis, inverse_length_squared);
        let third = from_edge_to_axis(self.c, self.a, half_axis, inverse_length_squared);
        self.planes_along(shorter(shorter(first, second), third), capsule)
    }

    /// The better of those two planes for each triangle.
    #[inline(always)]
    pub fn separating_planes(&self, capsule: &CullingCapsule) -> PlanePacket {
        let triangles = self.relative_to(capsule);
        let (faces, edges) = (triangles.face_planes(capsule), triangles.edge_planes(capsule));
        let is_face_better = faces.gap.simd_ge(edges.gap);
        let normal = Wide::select(is_face_better, faces.normal, edges.normal);
        let gap = is_face_better.select(faces.gap, edges.gap);
        PlanePacket([normal.x.to_array(), normal.y.to_array(), normal.z.to_array(), gap.to_array()])
    }

    #[inline(always)]
    fn minus(&self, offset: Wide<S>) -> Self {
        Self { a: self.a - offset, b: self.b - offset, c: self.c - offset }
    }

    #[inline(always)]
    fn planes_along(&self, direction: Wide<S>, capsule: &CullingCapsule) -> Planes<S> {
        let normal = unit(direction);
        let triangle = normal.dot(self.a).max(normal.dot(self.b)).max(normal.dot(self.c));
        let axis = normal.dot(Wide::splat(self.a.x.simd, capsule.half_axis)).abs();
        let size = self.a.l1_norm() + self.b.l1_norm() + self.c.l1_norm();
        Planes { normal, gap: -(triangle + axis + size * ROUNDING + capsule.radius) }
    }
}

/// A direction that is too short to have a length comes out shorter than a unit.
#[inline(always)]
fn unit<S: Simd>(direction: Wide<S>) -> Wide<S> {
    direction * (direction.dot(direction) + NOT_ZERO).sqrt().recip()
}

#[inline(always)]
fn shorter<S: Simd>(a: Wide<S>, b: Wide<S>) -> Wide<S> {
    Wide::select(a.dot(a).simd_le(b.dot(b)), a, b)
}

/// The shortest vector from an edge to the axis, which reaches `half_axis` either way from zero.
#[inline(always)]
fn from_edge_to_axis<S: Simd>(
    start: Wide<S>,
    end: Wide<S>,
    half_axis: Wide<S>,
    inverse_length_squared: f32,
) -> Wide<S> {
    let edge = end - start;
    let edge_squared = edge.dot(edge);
    let lean = edge.dot(half_axis);
    let start_on_edge = start.dot(edge);
    let start_on_axis = start.dot(half_axis);
    let across = (edge_squared - lean * lean * inverse_length_squared).max(NOT_ZERO);
    let on_edge = ((lean * start_on_axis * inverse_length_squared - start_on_edge) / across)
        .max(0.0)
        .min(1.0);
    let on_axis = ((start_on_axis + lean * on_edge) * inverse_length_squared).max(-1.0).min(1.0);
    let on_edge = ((lean * on_axis - start_on_edge) / (edge_squared + NOT_ZERO)).max(0.0).min(1.0);
    half_axis * on_axis - start - edge * on_edge
}
