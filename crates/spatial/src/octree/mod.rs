//! The octree of triangles.

mod build;
mod error;
mod inspect;
mod node;
mod options;
#[cfg(feature = "rayon")]
mod parallel;
mod queries;
mod search;
mod split;

use std::fmt;

use octostep_shapes::internal::kernels::Packet;

pub use error::BuildError;
pub use inspect::{Cell, OctreeStats};
pub use options::OctreeOptions;

use crate::glam::Vec3;
use crate::tolerance::RANGE;
use crate::{Aabb, SimdTier, Triangle};
use node::Node;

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
    packets: Box<[Packet]>,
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

    pub(crate) fn of_valid(triangles: &[Triangle], tags: &[Tag], options: &OctreeOptions) -> Self {
        let (tree, bounds) = build::build(triangles, tags, options);
        let nodes = tree.nodes.into();
        let packets = tree.packets.into();
        Self { nodes, packets, bounds, len: triangles.len(), simd: options.simd }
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
        let packets = self.packets.iter();
        packets
            .flat_map(|packet| packet.lanes.map(|lane| (Face::of(packet, lane), packet.get(lane))))
    }
}

impl Face {
    #[inline(always)]
    pub(crate) fn of(packet: &Packet, lane: usize) -> Self {
        Self { index: packet.indices[lane], tag: packet.tags[lane] }
    }
}

impl fmt::Debug for Octree {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut fields = formatter.debug_struct("Octree");
        fields.field("len", &self.len).field("bounds", &self.bounds).finish_non_exhaustive()
    }
}

fn validate(triangles: &[Triangle], tags: &[Tag]) -> Result<(), BuildError> {
    if triangles.len() >= u32::MAX as usize {
        return Err(BuildError::TooManyTriangles { triangles: triangles.len() });
    }
    if !tags.is_empty() && tags.len() != triangles.len() {
        return Err(BuildError::TagCount { tags: tags.len(), triangles: triangles.len() });
    }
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
