//! Separating planes that are kept from one query to the next.
//!
//! Each has an obstacle wholly behind it, and is moved out by a capsule's size. So wherever that
//! capsule is moved to, one dot product gives a lower bound on its gap to the obstacle.

#![expect(clippy::disallowed_types, reason = "`Vec4` is only used lane by lane, and only to cull")]

use glam::{Mat3, Vec3, Vec4};

use super::{LANES, Lanes};

/// Eight planes. The rows are their normals' x, y and z, and their gaps before the capsule moves.
///
/// The tests use glam's vectors, since they are too short to be worth a [`dispatch`](super::dispatch).
#[derive(Clone, Copy, Debug)]
#[repr(align(64))]
pub struct PlanePacket(pub(super) [[f32; LANES]; 4]);

impl PlanePacket {
    /// No lane is in use, so all are infinitely far away.
    pub const VACANT: Self = Self([[0.0; LANES], [0.0; LANES], [0.0; LANES], [f32::MAX; LANES]]);

    #[inline(always)]
    pub fn set(&mut self, lane: usize, normal: Vec3, gap: f32) {
        let [x, y, z, gaps] = &mut self.0;
        (x[lane], y[lane], z[lane], gaps[lane]) = (normal.x, normal.y, normal.z, gap);
    }

    #[inline(always)]
    pub fn gap(&self, lane: usize, offset: Vec3) -> f32 {
        let [x, y, z, gaps] = &self.0;
        Vec3::new(x[lane], y[lane], z[lane]).dot(offset) + gaps[lane]
    }

    /// The planes that don't keep the capsule more than `gap` away, once it has moved by `offset`.
    #[inline(always)]
    pub fn near_capsule(&self, offset: Vec3, gap: f32) -> Lanes {
        within(gap, |half| self.along(half, offset) + self.row(3, half))
    }

    /// The same, for anywhere on a straight move.
    #[inline(always)]
    pub fn near_move(&self, from: Vec3, to: Vec3, gap: f32) -> Lanes {
        within(gap, |half| self.along(half, from).min(self.along(half, to)) + self.row(3, half))
    }

    /// The planes that don't keep a segment more than `gap` from their obstacle. That takes off the
    /// size of the capsule again, whose caps had their centres at `caps` before it moved.
    #[inline(always)]
    pub fn near_segment(&self, ends: [Vec3; 2], gap: f32, caps: [Vec3; 2], radius: f32) -> Lanes {
        within(gap, |half| {
            let least = |[a, b]: [Vec3; 2]| self.along(half, a).min(self.along(half, b));
            least(ends) - least(caps) + radius + self.row(3, half)
        })
    }

    /// Turns the obstacles about the origin. The capsule, whose caps have their centres at `caps`,
    /// doesn't turn, so each gap changes by how much further the capsule reaches toward its plane.
    #[inline]
    pub fn rotate(&mut self, rotation: &Mat3, caps: [Vec3; 2]) {
        let old = *self;
        for half in 0..2 {
            let lanes = half * 4..half * 4 + 4;
            for axis in 0..3 {
                old.along(half, rotation.row(axis))
                    .write_to_slice(&mut self.0[axis][lanes.clone()]);
            }
            let least =
                |planes: &Self| planes.along(half, caps[0]).min(planes.along(half, caps[1]));
            (old.row(3, half) + (least(self) - least(&old))).write_to_slice(&mut self.0[3][lanes]);
        }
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
