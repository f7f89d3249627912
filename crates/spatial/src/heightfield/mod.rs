//! Terrain as a grid of heights.

mod error;
mod grid;
mod search;
mod tree;

use std::fmt;

pub use error::HeightfieldError;

use crate::glam::{Vec2, Vec3Swizzles, vec3};
use crate::{Aabb, MAX_COORDINATE, SimdTier, Tag};
use grid::{Grid, whole_rows};
use tree::{Pyramid, Span};

/// Two triangles to each of this many cells can be numbered in a `u32`.
const MAX_HEIGHTS: usize = 1 << 31;

/// What is in one cell of a [`Heightfield`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Terrain {
    /// Two triangles with this tag. Those with tag 0 take their collider's.
    Ground(Tag),
    /// Nothing, as at the mouth of a cave.
    Hole,
}

/// Terrain as a grid of heights along y, in under 3 bytes a triangle.
///
/// Places in it are `[column, row]`, which run along x and z. The cell `[c, r]` lies between the heights
/// `[c, r]` and `[c + 1, r + 1]`, and is cut along the diagonal that touches neither. Cells are numbered
/// row by row, and cell `i` has the triangles `2 * i` and `2 * i + 1`.
///
/// A clone shares the rows that neither has edited since.
///
/// ```
/// use octostep_spatial::{Heightfield, Terrain, glam::vec2};
///
/// let mut field = Heightfield::new(&[0.0; 9], 3, vec2(2.0, 2.0))?;
/// field.set_heights([1, 1], &[4.0], 1)?;
/// assert_eq!(field.height_at(vec2(1.0, 2.0)), Some(2.0));
///
/// field.set_cells([1, 1], &[Terrain::Hole], 1)?;
/// assert_eq!(field.height_at(vec2(3.0, 3.0)), None);
/// # Ok::<(), octostep_spatial::HeightfieldError>(())
/// ```
#[derive(Clone)]
pub struct Heightfield {
    heights: Grid<f32>,
    /// Indices into the palette, which is how a cell fits in one byte.
    cells: Grid<u8>,
    palette: Vec<Terrain>,
    pyramid: Pyramid,
    cell: Vec2,
    simd: SimdTier,
}

impl Heightfield {
    /// The field whose height `i` is at x = `i % columns` and z = `i / columns`, times `cell`.
    ///
    /// # Errors
    /// If the heights aren't finite or don't fill at least two whole rows of two, or if `cell` isn't
    /// positive, or if any of it is beyond [`MAX_COORDINATE`].
    pub fn new(heights: &[f32], columns: usize, cell: Vec2) -> Result<Self, HeightfieldError> {
        let rows = whole_rows(heights.len(), columns)?;
        if columns < 2 || rows < 2 {
            return Err(HeightfieldError::TooSmall);
        }
        if heights.len() > MAX_HEIGHTS {
            return Err(HeightfieldError::TooLarge);
        }
        let fits = |side: f32, count: usize| {
            side >= f32::MIN_POSITIVE && side * (count - 1) as f32 <= MAX_COORDINATE
        };
        if !(fits(cell.x, columns) && fits(cell.y, rows)) {
            return Err(HeightfieldError::InvalidCell);
        }
        validate(heights)?;
        let heights = Grid::new(heights, columns);
        Ok(Self {
            pyramid: Pyramid::new(&heights),
            heights,
            cells: Grid::filled(0, [columns - 1, rows - 1]),
            palette: vec![Terrain::Ground(0)],
            cell,
            simd: SimdTier::detect(),
        })
    }

    /// Replaces a patch of heights, given in rows of `columns` from the corner `first`.
    ///
    /// # Errors
    /// If they aren't finite and in range, don't fill whole rows, or reach past an edge.
    pub fn set_heights(
        &mut self,
        first: [usize; 2],
        heights: &[f32],
        columns: usize,
    ) -> Result<(), HeightfieldError> {
        let patch = self.heights.patch(first, heights.len(), columns)?;
        validate(heights)?;
        self.heights.write(&patch, heights);
        self.pyramid.update(&self.heights, &patch);
        Ok(())
    }

    /// Replaces a patch of cells, given in rows of `columns` from the corner `first`.
    ///
    /// # Errors
    /// If they don't fill whole rows or reach past an edge, or if the field would then have been given
    /// more than 256 different values, counting the `Ground(0)` that it starts with.
    pub fn set_cells(
        &mut self,
        first: [usize; 2],
        cells: &[Terrain],
        columns: usize,
    ) -> Result<(), HeightfieldError> {
        let patch = self.cells.patch(first, cells.len(), columns)?;
        let mut palette = self.palette.clone();
        let index_of = |cell: &Terrain| {
            let index = palette.iter().position(|known| known == cell).unwrap_or_else(|| {
                palette.push(*cell);
                palette.len() - 1
            });
            u8::try_from(index).map_err(|_| HeightfieldError::TooManyTags)
        };
        let indices: Vec<_> = cells.iter().map(index_of).collect::<Result<_, _>>()?;
        self.cells.write(&patch, &indices);
        self.palette = palette;
        Ok(())
    }

    /// The number of columns and of rows of heights. There is one fewer of each of cells.
    #[must_use]
    pub fn size(&self) -> [usize; 2] {
        self.heights.size()
    }

    /// The sides of a cell, along x and z.
    #[must_use]
    pub fn cell_size(&self) -> Vec2 {
        self.cell
    }

    /// One of the heights, if there is one at this place.
    #[must_use]
    pub fn height(&self, place: [usize; 2]) -> Option<f32> {
        self.heights.get(place)
    }

    /// One of the cells, if there is one at this place.
    #[must_use]
    pub fn cell(&self, place: [usize; 2]) -> Option<Terrain> {
        self.cells.get(place).map(|index| self.palette[usize::from(index)])
    }

    /// The height of the surface at an x and a z. `None` over a hole, or past the edge.
    #[must_use]
    pub fn height_at(&self, point: Vec2) -> Option<f32> {
        if !(point.cmpge(Vec2::ZERO) & point.cmple(self.far_corner())).all() {
            return None;
        }
        let (at, [columns, rows]) = (point / self.cell, self.cells.size());
        let (column, row) = ((at.x as usize).min(columns - 1), (at.y as usize).min(rows - 1));
        self.cell([column, row]).filter(|&cell| cell != Terrain::Hole)?;
        let (x, z) = (at.x - column as f32, at.y - row as f32);
        let height = |across: usize, along: usize| self.heights.row(row + along)[column + across];
        Some(if x + z <= 1.0 {
            height(0, 0) + (height(1, 0) - height(0, 0)) * x + (height(0, 1) - height(0, 0)) * z
        } else {
            height(1, 1)
                + (height(0, 1) - height(1, 1)) * (1.0 - x)
                + (height(1, 0) - height(1, 1)) * (1.0 - z)
        })
    }

    /// The smallest box around its heights, those of holes included.
    #[must_use]
    pub fn bounds(&self) -> Aabb {
        let (far, Span(low, high)) = (self.far_corner(), self.pyramid.span());
        Aabb::new(vec3(0.0, low, 0.0), vec3(far.x, high, far.y))
    }

    /// Whether there is surely ground at each x and z of `bounds`.
    pub(crate) fn covers(&self, Aabb { min, max }: Aabb) -> bool {
        (min.xz().cmpge(Vec2::ZERO) & max.xz().cmple(self.far_corner())).all()
            && !self.palette.contains(&Terrain::Hole)
    }

    fn far_corner(&self) -> Vec2 {
        Vec2::from(self.cells.size().map(|count| count as f32)) * self.cell
    }
}

impl fmt::Debug for Heightfield {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut fields = formatter.debug_struct("Heightfield");
        fields.field("size", &self.size()).field("bounds", &self.bounds()).finish_non_exhaustive()
    }
}

fn validate(heights: &[f32]) -> Result<(), HeightfieldError> {
    match heights.iter().position(|height| !(-MAX_COORDINATE..=MAX_COORDINATE).contains(height)) {
        None => Ok(()),
        Some(index) if heights[index].is_finite() => Err(HeightfieldError::OutOfRange { index }),
        Some(index) => Err(HeightfieldError::NotFinite { index }),
    }
}
