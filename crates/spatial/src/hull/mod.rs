//! Convex hulls: [`build`] makes one, [`solid`] answers queries on it, and [`compound`] joins many.

mod build;
mod compound;
mod solid;

use std::fmt;
use std::sync::Arc;

pub use compound::Compound;
pub use solid::Solid;

use crate::glam::{DVec3, Vec3};
use crate::tolerance::RANGE;
use crate::{Aabb, MAX_COORDINATE, Octree, OctreeOptions, Tag, Triangle};

/// Why points make no [`ConvexHull`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum HullError {
    /// A point is NaN or infinite.
    #[error("point {point} of the hull isn't finite")]
    NotFinite {
        /// The index of the first such point.
        point: usize,
    },
    /// A point is beyond [`MAX_COORDINATE`].
    #[error(
        "point {point} of the hull is over {MAX_COORDINATE} m from the origin: recentre or rescale it"
    )]
    OutOfRange {
        /// The index of the first such point.
        point: usize,
    },
    /// There are fewer than four points, or they are all at one place, on one line or in one plane.
    #[error("a hull needs four points that aren't in one plane: use a mesh for something flat")]
    Flat,
}

/// The smallest convex solid around some points. Clones share their memory.
///
/// ```
/// use octostep_spatial::{Collider, ConvexHull, glam::vec3};
///
/// const GRASS: u16 = 3;
/// let base = [vec3(-1.0, 0.0, -1.0), vec3(1.0, 0.0, -1.0), vec3(0.0, 0.0, 1.0)];
/// let mound = ConvexHull::new(&[base[0], base[1], base[2], vec3(0.0, 0.3, 0.0)])?;
/// let mound = mound.with_tags(|face| if face.normal().is_some_and(|n| n.y > 0.0) { GRASS } else { 0 });
/// assert_eq!(mound.triangles().count(), 4);
/// let collider = Collider::compound([mound]);
/// # Ok::<(), octostep_spatial::HullError>(())
/// ```
#[derive(Clone)]
pub struct ConvexHull(Arc<Polyhedron>);

struct Polyhedron {
    faces: Box<[HullFace]>,
    /// The same faces, with their tags.
    surface: Octree,
    /// A point well inside.
    center: DVec3,
}

#[derive(Clone, Copy)]
struct HullFace {
    /// Its front looks outward.
    triangle: Triangle,
    /// The face across the edge that starts at each corner.
    neighbors: [u32; 3],
}

impl ConvexHull {
    /// The hull of `points`, in O(n log n) time. Their order doesn't matter, nor do repeats.
    ///
    /// # Errors
    /// If a point isn't finite or is out of range, or they enclose no space.
    pub fn new(points: &[Vec3]) -> Result<Self, HullError> {
        match points.iter().position(|&point| !RANGE.contains_point(point)) {
            Some(point) if points[point].is_finite() => Err(HullError::OutOfRange { point }),
            Some(point) => Err(HullError::NotFinite { point }),
            None => Self::of_finite(points).ok_or(HullError::Flat),
        }
    }

    pub(crate) fn of_finite(points: &[Vec3]) -> Option<Self> {
        let (faces, center) = build::build(points)?;
        Some(Self::of_faces(faces, center, &[]))
    }

    fn of_faces(faces: Box<[HullFace]>, center: DVec3, tags: &[Tag]) -> Self {
        let triangles = Vec::from_iter(faces.iter().map(|face| face.triangle));
        let surface = Octree::of_valid(&triangles, tags, &OctreeOptions::default());
        Self(Arc::new(Polyhedron { faces, surface, center }))
    }

    /// This hull with a tag for each triangle, as a brush has a texture for each side. Those with
    /// tag 0 take their collider's.
    #[must_use]
    pub fn with_tags(&self, tag_of: impl FnMut(Triangle) -> Tag) -> Self {
        let tags = Vec::from_iter(self.triangles().map(tag_of));
        Self::of_faces(self.0.faces.clone(), self.0.center, &tags)
    }

    /// Its surface, with the fronts outward.
    pub fn triangles(&self) -> impl ExactSizeIterator<Item = Triangle> {
        self.0.faces.iter().map(|face| face.triangle)
    }

    /// The smallest box around it.
    #[must_use]
    pub fn bounds(&self) -> Aabb {
        self.0.surface.bounds()
    }

    pub(crate) fn surface(&self) -> &Octree {
        &self.0.surface
    }
}

impl fmt::Debug for ConvexHull {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut fields = formatter.debug_struct("ConvexHull");
        fields.field("triangles", &self.0.faces.len()).field("bounds", &self.bounds()).finish()
    }
}
