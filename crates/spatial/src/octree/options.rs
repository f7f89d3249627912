use crate::{BuildError, SimdTier};

/// How to build an [`Octree`](crate::Octree). Options change speed and size, never results.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct OctreeOptions {
    /// The greatest depth of a cell; 16 by default. Too few leave large, slow leaves.
    pub max_depth: u8,
    /// A cell with more triangles than this is split; 8 by default. Triangles are stored in eights,
    /// so a smaller size wastes memory. A larger one builds faster but queries slower.
    pub leaf_size: u32,
    /// The instruction set that queries use; the fastest by default.
    pub simd: SimdTier,
}

impl OctreeOptions {
    /// The most that [`Self::max_depth`] can be.
    pub const DEPTH_LIMIT: u8 = 16;

    /// These options, with another depth limit.
    #[must_use]
    pub const fn with_max_depth(self, max_depth: u8) -> Self {
        Self { max_depth, ..self }
    }

    /// These options, with another leaf size.
    #[must_use]
    pub const fn with_leaf_size(self, leaf_size: u32) -> Self {
        Self { leaf_size, ..self }
    }

    /// These options, with another instruction set.
    #[must_use]
    pub const fn with_simd(self, simd: SimdTier) -> Self {
        Self { simd, ..self }
    }

    pub(super) fn validate(&self) -> Result<(), BuildError> {
        if !(1..=Self::DEPTH_LIMIT).contains(&self.max_depth) {
            return Err(BuildError::BadDepth { depth: self.max_depth });
        }
        if self.leaf_size == 0 { Err(BuildError::BadLeafSize) } else { Ok(()) }
    }
}

impl Default for OctreeOptions {
    fn default() -> Self {
        Self { max_depth: Self::DEPTH_LIMIT, leaf_size: 8, simd: SimdTier::detect() }
    }
}
