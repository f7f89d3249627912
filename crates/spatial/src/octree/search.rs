use octostep_shapes::internal::kernels::{self, Packet, Ranked, Simd, dispatch};
use octostep_shapes::internal::precise::Impact;

use super::node::Child;
use super::{Face, Octree, OctreeOptions};
use crate::query::{Query, Reach, Source, loosened};
use crate::{Aabb, Triangle};

impl Octree {
    /// Gives `visit` each triangle whose bounding box overlaps `bounds`, in no set order.
    #[inline]
    pub fn for_each_near(&self, bounds: Aabb, mut visit: impl FnMut(Face, Triangle)) {
        self.walk(&bounds, 0.0, |packet, lane, limit| {
            visit(Face::of(packet, lane), packet.get(lane));
            limit
        });
    }

    /// Gives `visit` each triangle in reach. It returns the new limit; a negative one ends the walk.
    #[inline(always)]
    fn walk<R: Reach>(&self, reach: &R, limit: f64, visit: impl FnMut(&Packet, usize, f64) -> f64) {
        dispatch!(kernels::level(self.simd), simd => self.walk_with(simd, reach, limit, visit));
    }

    #[inline(always)]
    fn walk_with<S: Simd, R: Reach>(
        &self,
        simd: S,
        reach: &R,
        mut limit: f64,
        mut visit: impl FnMut(&Packet, usize, f64) -> f64,
    ) {
        let mut loose = loosened(limit);
        let mut node = &self.nodes[0];
        let mut children = reach.boxes(&node.boxes.load(simd), loose);
        let mut unfinished = [None::<(_, Ranked)>; OctreeOptions::DEPTH_LIMIT as usize];
        let mut depth = 0;
        loop {
            match R::pop(simd, &mut children, loose).map(|lane| node.child(lane)) {
                Some(Child::Branch(index)) => {
                    if !children.lanes.is_empty() {
                        unfinished[depth] = Some((node, children));
                        depth += 1;
                    }
                    node = &self.nodes[index];
                    children = reach.boxes(&node.boxes.load(simd), loose);
                }
                Some(Child::Leaf(packets)) => {
                    for packet in &self.packets[packets] {
                        let mut lanes = reach.triangles(&packet.load(simd), packet.lanes, loose);
                        while let Some(lane) = R::pop(simd, &mut lanes, loose) {
                            limit = visit(packet, lane, limit);
                            if limit < 0.0 {
                                return;
                            }
                            loose = loosened(limit);
                        }
                    }
                }
                None => {
                    depth = depth.wrapping_sub(1);
                    let Some(&Some(parent)) = unfinished.get(depth) else { return };
                    (node, children) = parent;
                }
            }
        }
    }
}

impl Source for Octree {
    type Target = Face;

    #[inline]
    fn search(&self, query: &impl Query, limit: f64, mut visit: impl FnMut(&Impact, Face) -> f64) {
        self.walk(
            &query.reach(),
            limit,
            #[inline(always)]
            |packet, lane, limit| match query.hit_triangle(&packet.get(lane), limit) {
                Some(impact) => visit(&impact, Face::of(packet, lane)),
                None => limit,
            },
        );
    }
}
