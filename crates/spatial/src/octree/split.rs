//! Shares out a cell's triangles among up to eight children.

use std::ops::Range;

use octostep_shapes::internal::kernels::LANES;

use crate::glam::Vec3;
use crate::{Aabb, Triangle};

/// Up to this many leaves' worth, a cut moves off the midpoint so that leaves come out full.
const FILLED_LEAVES: usize = 32;

/// A triangle, as the build sees it.
#[derive(Clone, Copy)]
pub struct Item {
    /// The centre of its box, then the box's longest side.
    measures: [f32; 4],
    pub index: u32,
}

impl Item {
    pub fn new(index: usize, triangle: &Triangle) -> Self {
        let bounds = triangle.bounds();
        let Vec3 { x, y, z } = bounds.center();
        Self { measures: [x, y, z, bounds.size().max_element()], index: index as u32 }
    }

    fn size(&self) -> f32 {
        self.measures[3]
    }
}

/// Reorders `items` into children and returns their ranges; those not needed are empty.
///
/// It makes up to seven cuts. Each halves the part that has the most triangles, across the longest
/// axis of the box around their centres, which skips the short axis of a flat level. It stops early
/// once each part fits one node of leaves or, if the whole cell does, one leaf.
pub fn split(items: &mut [Item], leaf_size: usize) -> [Range<usize>; LANES] {
    let node_size = leaf_size.saturating_mul(LANES);
    let small_enough = if items.len() > node_size { node_size } else { leaf_size };
    let mut parts = [const { 0..0 }; LANES];
    parts[0] = 0..items.len();
    for count in 1..LANES {
        let fullest = (0..count).max_by_key(|&part| parts[part].len()).unwrap_or(0);
        let Range { start, end } = parts[fullest];
        if end - start <= small_enough {
            break;
        }
        let middle = start + halve(&mut items[start..end], leaf_size);
        parts[fullest..=count].rotate_right(1);
        parts[fullest] = start..middle;
        parts[fullest + 1] = middle..end;
    }
    parts
}

/// Reorders `items` into two parts, neither empty, and returns the length of the first.
fn halve(items: &mut [Item], leaf_size: usize) -> usize {
    let (cell, largest) = measure(items);
    let axis = cell.size().max_position();
    let side = cell.size().max_element();
    let minority = 1..=items.len() / 4;
    if largest > side * 0.5 {
        // Kept together and high up, large triangles don't swell the boxes of small ones.
        let is_large = |item: &Item| item.size() > (side * 0.5).max(largest * 0.25);
        if minority.contains(&items.iter().filter(|item| is_large(item)).count()) {
            return partition(items, is_large);
        }
    }
    let midpoint = cell.center()[axis];
    let below = partition(items, |item| item.measures[axis] < midpoint);
    let can_part = (1..items.len()).contains(&below);
    if can_part && items.len() > leaf_size.saturating_mul(FILLED_LEAVES) {
        return below;
    }
    let wanted = if can_part { below } else { items.len() / 2 };
    let leaves = ((wanted + leaf_size / 2) / leaf_size).clamp(1, (items.len() - 1) / leaf_size);
    let cut = leaves * leaf_size;
    let along = |a: &Item, b: &Item| a.measures[axis].total_cmp(&b.measures[axis]);
    if cut < below {
        items[..below].select_nth_unstable_by(cut, along);
    } else if cut > below {
        items[below..].select_nth_unstable_by(cut - below, along);
    }
    cut
}

/// The box around the centres, and the largest size.
fn measure(items: &[Item]) -> (Aabb, f32) {
    let (mut low, mut high) = ([f32::MAX; 4], [f32::MIN; 4]);
    for item in items {
        for (axis, &value) in item.measures.iter().enumerate() {
            low[axis] = if low[axis] < value { low[axis] } else { value };
            high[axis] = if high[axis] > value { high[axis] } else { value };
        }
    }
    (Aabb::new(Vec3::from_slice(&low), Vec3::from_slice(&high)), high[3])
}

/// Moves the items that `goes_first` to the front and counts them. No branch depends on the data.
fn partition(items: &mut [Item], goes_first: impl Fn(&Item) -> bool) -> usize {
    let mut count = 0;
    for index in 0..items.len() {
        let is_first = goes_first(&items[index]);
        items.swap(count, index);
        count += usize::from(is_first);
    }
    count
}
