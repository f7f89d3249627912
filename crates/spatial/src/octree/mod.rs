//! The octree of triangles.

mod build;
mod error;
mod inspect;
mod item;
mod leaves;
mod node;
mod options;
mod part;
mod queries;
mod search;
mod split;
mod traverse;
mod weld;

use std::fmt;

pub use error::BuildError;
pub use inspect::{Cell, OctreeStats};
pub use options::OctreeOptions;

use crate::glam::Vec3;
use crate::tolerance::RANGE;
use crate::{Aabb, SimdTier, Triangle};
use leaves::Leaves;
use node::Node;

/// Up to this many, the vertices can be numbered in 32 bits and the packets in a link's 31.
const MAX_TRIANGLES: usize = 1 << 30;

/// A surface's kind, such as ice or a grate. The numbers mean what the game wants them to.
pub type Tag = u16;

/// The triangle that an [`Octree`] query hit.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub struct Face {
    /// Its place in the list that the tree was built from.
    pub index: u32,
    /// Its tag.
    pub tag: Tag,
}

/// An immutable index of two-sided triangles. It holds its own copy of them.
#[derive(Clone)]
pub struct Octree {
    /// The root is first.
    nodes: Box<[Node]>,
    leaves: Leaves,
    bounds: Aabb,
    len: usize,
    simd: SimdTier,
}

impl Octree {
    /// Indexes `triangles`, all with tag 0. Degenerate ones still collide, as lines or points.
    ///
    /// # Errors
    /// If a corner isn't finite, or is beyond [`MAX_COORDINATE`](crate::MAX_COORDINATE).
    pub fn new(triangles: &[Triangle]) -> Result<Self, BuildError> {
        Self::with_options(triangles, &[], &OctreeOptions::default())
    }

    /// Indexes a mesh whose triangles share `vertices`.
    ///
    /// # Errors
    /// As [`Self::new`], or if an index is out of range.
    pub fn from_indexed(vertices: &[Vec3], indices: &[[u32; 3]]) -> Result<Self, BuildError> {
        let triangles = indices.iter().enumerate().map(|(triangle, &[a, b, c])| {
            let corner = |index: u32| {
                let error = BuildError::BadIndex { triangle, index, vertices: vertices.len() };
                vertices.get(index as usize).copied().ok_or(error)
            };
            Ok(Triangle::new(corner(a)?, corner(b)?, corner(c)?))
        });
        Self::new(&triangles.collect::<Result<Vec<_>, _>>()?)
    }

    /// Indexes `triangles` with a tag for each, or with no `tags` for all 0.
    ///
    /// # Errors
    /// As [`Self::new`], or if the number of tags or an option is wrong.
    pub fn with_options(
        triangles: &[Triangle],
        tags: &[Tag],
        options: &OctreeOptions,
    ) -> Result<Self, BuildError> {
        options.validate()?;
        validate(triangles, tags)?;
        Ok(Self::of_valid(triangles, tags, options))
    }

    /// Checks the corners as a build does. Ask it of each mesh before merging them, and an error can name the mesh.
    ///
    /// # Errors
    /// As [`Self::new`].
    pub fn check_range(triangles: &[Triangle]) -> Result<(), BuildError> {
        let is_in_range =
            |triangle: &Triangle| triangle.corners().iter().all(|&at| RANGE.contains_point(at));
        match triangles.iter().position(|triangle| !is_in_range(triangle)) {
            None => Ok(()),
            Some(triangle) if triangles[triangle].corners().iter().all(|at| at.is_finite()) => {
                Err(BuildError::OutOfRange { triangle })
            }
            Some(triangle) => Err(BuildError::NotFinite { triangle }),
        }
    }

    pub(crate) fn of_valid(triangles: &[Triangle], tags: &[Tag], options: &OctreeOptions) -> Self {
        build::build(triangles, tags, options)
    }

    /// The number of triangles.
    #[must_use]
    pub fn len(&self) -> usize {
        self.len
    }

    /// Whether there are no triangles.
    #[must_use]
    pub fn is_empty(&self) -> bool {
        self.len == 0
    }

    /// The smallest box around the triangles; [`Aabb::EMPTY`] if there are none.
    #[must_use]
    pub fn bounds(&self) -> Aabb {
        self.bounds
    }

    /// Every triangle, in no set order.
    pub fn triangles(&self) -> impl Iterator<Item = (Face, Triangle)> {
        self.leaves.packets().flat_map(|packet| {
            packet.lanes().map(move |lane| (packet.face(lane), packet.triangle(lane)))
        })
    }
}

impl fmt::Debug for Octree {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut fields = formatter.debug_struct("Octree");
        fields.field("len", &self.len).field("bounds", &self.bounds).finish_non_exhaustive()
    }
}

fn validate_count(triangles: usize) -> Result<(), BuildError> {
    if triangles <= MAX_TRIANGLES {
        Ok(())
    } else {
        Err(BuildError::TooManyTriangles { triangles })
    }
}

fn validate(triangles: &[Triangle], tags: &[Tag]) -> Result<(), BuildError> {
    validate_count(triangles.len())?;
    if !tags.is_empty() && tags.len() != triangles.len() {
        return Err(BuildError::TagCount { tags: tags.len(), triangles: triangles.len() });
    }
    Octree::check_range(triangles)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn more_triangles_than_can_be_numbered_are_refused() {
        let triangles = MAX_TRIANGLES + 1;
        assert_eq!(validate_count(MAX_TRIANGLES), Ok(()));
        assert_eq!(validate_count(triangles), Err(BuildError::TooManyTriangles { triangles }));
    }
}
