use octostep_shapes::internal::kernels::{Boxes, LANES, Lanes, Simd};

use super::leaves::EMPTY_LEAF;
use crate::Aabb;
use crate::glam::Vec3;

/// Up to eight children, each with the tight box around its triangles.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct Node {
    pub boxes: Boxes,
    pub links: [u32; LANES],
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Child {
    /// The index of its node.
    Branch(usize),
    /// The index of its first packet.
    Leaf(usize),
}

/// The bit of a link that marks a leaf. The other bits are the index.
const LEAF_BIT: u32 = 1 << 31;

impl Child {
    pub const ROOT: Self = Self::Branch(0);

    #[inline(always)]
    pub fn from_link(link: u32) -> Self {
        if link & LEAF_BIT == 0 {
            Self::Branch(link as usize)
        } else {
            Self::Leaf(Self::index_in(link))
        }
    }

    /// The index of the node or packet that `link` leads to.
    #[inline(always)]
    pub fn index_in(link: u32) -> usize {
        (link & !LEAF_BIT) as usize
    }

    #[inline(always)]
    pub fn to_link(self) -> u32 {
        match self {
            Self::Branch(node) => node as u32,
            Self::Leaf(packet) => packet as u32 | LEAF_BIT,
        }
    }
}

impl Node {
    /// A vacant lane is an empty leaf, far from any query, so that searches need no mask.
    pub fn vacant() -> Self {
        const FAR: Vec3 = Vec3::new(1e18, -3e17, 7e17);
        let mut node = Self { boxes: Boxes::EMPTY, links: [0; LANES] };
        (0..LANES).for_each(|lane| node.set(lane, Child::Leaf(EMPTY_LEAF), Aabb::new(FAR, FAR)));
        node
    }

    #[inline(always)]
    pub fn child(&self, lane: usize) -> Child {
        Child::from_link(self.links[lane])
    }

    /// The lanes whose child is a leaf.
    #[inline(always)]
    pub fn leaves<S: Simd>(&self, simd: S) -> Lanes {
        Lanes::with_top_bit(simd, &self.links)
    }

    pub fn set(&mut self, lane: usize, child: Child, bounds: Aabb) {
        self.links[lane] = child.to_link();
        self.boxes.set(lane, bounds);
    }

    pub fn occupied(&self) -> impl Iterator<Item = usize> {
        (0..LANES).filter(|&lane| self.child(lane) != Child::Leaf(EMPTY_LEAF))
    }
}
