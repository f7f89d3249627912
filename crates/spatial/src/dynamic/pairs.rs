//! Listing the boxes that overlap each other. The tree is searched once for each cell, not for each box.

use octostep_shapes::internal::kernels::{self, LANES, Simd, dispatch};

use super::{DynamicOctree, Handle};
use crate::Aabb;
use crate::query::Culler;

impl<T> DynamicOctree<T> {
    /// Visits each pair of boxes that overlap, once, in no set order. Touching counts as overlapping.
    pub fn for_each_pair<'a>(&'a self, mut visit: impl FnMut((Handle, &'a T), (Handle, &'a T))) {
        let mut visit = |a: u32, b: u32| {
            if let (Some(first), Some(second)) = (self.entry(a.min(b)), self.entry(a.max(b))) {
                visit(first, second);
            }
        };
        for cell in 0..self.tree.nodes.len() as u32 {
            let node = &self.tree.nodes[cell as usize];
            let boxes = (0..node.len).map(|position| node.get(position).1);
            let Some(around) = boxes.reduce(|all, one| all.union(one)) else { continue };
            self.pair_below(cell, &around, (self.tree.root, around), &mut visit);
        }
    }

    /// Pairs the boxes of `cell`, which are within `around`, with those in and below an `other` cell.
    /// Only those that overlap `reach` can meet any.
    fn pair_below(
        &self,
        cell: u32,
        around: &Aabb,
        (other, reach): (u32, Aabb),
        visit: &mut impl FnMut(u32, u32),
    ) {
        let node = &self.tree.nodes[other as usize];
        let children = dispatch!(kernels::simd_level(self.simd), simd => {
            // Two cells find each other, so only the lower lists their pairs.
            if cell <= other && node.len > 0 {
                self.pair_cells(simd, [cell, other], &reach, visit);
            }
            node.occupied & around.boxes(&node.child_boxes.load(simd), 0.0).lanes
        });
        for octant in children {
            let child = (node.children[octant], node.child_boxes.get(octant));
            self.pair_below(cell, around, child, visit);
        }
    }

    #[inline(always)]
    fn pair_cells<S: Simd>(
        &self,
        simd: S,
        cells: [u32; 2],
        reach: &Aabb,
        visit: &mut impl FnMut(u32, u32),
    ) {
        let [first, second] = cells.map(|cell| &self.tree.nodes[cell as usize]);
        let is_one_cell = cells[0] == cells[1];
        for (number, (block, filled)) in first.filled_blocks().enumerate() {
            for lane in filled & reach.boxes(&block.boxes.load(simd), 0.0).lanes {
                let (slot, bounds) = (block.slots[lane], block.boxes.get(lane));
                let position = number * LANES + lane;
                for (other_number, (others, filled)) in second.filled_blocks().enumerate() {
                    for other in filled & bounds.boxes(&others.boxes.load(simd), 0.0).lanes {
                        if !is_one_cell || position < other_number * LANES + other {
                            visit(slot, others.slots[other]);
                        }
                    }
                }
            }
        }
    }
}
