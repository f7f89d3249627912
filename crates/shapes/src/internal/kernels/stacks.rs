//! Puts any of a node's eight children on a traversal's stack, with no branch to mispredict.

use fearless_simd::prelude::*;
use fearless_simd::{i32x8, mask32x8, u32x8};

use super::{LANES, Lanes, Ranked};

impl Lanes {
    /// The lanes whose value has its top bit set.
    #[inline(always)]
    pub fn with_top_bit<S: Simd>(simd: S, values: &[u32; LANES]) -> Self {
        Self::of(u32x8::load_array_ref(simd, values).cast_signed().simd_lt(0))
    }

    /// Writes these lanes of `values` to the start of `out`, and returns how many there are. It
    /// overwrites eight places, however few that is.
    #[inline(always)]
    pub fn compress<S: Simd>(self, simd: S, values: &[u32; LANES], out: &mut [u32]) -> usize {
        let mask = mask32x8::from_bitmask(simd, self.bits().into());
        u32x8::load_array_ref(simd, values).compress(mask).store_slice(&mut out[..LANES]);
        self.len()
    }
}

/// A lane and its distance in one number, which sorts by the distance.
#[derive(Clone, Copy, Debug, Default)]
pub struct RankedLane(u32);

impl RankedLane {
    #[inline(always)]
    pub fn lane(self) -> usize {
        self.0 as usize % LANES
    }

    /// Its distance, rounded down.
    #[inline(always)]
    pub fn distance(self) -> f32 {
        f32::from_bits(self.0 & !7)
    }
}

impl Ranked {
    /// The lanes of the set, farthest first, and then filler. This is a bitonic sorting network.
    #[inline(always)]
    pub fn farthest_first<S: Simd>(&self, simd: S) -> [RankedLane; LANES] {
        // As signed numbers, the keys of the lanes that aren't in the set are the least.
        let keys = self.keys(simd).cast_signed();
        let twos = exchange::<S, 1>(keys);
        let fours = exchange::<S, 1>(exchange::<S, 3>(twos));
        let all = exchange::<S, 1>(exchange::<S, 2>(exchange::<S, 7>(fours)));
        all.cast_unsigned().to_array().map(RankedLane)
    }
}

/// Pairs each lane with the one whose number differs in the bits `FLIP`, and puts the greater key first.
#[inline(always)]
fn exchange<S: Simd, const FLIP: usize>(keys: i32x8<S>) -> i32x8<S> {
    let partners = i32x8::from_fn(
        keys.simd,
        #[inline(always)]
        |lane| keys[lane ^ FLIP],
    );
    let (greater, lesser) = (keys.max(partners), keys.min(partners));
    i32x8::from_fn(
        keys.simd,
        #[inline(always)]
        |lane| if lane < lane ^ FLIP { greater[lane] } else { lesser[lane] },
    )
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::SimdTier;
    use crate::internal::kernels::{dispatch, simd_level};

    /// A network that sorts every list of two values sorts every list.
    #[test]
    fn every_set_of_lanes_is_sorted_farthest_first() {
        for tier in SimdTier::available() {
            for (members, far) in (0..=u16::MAX).map(|bits| (bits as u8, (bits >> 8) as u8)) {
                let distances = std::array::from_fn(|lane| f32::from(far >> lane & 1));
                let ranked = Ranked { distances, lanes: Lanes::from_bits(members) };
                let sorted = dispatch!(simd_level(tier), simd => ranked.farthest_first(simd));
                let mut expected = Vec::from_iter(ranked.lanes.map(|lane| (distances[lane], lane)));
                expected.sort_by(|a, b| b.partial_cmp(a).unwrap());
                let found = sorted.map(|entry| (entry.distance(), entry.lane()));
                assert_eq!(found[..expected.len()], expected);
            }
        }
    }
}
