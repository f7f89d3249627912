use octostep_shapes::internal::precise::DHit;

use super::{Face, Octree};
use crate::query::{Culler, Query, Source, Triangles, Visit};
use crate::{Aabb, Triangle};

impl Octree {
    /// Gives `visit` each triangle whose bounding box overlaps `bounds`, in no set order.
    #[inline]
    pub fn for_each_near(&self, bounds: Aabb, mut visit: impl FnMut(Face, Triangle)) {
        self.traverse(&bounds, 0.0, |packet, lane, limit| {
            visit(packet.face(lane), packet.triangle(lane));
            limit
        });
    }

    /// [`Source::search`], for a caller that has the query's `culler` already.
    #[inline(always)]
    pub(crate) fn search_with(
        &self,
        query: &impl Query,
        culler: &impl Culler,
        limit: f64,
        mut visit: impl FnMut(&DHit, Face) -> f64,
    ) {
        self.traverse(
            culler,
            limit,
            #[inline(always)]
            |packet, lane, limit| match query.hit_triangle(&packet.triangle(lane), limit) {
                Some(hit) => visit(&hit, packet.face(lane)),
                None => limit,
            },
        );
    }
}

impl Triangles for Octree {
    #[inline(never)]
    fn for_each_passed(&self, culler: &impl Culler, limit: f64, visit: &mut Visit) {
        self.traverse(
            culler,
            limit,
            #[inline(always)]
            |packet, lane, limit| visit(packet.face(lane), packet.triangle(lane), limit),
        );
    }
}

impl Source for Octree {
    type Target = Face;

    #[inline(always)]
    fn search(&self, query: &impl Query, limit: f64, visit: impl FnMut(&DHit, Face) -> f64) {
        self.search_with(query, &query.culler(), limit, visit);
    }
}
