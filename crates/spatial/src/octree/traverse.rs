//! The two depth-first walks of the tree: nearest first, and in any order.
//!
//! Most of a walk's time goes on mispredicted branches, so both push a node's children with SIMD.

use std::hint::select_unpredictable;
use std::ops::ControlFlow;

use octostep_shapes::internal::kernels::{self, LANES, RankedLane, Simd, dispatch};

use super::leaves::LeafPacket;
use super::node::Child;
use super::{Octree, OctreeOptions};
use crate::query::{Culler, rounded_up};

/// At each depth, at most a node's children wait.
const STACK: usize = LANES * OctreeOptions::DEPTH_LIMIT as usize;

/// How many leaves a walk in any order collects before it opens them. More would delay an early exit.
const LEAF_BATCH: usize = 16;

impl Octree {
    /// Gives `visit` each triangle that `culler` passes, as a packet and a lane. It returns the new
    /// limit, and a negative one ends the traversal.
    #[inline(always)]
    pub(super) fn traverse<C: Culler>(
        &self,
        culler: &C,
        limit: f64,
        visit: impl FnMut(LeafPacket, usize, f64) -> f64,
    ) {
        dispatch!(kernels::simd_level(self.simd), simd => {
            let walk = Walk { tree: self, simd, culler, limit, visit };
            if C::IS_ORDERED { walk.nearest_first() } else { walk.in_any_order() }
        });
    }
}

struct Walk<'a, S, C, V> {
    tree: &'a Octree,
    simd: S,
    culler: &'a C,
    limit: f64,
    visit: V,
}

impl<S: Simd, C: Culler, V: FnMut(LeafPacket, usize, f64) -> f64> Walk<'_, S, C, V> {
    /// Goes into the nearest child, and stacks the others by distance, so that a hit can rule them out.
    #[inline(always)]
    fn nearest_first(mut self) {
        let (simd, nodes) = (self.simd, &*self.tree.nodes);
        // A child that waits is a lane of its parent.
        let (mut lanes, mut parents) = ([RankedLane::default(); STACK], [0_u32; STACK]);
        let (mut child, mut waiting) = (Child::ROOT, 0);
        let mut limit = rounded_up(self.limit);
        loop {
            match child {
                Child::Branch(index) => {
                    let node = &nodes[index];
                    let passed = self.culler.stored_boxes(simd, &node.boxes, limit);
                    let mut rest = passed.lanes;
                    if let Some(first) = rest.next() {
                        child = node.child(first);
                        if !rest.is_empty() {
                            // The nearest is found apart from the sort, so as not to wait for it.
                            child = node.child(passed.nearest(simd));
                            lanes[waiting..][..LANES].copy_from_slice(&passed.farthest_first(simd));
                            parents[waiting..][..LANES].fill(index as u32);
                            waiting += rest.len();
                        }
                        continue;
                    }
                }
                Child::Leaf(first) => {
                    if self.visit_leaf(first).is_break() {
                        return;
                    }
                    limit = rounded_up(self.limit);
                }
            }
            let is_in_reach = |lane: &RankedLane| lane.distance() <= limit;
            let Some(top) = lanes[..waiting].iter().rposition(is_in_reach) else { return };
            waiting = top;
            child = nodes[parents[top] as usize].child(lanes[top].lane());
        }
    }

    /// Keeps branches and leaves on two lists, so that it never asks which a child is.
    #[inline(always)]
    fn in_any_order(mut self) {
        let (simd, nodes) = (self.simd, &*self.tree.nodes);
        let (mut branches, mut leaves) = ([0_u32; STACK], [0_u32; LEAF_BATCH + LANES]);
        // The top of the stack is also kept here, which spares a wait for the store that pushed it.
        let (mut top, mut waiting) = (Child::ROOT.to_link(), 1_usize);
        while waiting > 0 {
            let (limit, mut found) = (rounded_up(self.limit), 0);
            while (waiting > 0) & (found < LEAF_BATCH) {
                let node = &nodes[top as usize];
                waiting -= 1;
                let passed = self.culler.stored_boxes(simd, &node.boxes, limit).lanes;
                let passed_leaves = passed & node.leaves(simd);
                let passed_branches = passed.without(node.leaves(simd));
                let below = branches[waiting.wrapping_sub(1) % STACK];
                let pushed_last = node.links[passed_branches.highest()];
                top = select_unpredictable(passed_branches.is_empty(), below, pushed_last);
                waiting += passed_branches.compress(simd, &node.links, &mut branches[waiting..]);
                found += passed_leaves.compress(simd, &node.links, &mut leaves[found..]);
            }
            for &link in &leaves[..found] {
                if self.visit_leaf(Child::index_in(link)).is_break() {
                    return;
                }
            }
        }
    }

    #[inline(always)]
    fn visit_leaf(&mut self, first_packet: usize) -> ControlFlow<()> {
        let mut index = first_packet;
        loop {
            let packet = self.tree.leaves.packet(index);
            let triangles = packet.load(self.simd);
            let mut passed =
                self.culler.triangles(&triangles, packet.lanes(), rounded_up(self.limit));
            while let Some(lane) = C::pop(self.simd, &mut passed, rounded_up(self.limit)) {
                self.limit = (self.visit)(packet, lane, self.limit);
                if self.limit < 0.0 {
                    return ControlFlow::Break(());
                }
            }
            if !packet.is_leaf_continued() {
                return ControlFlow::Continue(());
            }
            index += 1;
        }
    }
}
