use std::ops::Range;

use octostep_shapes::internal::kernels::{Boxes, LANES};

use crate::Aabb;
use crate::glam::Vec3;

/// In place of a packet count, marks a child that is a node.
const BRANCH: u32 = u32::MAX;

/// Up to eight children, each with the tight box around its triangles. Four cache lines.
#[derive(Clone, Copy)]
#[repr(C, align(64))]
pub struct Node {
    pub boxes: Boxes,
    links: [(u32, u32); LANES],
}

pub enum Child {
    Branch(usize),
    /// The range of its packets.
    Leaf(Range<usize>),
}

impl Node {
    /// A vacant lane is an empty leaf, far from any query, so that searches need no mask.
    pub fn vacant() -> Self {
        const FAR: Vec3 = Vec3::new(1e18, -3e17, 7e17);
        let mut boxes = Boxes::EMPTY;
        (0..LANES).for_each(|lane| boxes.set(lane, Aabb::new(FAR, FAR)));
        Self { boxes, links: [(0, 0); LANES] }
    }

    #[inline(always)]
    pub fn child(&self, lane: usize) -> Child {
        match self.links[lane] {
            (node, BRANCH) => Child::Branch(node as usize),
            (first, count) => Child::Leaf(first as usize..first as usize + count as usize),
        }
    }

    pub fn set_child(&mut self, lane: usize, child: Child) {
        self.links[lane] = match child {
            Child::Branch(node) => (node as u32, BRANCH),
            Child::Leaf(packets) => (packets.start as u32, packets.len() as u32),
        };
    }

    pub fn occupied(&self) -> impl Iterator<Item = usize> {
        (0..LANES).filter(|&lane| self.links[lane].1 != 0)
    }
}
