//! Cuts a set of triangles in two, at a midpoint that the surface area heuristic (SAH) picks.

use super::item::{Bounds, Item, KEYS};

/// Up to this many leaves' worth, a cut may move off the midpoint to save a leaf.
const FILLED_LEAVES: usize = 4;

/// The most by which that move may multiply the cut's cost. More saves memory, but slows queries.
const FILLING_COST: f32 = 1.1;

/// Reorders `items` into two parts, neither empty, and returns the length of the first.
pub fn halve(items: &mut [Item], leaf_size: usize) -> usize {
    let Some(cut) = cheapest_cut(items) else {
        // Their boxes have one centre, so any cut is as good as another.
        return (items.len() / 2).next_multiple_of(leaf_size);
    };
    partition(items, |item| item.key(cut.key) < cut.at);
    if items.len() <= leaf_size.saturating_mul(FILLED_LEAVES) {
        fill_leaves(items, &cut, leaf_size)
    } else {
        cut.below
    }
}

/// Parts the items by whether one of their keys is below a value.
struct Cut {
    key: usize,
    at: f32,
    /// How many are below.
    below: usize,
    cost: f32,
}

/// Some triangles, as the heuristic sees them.
#[derive(Clone, Copy)]
struct Bin {
    bounds: Bounds,
    len: usize,
}

impl Bin {
    const EMPTY: Self = Self { bounds: Bounds::EMPTY, len: 0 };

    fn of(items: &[Item]) -> Self {
        Self { bounds: Bounds::around(items), len: items.len() }
    }

    #[inline(always)]
    fn union(self, other: Self) -> Self {
        Self { bounds: self.bounds.union(other.bounds), len: self.len + other.len }
    }

    #[inline(always)]
    fn cost(self) -> f32 {
        self.bounds.padded_area() * self.len as f32
    }
}

/// The best of four cuts: one across each axis, and one that parts large triangles from small ones,
/// whose boxes they would swell. One pass weighs all four, with a bin for each combination of sides.
fn cheapest_cut(items: &[Item]) -> Option<Cut> {
    let thresholds = Item::thresholds(items);
    let mut bins = [Bin::EMPTY; 1 << KEYS];
    for item in items {
        let bin = &mut bins[item.keys_below(thresholds)];
        *bin = bin.union(Bin { bounds: item.bounds(), len: 1 });
    }
    let mut best: Option<Cut> = None;
    for key in (0..KEYS).rev() {
        let (bins_above, bins_below) = bins[..2 << key].split_at_mut(1 << key);
        let (mut above, mut below) = (Bin::EMPTY, Bin::EMPTY);
        for (bin_above, bin_below) in bins_above.iter_mut().zip(bins_below) {
            (above, below) = (above.union(*bin_above), below.union(*bin_below));
            // The keys that are left don't tell these two bins apart.
            *bin_above = bin_above.union(*bin_below);
        }
        let cost = above.cost() + below.cost();
        if above.len > 0 && below.len > 0 && best.as_ref().is_none_or(|best| cost < best.cost) {
            best = Some(Cut { key, at: thresholds[key], below: below.len, cost });
        }
    }
    best
}

/// Moves `cut` to the nearest place where the two parts need no more leaves than the whole, if that
/// costs little. Returns the length of the first part.
fn fill_leaves(items: &mut [Item], cut: &Cut, leaf_size: usize) -> usize {
    let (len, below) = (items.len(), cut.below);
    let leaves = |count: usize| count.div_ceil(leaf_size);
    if leaves(below) + leaves(len - below) == leaves(len) {
        return below;
    }
    let (down, up) = (below % leaf_size, (len - below) % leaf_size);
    let by_key = |a: &Item, b: &Item| a.key(cut.key).total_cmp(&b.key(cut.key));
    // Each side is reordered only within itself, so the first cut stays valid.
    let moved = if down < below && (down <= up || below + up == len) {
        items[..below].select_nth_unstable_by(below - down, by_key);
        below - down
    } else {
        items[below..].select_nth_unstable_by(up, by_key);
        below + up
    };
    let cost = Bin::of(&items[..moved]).cost() + Bin::of(&items[moved..]).cost();
    if cost <= cut.cost * FILLING_COST { moved } else { below }
}

/// Moves the items that `goes_first` to the front. No branch depends on the data.
fn partition(items: &mut [Item], goes_first: impl Fn(&Item) -> bool) {
    let mut count = 0;
    for index in 0..items.len() {
        let is_first = goes_first(&items[index]);
        items.swap(count, index);
        count += usize::from(is_first);
    }
}
