//! Makes a heightfield's triangles as a query comes to them.

use std::ops::Range;

use octostep_shapes::internal::kernels::{
    self, Boxes, LANES, Lanes, Packet, Ranked, Simd, dispatch,
};
use octostep_shapes::internal::prefetch;

use super::grid::Patch;
use super::tree::{LEAF, Span};
use super::{Heightfield, Terrain};
use crate::glam::vec3;
use crate::query::{Culler, Triangles, Visit, rounded_up};
use crate::{Aabb, Face, Triangle};

/// More than the tiers of the largest heightfield, which is one cell wide.
const MAX_TIERS: usize = 16;

impl Triangles for Heightfield {
    #[inline(never)]
    fn for_each_passed(&self, culler: &impl Culler, limit: f64, visit: &mut Visit) {
        dispatch!(kernels::simd_level(self.simd), simd => Search { field: self, simd, culler, limit, visit }.run());
    }
}

impl Heightfield {
    /// Visits at least each triangle whose bounding box overlaps `bounds`. A box as small as a
    /// character's says which cells it is over, and needs no tree.
    #[inline]
    pub(crate) fn for_each_near(&self, bounds: Aabb, visit: &mut Visit) {
        let [columns, rows] = self.cells.size();
        let columns = cells_between(bounds.min.x, bounds.max.x, self.cell.x, columns);
        let rows = cells_between(bounds.min.z, bounds.max.z, self.cell.y, rows);
        if columns.len() * rows.len() > 16 * LEAF * LEAF {
            return self.for_each_passed(&bounds, 0.0, visit);
        }
        // In a large field each row is a cache miss. Started together, they overlap.
        for row in rows.start..=rows.end {
            prefetch(self.heights.row(row).as_ptr().wrapping_add(columns.start), 1);
        }
        let mut limit = 0.0;
        for row in rows {
            for_each_in_row(self, row, columns.clone(), |face, triangle| {
                let Span(low, high) = Span::of(triangle.corners().iter().map(|corner| corner.y));
                if (low <= bounds.max.y) & (high >= bounds.min.y) & (limit >= 0.0) {
                    limit = visit(face, triangle, limit);
                }
            });
        }
    }
}

/// The cells of one axis that reach between two coordinates, and any that only rounding keeps out.
#[inline(always)]
fn cells_between(from: f32, to: f32, cell: f32, count: usize) -> Range<usize> {
    let (less, more) = (1.0 - 4.0 * f32::EPSILON, 1.0 + 4.0 * f32::EPSILON);
    let end = if to >= 0.0 { ((to / cell * more) as usize).saturating_add(1) } else { 0 };
    ((from / cell * less) as usize).min(count).min(end)..end.min(count)
}

/// Visits the two triangles of each of these cells that isn't a hole.
#[inline(always)]
fn for_each_in_row(
    field: &Heightfield,
    row: usize,
    columns: Range<usize>,
    mut visit: impl FnMut(Face, Triangle),
) {
    let (near, far, cells) =
        (field.heights.row(row), field.heights.row(row + 1), field.cells.row(row));
    let (near_z, far_z) = (row as f32 * field.cell.y, (row + 1) as f32 * field.cell.y);
    for column in columns {
        let Terrain::Ground(tag) = field.palette[usize::from(cells[column])] else { continue };
        let (left, right) = (column as f32 * field.cell.x, (column + 1) as f32 * field.cell.x);
        let (first, last) = (vec3(left, near[column], near_z), vec3(right, far[column + 1], far_z));
        let diagonal = [vec3(left, far[column], far_z), vec3(right, near[column + 1], near_z)];
        let index = 2 * (row * cells.len() + column) as u32;
        visit(Face { index, tag }, Triangle::new(first, diagonal[0], diagonal[1]));
        visit(Face { index: index + 1, tag }, Triangle::new(last, diagonal[1], diagonal[0]));
    }
}

/// A walk down the pyramid, nearest block first.
struct Search<'a, 'b, S, C> {
    field: &'a Heightfield,
    simd: S,
    culler: &'a C,
    limit: f64,
    visit: &'a mut Visit<'b>,
}

impl<S: Simd, C: Culler> Search<'_, '_, S, C> {
    #[inline(always)]
    fn run(mut self) {
        let tiers = &self.field.pyramid.0;
        // For each tier, a block of the tier above, and its children that are still to be visited.
        let mut waiting = [([0; 2], Ranked::default()); MAX_TIERS];
        let mut tier = tiers.len() - 1;
        waiting[tier].1 = self.children_passed(tier, [0, 0]);
        while tier < tiers.len() && self.limit >= 0.0 {
            let ([column, row], children) = &mut waiting[tier];
            let Some(lane) = C::pop(self.simd, children, rounded_up(self.limit)) else {
                tier += 1;
                continue;
            };
            let [across, along] = tiers[tier].fan;
            let block =
                [*column * across + (lane & (across - 1)), *row * along + (lane >> across.ilog2())];
            if tier == 0 {
                self.visit_leaf(block);
            } else {
                tier -= 1;
                waiting[tier] = (block, self.children_passed(tier, block));
            }
        }
    }

    /// Which of the blocks of `tier` that make up `parent` the query may reach.
    #[inline(always)]
    fn children_passed(&self, tier: usize, parent: [usize; 2]) -> Ranked {
        let tier = &self.field.pyramid.0[tier];
        let Patch { columns, rows } = tier.children_of(parent);
        let (mut boxes, mut lanes) = (Boxes::EMPTY, Lanes::default());
        for (first_lane, row) in (0..LANES).step_by(tier.fan[0]).zip(rows) {
            let spans = tier.spans.row(row);
            for (lane, column) in (first_lane..LANES).zip(columns.clone()) {
                let cells = Patch::block([column, row], tier.cells);
                boxes.set(lane, self.bounds(&cells, spans[column]));
                lanes.toggle(lane);
            }
        }
        self.culler.boxes(&boxes.load(self.simd), rounded_up(self.limit)).among(lanes)
    }

    /// Each row of a leaf has a packet's worth of triangles.
    #[inline(always)]
    fn visit_leaf(&mut self, leaf: [usize; 2]) {
        let Patch { columns, rows } = self.field.cells.clip(Patch::block(leaf, [LEAF; 2]));
        let span_of = |row| {
            Span::of(self.field.heights.row(row)[columns.start..=columns.end].iter().copied())
        };
        let (mut boxes, mut near) = (Boxes::EMPTY, span_of(rows.start));
        for (lane, row) in (0..LEAF).zip(rows.clone()) {
            let far = span_of(row + 1);
            boxes.set(
                lane,
                self.bounds(
                    &Patch { columns: columns.clone(), rows: row..row + 1 },
                    near.union(far),
                ),
            );
            near = far;
        }
        let passed = self.culler.boxes(&boxes.load(self.simd), rounded_up(self.limit));
        let mut passed = passed.among(Lanes::first(rows.len()));
        while self.limit >= 0.0
            && let Some(lane) = C::pop(self.simd, &mut passed, rounded_up(self.limit))
        {
            self.visit_row(rows.start + lane, columns.clone());
        }
    }

    #[inline(always)]
    fn visit_row(&mut self, row: usize, columns: Range<usize>) {
        let (mut packet, mut count) = (Packet::default(), 0);
        let mut faces = [Face { index: 0, tag: 0 }; LANES];
        for_each_in_row(
            self.field,
            row,
            columns,
            #[inline(always)]
            |face, triangle| {
                packet.set(count, &triangle);
                faces[count] = face;
                count += 1;
            },
        );
        let mut passed = self.culler.triangles(
            &packet.load(self.simd),
            Lanes::first(count),
            rounded_up(self.limit),
        );
        while self.limit >= 0.0
            && let Some(lane) = C::pop(self.simd, &mut passed, rounded_up(self.limit))
        {
            self.limit = (self.visit)(faces[lane], packet.get(lane), self.limit);
        }
    }

    #[inline(always)]
    fn bounds(&self, Patch { columns, rows }: &Patch, Span(low, high): Span) -> Aabb {
        // Through `i64`, because that is one instruction and `usize` is several.
        let corner = |column: usize, y, row: usize| {
            vec3(column as i64 as f32 * self.field.cell.x, y, row as i64 as f32 * self.field.cell.y)
        };
        Aabb::new(corner(columns.start, low, rows.start), corner(columns.end, high, rows.end))
    }
}
