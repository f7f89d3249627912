use octostep_shapes::internal::kernels::{self, Packet, Ranked, Simd, dispatch};
use octostep_shapes::internal::precise::DHit;

use super::node::Child;
use super::{Face, Octree, OctreeOptions};
use crate::query::{Culler, Query, Source, Triangles, Visit, rounded_up};
use crate::{Aabb, Triangle};

impl Octree {
    /// Gives `visit` each triangle whose bounding box overlaps `bounds`, in no set order.
    #[inline]
    pub fn for_each_near(&self, bounds: Aabb, mut visit: impl FnMut(Face, Triangle)) {
        self.traverse(&bounds, 0.0, |packet, lane, limit| {
            visit(Face::of(packet, lane), packet.get(lane));
            limit
        });
    }

    /// Gives `visit` each triangle that `culler` passes. It returns the new limit; a negative one ends the traversal.
    #[inline(always)]
    fn traverse<R: Culler>(
        &self,
        culler: &R,
        limit: f64,
        visit: impl FnMut(&Packet, usize, f64) -> f64,
    ) {
        dispatch!(kernels::simd_level(self.simd), simd => self.traverse_with(simd, culler, limit, visit));
    }

    #[inline(always)]
    fn traverse_with<S: Simd, R: Culler>(
        &self,
        simd: S,
        culler: &R,
        mut limit: f64,
        mut visit: impl FnMut(&Packet, usize, f64) -> f64,
    ) {
        let mut loose = rounded_up(limit);
        let mut node = &self.nodes[0];
        let mut children = culler.boxes(&node.boxes.load(simd), loose);
        let mut stack = [None::<(_, Ranked)>; OctreeOptions::DEPTH_LIMIT as usize];
        let mut depth = 0;
        loop {
            match R::pop(simd, &mut children, loose).map(|lane| node.child(lane)) {
                Some(Child::Branch(index)) => {
                    if !children.lanes.is_empty() {
                        stack[depth] = Some((node, children));
                        depth += 1;
                    }
                    node = &self.nodes[index];
                    children = culler.boxes(&node.boxes.load(simd), loose);
                }
                Some(Child::Leaf(packets)) => {
                    for packet in &self.packets[packets] {
                        let mut lanes = culler.triangles(&packet.load(simd), packet.lanes, loose);
                        while let Some(lane) = R::pop(simd, &mut lanes, loose) {
                            limit = visit(packet, lane, limit);
                            if limit < 0.0 {
                                return;
                            }
                            loose = rounded_up(limit);
                        }
                    }
                }
                None => {
                    depth = depth.wrapping_sub(1);
                    let Some(&Some(parent)) = stack.get(depth) else { return };
                    (node, children) = parent;
                }
            }
        }
    }
}

impl Triangles for Octree {
    #[inline(never)]
    fn for_each_passed(&self, culler: &impl Culler, limit: f64, visit: &mut Visit) {
        self.traverse(
            culler,
            limit,
            #[inline(always)]
            |packet, lane, limit| visit(Face::of(packet, lane), packet.get(lane), limit),
        );
    }
}

impl Source for Octree {
    type Target = Face;

    #[inline]
    fn search(&self, query: &impl Query, limit: f64, mut visit: impl FnMut(&DHit, Face) -> f64) {
        self.traverse(
            &query.culler(),
            limit,
            #[inline(always)]
            |packet, lane, limit| match query.hit_triangle(&packet.get(lane), limit) {
                Some(hit) => visit(&hit, Face::of(packet, lane)),
                None => limit,
            },
        );
    }
}
