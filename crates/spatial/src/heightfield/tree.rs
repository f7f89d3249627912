//! A min-max pyramid: the least and greatest height in ever larger blocks of cells.
//!
//! It is a tree of boxes with eight children to a node, like the octree. But where a box lies follows
//! from its place in a grid, so only its heights are stored.

use std::ops::Range;

use super::grid::{Grid, Patch};

/// The cells along each side of the smallest block.
pub const LEAF: usize = 4;

/// The least and the greatest of some heights.
#[derive(Clone, Copy)]
pub struct Span(pub f32, pub f32);

impl Span {
    const EMPTY: Self = Self(f32::MAX, f32::MIN);

    #[inline(always)]
    pub fn of(heights: impl Iterator<Item = f32>) -> Self {
        heights.fold(Self::EMPTY, |span, height| span.union(Self(height, height)))
    }

    /// Heights are never NaN, so this needn't pay for `f32::min`.
    #[inline(always)]
    pub fn union(self, other: Self) -> Self {
        Self(
            if other.0 < self.0 { other.0 } else { self.0 },
            if other.1 > self.1 { other.1 } else { self.1 },
        )
    }
}

/// The blocks of one size.
#[derive(Clone)]
pub struct Tier {
    pub spans: Grid<Span>,
    /// The cells along x and z in a block.
    pub cells: [usize; 2],
    /// How many of these blocks, along x and z, make one of the next tier.
    pub fan: [usize; 2],
}

/// The tiers from the leaves up. The last has no more blocks than its fan.
#[derive(Clone)]
pub struct Pyramid(pub Box<[Tier]>);

impl Pyramid {
    pub fn new(heights: &Grid<f32>) -> Self {
        let [columns, rows] = heights.size();
        let (mut tiers, mut cells) = (Vec::new(), [LEAF; 2]);
        loop {
            let size = [(columns - 1).div_ceil(cells[0]), (rows - 1).div_ceil(cells[1])];
            let fan = if size[0] >= size[1] { [4, 2] } else { [2, 4] };
            tiers.push(Tier { spans: Grid::filled(Span::EMPTY, size), cells, fan });
            if size[0] <= fan[0] && size[1] <= fan[1] {
                break;
            }
            cells = [cells[0] * fan[0], cells[1] * fan[1]];
        }
        let mut pyramid = Self(tiers.into());
        pyramid.update(heights, &Patch { columns: 0..columns, rows: 0..rows });
        pyramid
    }

    /// Measures again each block that has any of the `changed` heights.
    pub fn update(&mut self, heights: &Grid<f32>, changed: &Patch) {
        for index in 0..self.0.len() {
            let (below, above) = self.0.split_at_mut(index);
            let Tier { spans, cells, .. } = &mut above[0];
            // A height on the edge between two blocks is in both.
            let blocks = |samples: &Range<usize>, cells: usize| {
                samples.start.saturating_sub(1) / cells..samples.end.div_ceil(cells)
            };
            let Patch { columns, rows } = spans.clip(Patch {
                columns: blocks(&changed.columns, cells[0]),
                rows: blocks(&changed.rows, cells[1]),
            });
            for row in rows {
                let spans = spans.row_mut(row);
                for column in columns.clone() {
                    spans[column] = match below.last() {
                        Some(tier) => tier
                            .spans
                            .values(tier.children_of([column, row]))
                            .fold(Span::EMPTY, Span::union),
                        None => Span::of(heights.values(samples_of_leaf(column, row))),
                    };
                }
            }
        }
    }

    /// The span of the whole field.
    pub fn span(&self) -> Span {
        let top =
            self.0.last().into_iter().flat_map(|top| top.spans.values(top.children_of([0, 0])));
        top.fold(Span::EMPTY, Span::union)
    }
}

impl Tier {
    /// The blocks of this tier that make up one of the next.
    #[inline(always)]
    pub fn children_of(&self, parent: [usize; 2]) -> Patch {
        self.spans.clip(Patch::block(parent, self.fan))
    }
}

fn samples_of_leaf(column: usize, row: usize) -> Patch {
    Patch {
        columns: column * LEAF..(column + 1) * LEAF + 1,
        rows: row * LEAF..(row + 1) * LEAF + 1,
    }
}
