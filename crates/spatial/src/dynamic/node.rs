use octostep_shapes::internal::kernels::{Boxes, LANES, Lanes};

use super::push_sparingly;
use crate::Aabb;
use crate::glam::{BVec3, Vec3};

/// A cube of space. It only guides where boxes go: no result depends on it.
#[derive(Clone, Copy, Debug)]
pub struct Cube {
    pub center: Vec3,
    pub half_side: f32,
}

impl Cube {
    /// Whether the box's centre is inside and it is no wider than the cube.
    #[inline]
    pub fn can_hold(&self, bounds: &Aabb) -> bool {
        let offset = (bounds.center() - self.center).abs();
        offset.max(bounds.size() * 0.5).max_element() <= self.half_side
    }

    #[inline]
    pub fn octant_of(&self, point: Vec3) -> usize {
        point.cmpge(self.center).bitmask() as usize
    }

    pub fn octant(&self, octant: usize) -> Self {
        let half_side = self.half_side * 0.5;
        Self { center: self.center + outward(octant) * half_side, half_side }
    }

    /// The cube of twice the size that has this one as an octant and reaches toward `point`.
    pub fn doubled_toward(&self, point: Vec3) -> Self {
        let center = self.center + outward(self.octant_of(point)) * self.half_side;
        Self { center, half_side: self.half_side * 2.0 }
    }
}

fn outward(octant: usize) -> Vec3 {
    let is_high = BVec3::new(octant & 1 != 0, octant & 2 != 0, octant & 4 != 0);
    Vec3::select(is_high, Vec3::ONE, Vec3::NEG_ONE)
}

/// Eight of a node's own boxes.
#[derive(Clone, Copy, Debug)]
pub struct Block {
    pub boxes: Boxes,
    pub slots: [u32; LANES],
}

#[derive(Clone, Debug)]
#[repr(C)]
pub struct Node {
    /// Around all that is in and below each child. They only grow while the child lives, but no
    /// further than its cube and half the widest of those boxes.
    pub child_boxes: Boxes,
    pub children: [u32; LANES],
    pub blocks: Vec<Block>,
    /// Its own boxes.
    pub len: u32,
    pub occupied: Lanes,
    /// The parent, and which of its octants this is.
    pub parent: Option<(u32, u8)>,
    pub cube: Cube,
}

impl Node {
    pub fn new(cube: Cube, parent: Option<(u32, u8)>) -> Self {
        Self {
            child_boxes: Boxes::EMPTY,
            children: [0; LANES],
            blocks: Vec::new(),
            len: 0,
            occupied: Lanes::default(),
            parent,
            cube,
        }
    }

    #[inline]
    pub fn get(&self, position: u32) -> (u32, Aabb) {
        let block = &self.blocks[position as usize / LANES];
        let lane = position as usize % LANES;
        (block.slots[lane], block.boxes.get(lane))
    }

    #[inline]
    pub fn set(&mut self, position: u32, slot: u32, bounds: Aabb) {
        let block = &mut self.blocks[position as usize / LANES];
        let lane = position as usize % LANES;
        block.slots[lane] = slot;
        block.boxes.set(lane, bounds);
    }

    /// Adds a box and returns its position.
    pub fn push(&mut self, slot: u32, bounds: Aabb) -> u32 {
        if self.len as usize == self.blocks.len() * LANES {
            push_sparingly(&mut self.blocks, Block { boxes: Boxes::EMPTY, slots: [0; LANES] });
        }
        self.set(self.len, slot, bounds);
        self.len += 1;
        self.len - 1
    }

    /// The blocks in use, each with the lanes that hold a box.
    #[inline(always)]
    pub fn filled_blocks(&self) -> impl Iterator<Item = (&Block, Lanes)> {
        let left = (1..=self.len as usize).rev().step_by(LANES);
        self.blocks.iter().zip(left.map(|left| Lanes::first(left.min(LANES))))
    }
}
