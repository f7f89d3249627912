//! Separating planes. Each has a primitive wholly behind it, and is moved out by the capsule's size
//! so that it applies to the feet. Wherever they are, their distance from it is a lower bound on the
//! true gap.

use octostep_shapes::internal::kernels::{LANES, Lanes};

use crate::glam::{DVec3, Vec3, Vec4};
use crate::mover::shape::CharacterShape;

#[derive(Clone, Copy, Debug)]
pub struct SeparatingPlane {
    pub normal: DVec3,
    pub offset: f64,
}

impl SeparatingPlane {
    /// The plane with this normal that is `gap` from the capsule at `feet`.
    #[inline(always)]
    pub fn at_gap(normal: DVec3, gap: f64, feet: DVec3) -> Self {
        Self { normal, offset: normal.dot(feet) - gap }
    }

    #[inline(always)]
    pub fn gap(&self, feet: DVec3) -> f64 {
        self.normal.dot(feet) - self.offset
    }
}

/// Eight separating planes in `f32`, about a nearby origin. Their rows are the normals' x, y and z,
/// and the gaps with the feet at that origin.
#[derive(Clone, Copy, Debug)]
#[repr(align(32))]
pub struct PlanePacket(pub [[f32; LANES]; 4]);

impl PlanePacket {
    /// No lane has a primitive, so all are infinitely far away.
    pub const VACANT: Self = Self([[0.0; LANES], [0.0; LANES], [0.0; LANES], [f32::MAX; LANES]]);

    #[inline(always)]
    pub fn set(&mut self, lane: usize, normal: Vec3, gap: f32) {
        let [x, y, z, gaps] = &mut self.0;
        (x[lane], y[lane], z[lane], gaps[lane]) = (normal.x, normal.y, normal.z, gap);
    }

    #[inline(always)]
    pub fn gap(&self, lane: usize, feet: Vec3) -> f32 {
        let [x, y, z, gaps] = &self.0;
        Vec3::new(x[lane], y[lane], z[lane]).dot(feet) + gaps[lane]
    }

    /// The planes that don't keep the capsule at `feet` more than `gap` away.
    #[inline(always)]
    pub fn near_capsule(&self, feet: Vec3, gap: f32) -> Lanes {
        within(gap, |half| self.along(half, feet) + self.row(3, half))
    }

    /// The same, for anywhere on a straight move.
    #[inline(always)]
    pub fn near_move(&self, from: Vec3, to: Vec3, gap: f32) -> Lanes {
        within(gap, |half| self.along(half, from).min(self.along(half, to)) + self.row(3, half))
    }

    /// The planes that don't keep a segment more than `gap` from their primitive. That takes the
    /// capsule's size off them again: see [`CharacterShape::min_projection`].
    #[inline(always)]
    pub fn near_segment(&self, from: Vec3, to: Vec3, gap: f32, shape: &CharacterShape) -> Lanes {
        let (radius, length) = (shape.radius as f32, shape.axis_length as f32);
        within(gap, |half| {
            let vertical = self.along(half, shape.up.as_vec3());
            let min_projection = (vertical * radius).min(vertical * (radius + length)) - radius;
            self.along(half, from).min(self.along(half, to)) + self.row(3, half) - min_projection
        })
    }

    /// A vector's projections onto the normals of one half of the lanes.
    #[inline(always)]
    fn along(&self, half: usize, vector: Vec3) -> Vec4 {
        self.row(0, half) * vector.x + self.row(1, half) * vector.y + self.row(2, half) * vector.z
    }

    #[inline(always)]
    fn row(&self, row: usize, half: usize) -> Vec4 {
        Vec4::from_slice(&self.0[row][half * 4..])
    }
}

/// The lanes whose `distances`, given for each half, are at most `limit`.
#[inline(always)]
fn within(limit: f32, distances: impl Fn(usize) -> Vec4) -> Lanes {
    let limit = Vec4::splat(limit);
    Lanes::from_bits(
        (distances(0).cmple(limit).bitmask() | distances(1).cmple(limit).bitmask() << 4) as u8,
    )
}
