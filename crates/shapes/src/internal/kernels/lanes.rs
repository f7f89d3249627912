use std::ops::BitAnd;

use fearless_simd::prelude::*;
use fearless_simd::{f32x8, mask32x8, u32x8};

pub const LANES: usize = 8;

/// A set of lanes, which iterates from the lowest.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Lanes(u8);

impl Lanes {
    #[inline(always)]
    pub fn bits(self) -> u8 {
        self.0
    }

    #[inline(always)]
    pub fn first(count: usize) -> Self {
        Self(((1_u32 << count) - 1) as u8)
    }

    #[inline(always)]
    pub(super) fn from_bits(bits: u8) -> Self {
        Self(bits)
    }

    #[inline(always)]
    pub(super) fn of<S: Simd>(mask: mask32x8<S>) -> Self {
        Self(mask.to_bitmask() as u8)
    }

    #[inline(always)]
    pub fn is_empty(self) -> bool {
        self.0 == 0
    }

    #[inline(always)]
    pub fn len(self) -> usize {
        self.0.count_ones() as usize
    }

    /// The highest lane, or 0 if there is none.
    #[inline(always)]
    pub fn highest(self) -> usize {
        (self.0 | 1).ilog2() as usize
    }

    #[inline(always)]
    pub fn without(self, other: Self) -> Self {
        Self(self.0 & !other.0)
    }

    #[inline(always)]
    pub fn has(self, lane: usize) -> bool {
        self.0 & 1 << lane != 0
    }

    #[inline(always)]
    pub fn toggle(&mut self, lane: usize) {
        self.0 ^= 1 << lane;
    }
}

impl Iterator for Lanes {
    type Item = usize;

    #[inline(always)]
    fn next(&mut self) -> Option<usize> {
        let lane = (self.0 != 0).then_some(self.0.trailing_zeros() as usize % LANES);
        self.0 &= self.0.wrapping_sub(1);
        lane
    }
}

impl BitAnd for Lanes {
    type Output = Self;

    #[inline(always)]
    fn bitand(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }
}

/// A set of lanes, each with a distance that isn't negative, to be taken nearest first.
#[derive(Clone, Copy, Debug, Default)]
pub struct Ranked {
    pub distances: [f32; LANES],
    pub lanes: Lanes,
}

impl Ranked {
    /// Those of `distances` that aren't over `limit`. Negative ones count as zero.
    #[inline(always)]
    pub(super) fn within<S: Simd>(distances: f32x8<S>, limit: f32x8<S>) -> Self {
        let zero = f32x8::splat(distances.simd, 0.0);
        let distances = distances.simd_gt(zero).select(distances, zero);
        Self { distances: distances.to_array(), lanes: Lanes::of(distances.simd_le(limit)) }
    }

    /// Only those that are also in `lanes`.
    #[inline(always)]
    pub fn among(self, lanes: Lanes) -> Self {
        Self { lanes: self.lanes & lanes, ..self }
    }

    /// The nearest lane, of a set that isn't empty.
    #[inline(always)]
    pub fn nearest<S: Simd>(&self, simd: S) -> usize {
        self.keys(simd).reduce_min() as usize % LANES
    }

    /// Floats that aren't negative sort as their bits do, and the last three can name a lane. A lane
    /// that isn't in the set has every bit set.
    #[inline(always)]
    pub(super) fn keys<S: Simd>(&self, simd: S) -> u32x8<S> {
        let bits: u32x8<S> = f32x8::load_array(simd, self.distances).bitcast();
        let keys = (bits & !7) | u32x8::load_array(simd, [0, 1, 2, 3, 4, 5, 6, 7]);
        let members = mask32x8::from_bitmask(simd, self.lanes.0.into());
        members.select(keys, u32x8::splat(simd, u32::MAX))
    }

    /// Removes the nearest lane, unless even that is beyond `limit`.
    #[inline(always)]
    pub fn pop_nearest<S: Simd>(&mut self, simd: S, limit: f32) -> Option<usize> {
        let mut rest = self.lanes;
        let first = rest.next()?;
        let lane = if rest.is_empty() { first } else { self.nearest(simd) };
        self.lanes.0 &= !(1 << lane);
        (f32::from_bits(self.distances[lane].to_bits() & !7) <= limit).then_some(lane)
    }
}

/// All at distance zero.
impl From<Lanes> for Ranked {
    #[inline(always)]
    fn from(lanes: Lanes) -> Self {
        Self { lanes, distances: [0.0; LANES] }
    }
}
