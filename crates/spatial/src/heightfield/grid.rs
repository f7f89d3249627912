use std::ops::Range;
use std::sync::Arc;

use super::HeightfieldError;

/// Values in rows. A clone shares each row until one of the two changes it, so that keeping a
/// heightfield for rollback, or editing one that is in a scene, doesn't copy it.
#[derive(Clone)]
pub struct Grid<T> {
    columns: usize,
    rows: Box<[Arc<[T]>]>,
}

/// A rectangle in a grid.
#[derive(Clone, Debug)]
pub struct Patch {
    pub columns: Range<usize>,
    pub rows: Range<usize>,
}

impl Patch {
    /// The one at this place, when a grid is cut into blocks of this size.
    #[inline(always)]
    pub fn block([column, row]: [usize; 2], [across, along]: [usize; 2]) -> Self {
        Self {
            columns: column * across..(column + 1) * across,
            rows: row * along..(row + 1) * along,
        }
    }
}

impl<T: Copy> Grid<T> {
    pub fn new(values: &[T], columns: usize) -> Self {
        Self { columns, rows: values.chunks(columns).map(Arc::from).collect() }
    }

    pub fn filled(value: T, [columns, rows]: [usize; 2]) -> Self {
        Self { columns, rows: vec![Arc::from(vec![value; columns]); rows].into() }
    }

    /// The number of columns and of rows.
    #[inline(always)]
    pub fn size(&self) -> [usize; 2] {
        [self.columns, self.rows.len()]
    }

    pub fn get(&self, [column, row]: [usize; 2]) -> Option<T> {
        self.rows.get(row)?.get(column).copied()
    }

    #[inline(always)]
    pub fn row(&self, row: usize) -> &[T] {
        &self.rows[row]
    }

    pub fn row_mut(&mut self, row: usize) -> &mut [T] {
        Arc::make_mut(&mut self.rows[row])
    }

    /// The part of `patch` that is in the grid.
    #[inline(always)]
    pub fn clip(&self, Patch { columns, rows }: Patch) -> Patch {
        let clip = |range: Range<usize>, end: usize| range.start.min(end)..range.end.min(end);
        Patch { columns: clip(columns, self.columns), rows: clip(rows, self.rows.len()) }
    }

    /// The values in the part of `patch` that is in the grid.
    pub fn values(&self, patch: Patch) -> impl Iterator<Item = T> {
        let Patch { columns, rows } = self.clip(patch);
        self.rows[rows].iter().flat_map(move |row| &row[columns.clone()]).copied()
    }

    /// Where so many `values` go, in rows of `columns` from the corner `first`.
    pub fn patch(
        &self,
        first: [usize; 2],
        values: usize,
        columns: usize,
    ) -> Result<Patch, HeightfieldError> {
        let rows = whole_rows(values, columns)?;
        let span = |start: usize, length: usize, limit: usize| {
            let end = start.checked_add(length).filter(|&end| end <= limit);
            end.map(|end| start..end).ok_or(HeightfieldError::PatchOutside)
        };
        Ok(Patch {
            columns: span(first[0], columns, self.columns)?,
            rows: span(first[1], rows, self.rows.len())?,
        })
    }

    pub fn write(&mut self, patch: &Patch, values: &[T]) {
        for (row, values) in patch.rows.clone().zip(values.chunks(patch.columns.len())) {
            self.row_mut(row)[patch.columns.clone()].copy_from_slice(values);
        }
    }
}

pub fn whole_rows(values: usize, columns: usize) -> Result<usize, HeightfieldError> {
    let rows = values.checked_div(columns).filter(|rows| rows * columns == values);
    rows.ok_or(HeightfieldError::Ragged { values, columns })
}
