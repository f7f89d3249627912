//! Characters that are in one place, as a wave that has just spawned at one point is.
//!
//! No box tells twins apart, so a search for the nearest few would read them all, and a heap's tick
//! would be quadratic. Here each set of twins is one box, with its members in the order of their ids.

use std::ops::Range;

use crate::tolerance::SAME_PLACE;
use crate::{Aabb, DynamicOctree, Handle, Placed};

#[derive(Clone, Debug)]
pub struct Twins {
    /// Each set's range of `members`.
    sets: DynamicOctree<Range<usize>>,
    members: Vec<Handle>,
}

impl Twins {
    pub fn among(characters: &DynamicOctree<Placed>) -> Self {
        let described = characters.iter().filter_map(|(handle, placed)| {
            let cell =
                (placed.pose().translation / SAME_PLACE).round().to_array().map(|it| it as i32);
            Some((cell, placed.id, handle, characters.bounds(handle)?))
        });
        let mut all = Vec::from_iter(described);
        all.sort_unstable_by_key(|&(cell, id, ..)| (cell, id));
        let (mut sets, mut start) = (DynamicOctree::with_simd(characters.simd), 0);
        for set in all.chunk_by(|a, b| a.0 == b.0) {
            let bounds = set.iter().fold(Aabb::EMPTY, |all, &(.., bounds)| all.union(bounds));
            let inserted = sets.insert(bounds, start..start + set.len());
            debug_assert!(inserted.is_ok(), "the boxes come from another tree");
            start += set.len();
        }
        Self { sets, members: all.iter().map(|&(_, _, handle, _)| handle).collect() }
    }

    /// Visits each set whose box overlaps `bounds`.
    pub fn for_each_set(&self, bounds: Aabb, mut visit: impl FnMut(&[Handle])) {
        self.sets.traverse(&bounds, 0.0, |_, set, limit| {
            visit(&self.members[set.clone()]);
            limit
        });
    }
}
