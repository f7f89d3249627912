use crate::{MAX_COORDINATE, OctreeOptions};

/// Why an [`Octree`](crate::Octree) couldn't be built.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum BuildError {
    /// A corner is NaN or infinite.
    #[error("triangle {triangle} has a corner that isn't finite")]
    NotFinite {
        /// The index of the first such triangle.
        triangle: usize,
    },
    /// A corner is beyond [`MAX_COORDINATE`].
    #[error(
        "triangle {triangle} is over {MAX_COORDINATE} m from the origin: recentre or rescale the level"
    )]
    OutOfRange {
        /// The index of the first such triangle.
        triangle: usize,
    },
    /// A triangle names a vertex that isn't there.
    #[error("triangle {triangle} uses vertex {index}, but there are only {vertices}")]
    BadIndex {
        /// The index of the first such triangle.
        triangle: usize,
        /// The vertex that it names.
        index: u32,
        /// How many there are.
        vertices: usize,
    },
    /// There are tags, but not one for each triangle.
    #[error("there are {tags} tags for {triangles} triangles")]
    TagCount {
        /// How many tags there are.
        tags: usize,
        /// How many there should be.
        triangles: usize,
    },
    /// There are more than 2³⁰ triangles.
    #[error("{triangles} triangles are more than one octree can number")]
    TooManyTriangles {
        /// How many there are.
        triangles: usize,
    },
    /// [`OctreeOptions::max_depth`] is out of range.
    #[error("the depth limit is {depth}, but must be from 1 to {}", OctreeOptions::DEPTH_LIMIT)]
    BadDepth {
        /// Its value.
        depth: u8,
    },
    /// [`OctreeOptions::leaf_size`] is zero.
    #[error("the leaf size must be at least 1")]
    BadLeafSize,
}
