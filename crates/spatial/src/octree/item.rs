//! Triangles and boxes as the build sees them.

#![expect(clippy::disallowed_types, reason = "the vectors are only used lane by lane")]

use crate::glam::{BVec4A, Vec3A, Vec4};
use crate::{Aabb, Triangle};

/// What a cut can go by: twice the centre of a triangle's box along each axis, and minus its longest
/// side. That sign puts large triangles first: a cast that meets one early can skip many small ones.
pub const KEYS: usize = 4;

/// A triangle is large if its size is this share of the largest in its part.
const LARGE: f32 = 0.25;

/// Metres across a typical query, such as the box around a character and its next moves.
const QUERY_SIZE: f32 = 4.0;

/// A triangle's box and its index, in two SIMD vectors.
#[derive(Clone, Copy)]
pub struct Item {
    /// The last lane has the bits of the index.
    min: Vec4,
    /// The last lane has minus the box's longest side.
    max: Vec4,
}

impl Item {
    pub fn new(index: usize, triangle: &Triangle) -> Self {
        let [a, b, c] = triangle.corners().map(Vec3A::from);
        let (min, max) = (a.min(b).min(c), a.max(b).max(c));
        Self {
            min: min.extend(f32::from_bits(index as u32)),
            max: max.extend((min - max).min_element()),
        }
    }

    #[inline(always)]
    pub fn index(&self) -> u32 {
        self.min.w.to_bits()
    }

    #[inline(always)]
    pub fn bounds(&self) -> Bounds {
        Bounds { min: self.min, max: self.max }
    }

    #[inline(always)]
    pub fn key(&self, key: usize) -> f32 {
        self.keys().to_array()[key]
    }

    /// A bit for each key that is below its threshold.
    #[inline(always)]
    pub fn keys_below(&self, thresholds: Vec4) -> usize {
        self.keys().cmplt(thresholds).bitmask() as usize
    }

    /// Where to cut `items` by each key: midway between their centres, and where large ones start.
    pub fn thresholds(items: &[Self]) -> Vec4 {
        let (mut least, mut most) = (Vec4::INFINITY, Vec4::NEG_INFINITY);
        for item in items {
            (least, most) = (least.min(item.keys()), most.max(item.keys()));
        }
        ((least + most) * 0.5).with_w(least.w * LARGE)
    }

    #[inline(always)]
    fn keys(&self) -> Vec4 {
        Vec4::select(BVec4A::new(true, true, true, false), self.min, Vec4::ZERO) + self.max
    }
}

/// A box that is quicker to grow than an [`Aabb`]. The last lanes aren't part of it.
#[derive(Clone, Copy)]
pub struct Bounds {
    pub min: Vec4,
    pub max: Vec4,
}

impl Bounds {
    pub const EMPTY: Self = Self { min: Vec4::INFINITY, max: Vec4::NEG_INFINITY };

    pub fn around(items: &[Item]) -> Self {
        items.iter().fold(Self::EMPTY, |bounds, item| bounds.union(item.bounds()))
    }

    #[inline(always)]
    pub fn union(self, other: Self) -> Self {
        Self { min: self.min.min(other.min), max: self.max.max(other.max) }
    }

    /// Half the surface area, once the box has grown by a query's size. The chance that a random
    /// query meets the box is proportional to it.
    #[inline(always)]
    pub fn padded_area(self) -> f32 {
        let [x, y, z, _] = (self.max - self.min + QUERY_SIZE).to_array();
        x * y + y * z + z * x
    }

    pub fn to_aabb(self) -> Aabb {
        Aabb::new(self.min.truncate(), self.max.truncate())
    }
}
