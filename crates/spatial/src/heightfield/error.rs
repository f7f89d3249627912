use crate::MAX_COORDINATE;

/// Why a [`Heightfield`](crate::Heightfield) couldn't be made or edited. A refused edit changes nothing.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum HeightfieldError {
    /// The values don't fill whole rows.
    #[error("{values} values don't make whole rows of {columns}")]
    Ragged {
        /// How many values there are.
        values: usize,
        /// How many make a row.
        columns: usize,
    },
    /// There are fewer than two rows or two columns, and so no cell.
    #[error("a heightfield needs at least two rows and two columns of heights")]
    TooSmall,
    /// There are over 2³¹ heights, so the triangles can't be numbered in a `u32`.
    #[error("a heightfield can have at most 2^31 heights: cut it into tiles")]
    TooLarge,
    /// A height is NaN or infinite.
    #[error("height {index} isn't finite: for a hole, use `set_cells`")]
    NotFinite {
        /// The index of the first such height.
        index: usize,
    },
    /// A height is beyond [`MAX_COORDINATE`].
    #[error("height {index} is over {MAX_COORDINATE} m from the origin")]
    OutOfRange {
        /// The index of the first such height.
        index: usize,
    },
    /// A side of the cell isn't positive, or puts the far edge beyond [`MAX_COORDINATE`].
    #[error("a cell's sides must be over zero, and the whole field within {MAX_COORDINATE} m")]
    InvalidCell,
    /// A patch reaches past an edge.
    #[error("the patch reaches past the edge of the heightfield")]
    PatchOutside,
    /// The cells would have more than 256 different values, a hole counting as one.
    #[error("a heightfield's cells can have at most 256 different tags, a hole counting as one")]
    TooManyTags,
}
