//! A short cut into a tree of many like boxes, such as a crowd's. It is built from the tree, is good
//! until that changes, and answers only the searches that it is quick at.
//!
//! The grid is flat and wraps around, so its size depends on the number of boxes and not on how far
//! apart they are. Each box is in the cell of its lowest corner.

use std::ops::{ControlFlow, Range};

use super::DynamicOctree;
use super::tree::Tree;
use crate::Aabb;
use crate::glam::Vec3;

/// The side of a cell, in widths of the mean box.
const CELL: f32 = 3.0;
/// A box that is wider than this many of those is kept apart, and tested in every search.
const WIDE: f32 = 2.0;
/// With more such boxes than this, the tree is quicker.
const MAX_WIDE: usize = 8;
/// So it is for a search of more rows or columns than this. The grid has at least as many of each.
const MAX_SPAN: usize = 4;
/// And for one that would test more boxes than this, as in a heap or a tower.
const MAX_TESTED: usize = 96;

#[derive(Clone, Copy, Debug)]
#[repr(align(32))]
struct Record {
    bounds: Aabb,
    slot: u32,
}

/// Which cell a place is in.
#[derive(Clone, Copy, Debug, Default)]
struct Layout {
    /// The two axes along which the boxes are most spread out.
    axes: [usize; 2],
    cells_per_metre: f64,
    /// No box in a cell is wider than this.
    widest: f64,
    /// Both are powers of two.
    columns: usize,
    cells: usize,
}

impl Layout {
    fn suiting(tree: &Tree, count: usize) -> Self {
        /// Boxes that are enough to judge by. A poor layout is only slow.
        const SAMPLE: usize = 256;
        /// Metres. The least that a width is taken to be.
        const NARROWEST: f32 = 0.01;
        let (mut spread, mut sizes, mut sampled) = (Aabb::EMPTY, Vec3::ZERO, 0_u32);
        for node in tree.nodes.iter().step_by(count / (16 * SAMPLE) + 1) {
            for (_, bounds) in (0..node.len.min(4)).map(|position| node.get(position)) {
                spread = spread.union(Aabb::new(bounds.min, bounds.min));
                (sizes, sampled) = (sizes + bounds.size(), sampled + 1);
            }
        }
        let thinnest = spread.size().min_position();
        let axes = [(thinnest + 1) % 3, (thinnest + 2) % 3];
        let width = (sizes[axes[0]].max(sizes[axes[1]]) / sampled.max(1) as f32).max(NARROWEST);
        let cells = (2 * count).next_power_of_two().max(MAX_SPAN * MAX_SPAN);
        Self {
            axes,
            cells_per_metre: f64::from(CELL * width).recip(),
            widest: f64::from(WIDE * width),
            columns: 1 << cells.ilog2().div_ceil(2),
            cells,
        }
    }

    #[inline(always)]
    fn flatten(&self, point: Vec3) -> [f64; 2] {
        self.axes.map(|axis| point.to_array()[axis].into())
    }

    /// The column and the row, before they wrap. Neither falls as a coordinate rises.
    #[inline(always)]
    fn locate(&self, point: [f64; 2]) -> [i64; 2] {
        /// It makes every coordinate in range positive, so that the cast rounds down.
        const OFFSET: f64 = (1_u64 << 32) as f64;
        point.map(|it| (it * self.cells_per_metre + OFFSET) as i64)
    }

    #[inline(always)]
    fn cell(&self, [column, row]: [i64; 2]) -> usize {
        (row as usize).wrapping_mul(self.columns).wrapping_add(column as usize) & (self.cells - 1)
    }

    /// A box's cell. That of a wide one is after all the others.
    #[inline(always)]
    fn cell_of(&self, bounds: &Aabb) -> usize {
        let (min, max) = (self.flatten(bounds.min), self.flatten(bounds.max));
        // The very subtraction that a search makes, so that rounding can't hide a box from it.
        let is_wide = (max[0] - self.widest > min[0]) | (max[1] - self.widest > min[1]);
        if is_wide { self.cells } else { self.cell(self.locate(min)) }
    }
}

#[derive(Clone, Debug, Default)]
pub struct Grid {
    state: State,
    layout: Layout,
    /// Where each cell's records start, and then where the last cell's end.
    starts: Vec<u32>,
    records: Vec<Record>,
    /// A buffer for the records and their cells, in the tree's order.
    unsorted: Vec<(Aabb, u32, u32)>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
enum State {
    #[default]
    Stale,
    Ready,
    /// The boxes differ too much in size.
    Unsuited,
}

impl Grid {
    #[inline]
    pub fn mark_stale(&mut self) {
        self.state = State::Stale;
    }

    /// Sorts the tree's `count` boxes into their cells by counting, unless that has been done.
    pub fn build(&mut self, tree: &Tree, count: usize) {
        if self.state != State::Stale {
            return;
        }
        let layout = Layout::suiting(tree, count);
        self.layout = layout;
        self.starts.clear();
        self.starts.resize(layout.cells + 2, 0);
        self.unsorted.clear();
        for node in &tree.nodes {
            self.unsorted.extend((0..node.len).map(|position| {
                let (slot, bounds) = node.get(position);
                (bounds, slot, layout.cell_of(&bounds) as u32)
            }));
        }
        self.unsorted.iter().for_each(|&(.., cell)| self.starts[cell as usize] += 1);
        if self.starts[layout.cells] as usize > MAX_WIDE {
            self.state = State::Unsuited;
            return;
        }
        let mut end = 0;
        for start in &mut self.starts {
            end += *start;
            *start = end;
        }
        self.records.resize(self.unsorted.len(), Record { bounds: Aabb::EMPTY, slot: 0 });
        for &(bounds, slot, cell) in &self.unsorted {
            let start = &mut self.starts[cell as usize];
            *start -= 1;
            self.records[*start as usize] = Record { bounds, slot };
        }
        self.state = State::Ready;
    }

    /// Puts the slots of the boxes that overlap `bounds` in `found`, and returns those. `None` if the
    /// tree must be asked.
    #[inline]
    fn search<'a>(&self, bounds: &Aabb, found: &'a mut [u32; MAX_TESTED]) -> Option<&'a [u32]> {
        let layout = &self.layout;
        if self.state != State::Ready || !bounds.min.cmple(bounds.max).all() {
            return None;
        }
        let [left, bottom] = layout.locate(layout.flatten(bounds.min).map(|it| it - layout.widest));
        let [right, top] = layout.locate(layout.flatten(bounds.max));
        if right.abs_diff(left).max(top.abs_diff(bottom)) >= MAX_SPAN as u64 {
            return None;
        }
        let mut count = 0;
        let mut test = |cells: Range<usize>| {
            let range = self.starts[cells.start] as usize..self.starts[cells.end] as usize;
            (count + range.len() <= MAX_TESTED).then(|| {
                // No branch, because whether a box overlaps can't be predicted.
                for record in &self.records[range] {
                    found[count] = record.slot;
                    count += usize::from(record.bounds.overlaps(bounds));
                }
            })
        };
        for row in bottom..=top {
            let first = layout.cell([left, row]);
            let end = first + (right - left) as usize + 1;
            // The few searches that run off the end of the grid aren't worth a second range.
            (end <= layout.cells).then(|| test(first..end))??;
        }
        test(layout.cells..layout.cells + 1)?;
        Some(&found[..count])
    }
}

impl<T> DynamicOctree<T> {
    /// Visits the boxes that reach down to `bounds.max` and up to `bounds.min`, until `visit` breaks.
    #[inline]
    pub(crate) fn try_for_each_in_box<'a>(
        &'a self,
        bounds: Aabb,
        mut visit: impl FnMut(&'a T) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        if let Some(slots) = self.grid.search(&bounds, &mut [0; MAX_TESTED]) {
            let mut entries = slots.iter().filter_map(|&slot| self.entry(slot));
            return entries.try_for_each(|(_, payload)| visit(payload));
        }
        let mut flow = ControlFlow::Continue(());
        self.traverse(&bounds, 0.0, |_, payload, limit| {
            flow = visit(payload);
            if flow.is_break() { -1.0 } else { limit }
        });
        flow
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::glam::vec3;

    /// The points of a low-discrepancy sequence, from -1 to 1.
    fn point(index: u16) -> Vec3 {
        (vec3(0.819_172_5, 0.671_043_6, 0.549_700_5) * f32::from(index)).fract() * 2.0 - 1.0
    }

    #[test]
    fn the_grid_finds_what_the_tree_does_however_the_boxes_lie() {
        let fields = [vec3(20.0, 1.0, 20.0), vec3(9.0, 9.0, 0.0), vec3(0.5, 3.0, 900.0)];
        for (field, center) in fields.into_iter().zip([0.0, -9000.0, 70.0]) {
            let mut tree = DynamicOctree::new();
            let around = |index, half| Aabb::from_center(point(index) * field + center, half);
            let insert = |index| {
                let half = if index % 200 == 7 { 4.0 } else { 0.3 + 0.2 * point(3 * index).x };
                tree.insert(around(index, Vec3::splat(half)), index).unwrap()
            };
            let handles = Vec::from_iter((0..600).map(insert));
            handles[..100].iter().for_each(|&handle| _ = tree.remove(handle));
            tree.split_mut().1.prepare_for_searches();
            let mut answered = 0;
            for index in 500..1500 {
                let bounds = around(index, point(7 * index).abs());
                let (mut expected, mut found) = (Vec::new(), Vec::new());
                tree.for_each_in_box(bounds, |_, &index| expected.push(index));
                _ = tree.try_for_each_in_box(bounds, |&index| {
                    found.push(index);
                    ControlFlow::Continue(())
                });
                expected.sort_unstable();
                found.sort_unstable();
                assert_eq!(found, expected);
                answered += usize::from(tree.grid.search(&bounds, &mut [0; _]).is_some());
            }
            assert!(answered > 900, "{answered}");
            tree.set_bounds(handles[100], around(0, Vec3::ONE)).unwrap();
            assert!(tree.grid.search(&around(0, Vec3::ONE), &mut [0; _]).is_none());
        }
    }
}
