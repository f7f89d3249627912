use octostep_shapes::internal::precise::{DRay, QueryShape, Sweep};

use super::{Face, Octree};
use crate::query::{Overlap, Proximity, Source};
use crate::{Capsule, Cast, Hit, Probe, Ray};

/// Queries. Where several triangles are met at once, as at an edge, the deepest wins, then the one
/// that faces the query most squarely, then the lowest index.
impl Octree {
    /// The first triangle that `ray` meets. None slips between triangles that share an edge.
    #[must_use]
    pub fn cast_ray(&self, ray: Ray) -> Option<Hit<Face>> {
        self.first(DRay::try_new(&ray))
    }

    /// Whether `ray` meets anything. Quicker than [`Self::cast_ray`], for lines of sight.
    #[must_use]
    pub fn blocks_ray(&self, ray: Ray) -> bool {
        self.any(DRay::try_new(&ray))
    }

    /// Replaces `hits` with every triangle that `ray` meets, nearest first, then by index.
    pub fn cast_ray_all(&self, ray: Ray, hits: &mut Vec<Hit<Face>>) {
        self.all(DRay::try_new(&ray), hits);
    }

    /// The first triangle that a moving capsule, sphere or box touches.
    #[must_use]
    pub fn cast(&self, cast: Cast) -> Option<Hit<Face>> {
        self.first(Sweep::try_new(&cast))
    }

    /// Whether a capsule, sphere or box touches any triangle.
    #[must_use]
    pub fn overlaps(&self, probe: impl Into<Probe>) -> bool {
        self.any(QueryShape::try_new(&probe.into()).map(Overlap))
    }

    /// Replaces `hits` with every triangle that `probe` touches, deepest first, then by index.
    pub fn contacts(&self, probe: impl Into<Probe>, hits: &mut Vec<Hit<Face>>) {
        self.all(QueryShape::try_new(&probe.into()).map(Overlap), hits);
    }

    /// The deepest of [`Self::contacts`].
    #[must_use]
    pub fn deepest_contact(&self, probe: impl Into<Probe>) -> Option<Hit<Face>> {
        self.first(QueryShape::try_new(&probe.into()).map(Overlap))
    }

    /// The nearest point to a point, sphere or capsule, if there is one `within` that distance.
    #[must_use]
    pub fn closest_point(&self, from: impl Into<Capsule>, within: f32) -> Option<Hit<Face>> {
        self.first(Proximity::try_new(from.into(), within))
    }
}
