//! The structure of the loose octree. Each box is in one cell: the deepest that holds its centre
//! and is at least as wide as it, unless that cell is full.

use super::node::{Cube, Node};
use crate::Aabb;
use crate::glam::Vec3;

/// A leaf with more boxes than this splits.
const SPLIT_ABOVE: u32 = 32;
/// Leaves with no more boxes than this between them merge. The gap to [`SPLIT_ABOVE`] stops churn.
const MERGE_AT: u32 = 12;
/// Metres. A cell this small doesn't split, so that boxes at one point can't deepen the tree.
const SMALLEST_HALF_SIDE: f32 = 1.0 / 16.0;
/// A cell with this many boxes sends any more to its octants, however wide they are. That sorts a
/// heap of like boxes by their centres, so a search for some of them needn't read them all.
const SPILL_AT: u32 = 48;
/// Metres. A cell this small keeps all that it is given.
const SMALLEST_SPILLING_HALF_SIDE: f32 = 1.0 / 4096.0;
/// Enough halvings to go from a root that holds the whole range down to that size.
pub const MAX_DEPTH: usize = 40;

#[derive(Clone, Copy, Debug, Default)]
struct Location {
    node: u32,
    position: u32,
}

#[derive(Clone, Debug)]
pub struct Tree {
    /// Those that are free hold no boxes.
    pub nodes: Vec<Node>,
    pub root: u32,
    free_nodes: Vec<u32>,
    /// By slot.
    locations: Vec<Location>,
}

impl Tree {
    pub fn new() -> Self {
        let root = Node::new(Cube { center: Vec3::ZERO, half_side: 1.0 }, None);
        Self { nodes: vec![root], root: 0, free_nodes: Vec::new(), locations: Vec::new() }
    }

    pub fn bounds(&self, slot: u32) -> Aabb {
        let Location { node, position } = self.locations[slot as usize];
        self.node(node).get(position).1
    }

    pub fn insert(&mut self, slot: u32, bounds: Aabb) {
        if slot as usize >= self.locations.len() {
            self.locations.resize(slot as usize + 1, Location::default());
        }
        while !self.node(self.root).cube.can_hold(&bounds) {
            self.double_root(bounds.center());
        }
        let mut index = self.root;
        while self.belongs_lower(index, &bounds) || self.is_full(index) {
            index = self.enter_octant(index, bounds);
        }
        self.push_into(index, slot, bounds);
        let node = self.node(index);
        // A cell too small to split may hold any number, and trying again for each would be quadratic.
        if node.len > SPLIT_ABOVE
            && node.occupied.is_empty()
            && node.cube.half_side > SMALLEST_HALF_SIDE
        {
            self.split(index);
        }
    }

    #[inline]
    pub fn update(&mut self, slot: u32, bounds: Aabb) {
        let Location { node: mut index, position } = self.locations[slot as usize];
        if self.belongs_lower(index, &bounds) || !self.node(index).cube.can_hold(&bounds) {
            self.remove(slot);
            self.insert(slot, bounds);
            return;
        }
        self.node_mut(index).set(position, slot, bounds);
        while let Some((parent, octant)) = self.node(index).parent {
            let boxes = &mut self.node_mut(parent).child_boxes;
            let held = boxes.get(octant.into());
            if held.contains(&bounds) {
                break;
            }
            boxes.set(octant.into(), held.union(bounds));
            index = parent;
        }
    }

    pub fn remove(&mut self, slot: u32) {
        let Location { node: mut index, position } = self.locations[slot as usize];
        self.swap_remove(index, position);
        while let Some((parent, _)) = self.node(index).parent
            && self.node(index).len <= MERGE_AT
            && self.node(index).occupied.is_empty()
        {
            if self.node(index).len == 0 {
                self.release(index);
            }
            self.merge_if_sparse(parent);
            index = parent;
        }
    }

    #[inline]
    fn node(&self, index: u32) -> &Node {
        &self.nodes[index as usize]
    }

    #[inline]
    fn node_mut(&mut self, index: u32) -> &mut Node {
        &mut self.nodes[index as usize]
    }

    #[inline]
    fn fits_an_octant(&self, index: u32, bounds: &Aabb) -> bool {
        let half_side = self.node(index).cube.half_side;
        half_side > SMALLEST_HALF_SIDE && bounds.size().max_element() <= half_side
    }

    #[inline]
    fn belongs_lower(&self, index: u32, bounds: &Aabb) -> bool {
        !self.node(index).occupied.is_empty() && self.fits_an_octant(index, bounds)
    }

    fn is_full(&self, index: u32) -> bool {
        let node = self.node(index);
        node.len >= SPILL_AT && node.cube.half_side > SMALLEST_SPILLING_HALF_SIDE
    }

    fn push_into(&mut self, node: u32, slot: u32, bounds: Aabb) {
        self.locations[slot as usize] =
            Location { node, position: self.node_mut(node).push(slot, bounds) };
    }

    /// Fills `position` with the node's last box.
    fn swap_remove(&mut self, index: u32, position: u32) {
        let node = &mut self.nodes[index as usize];
        node.len -= 1;
        if position < node.len {
            let (slot, bounds) = node.get(node.len);
            node.set(position, slot, bounds);
            self.locations[slot as usize].position = position;
        }
    }

    /// Returns the child for `bounds`. It creates that child if need be, and grows its box to fit.
    fn enter_octant(&mut self, index: u32, bounds: Aabb) -> u32 {
        let octant = self.node(index).cube.octant_of(bounds.center());
        if self.node(index).occupied.has(octant) {
            let boxes = &mut self.node_mut(index).child_boxes;
            boxes.set(octant, boxes.get(octant).union(bounds));
        } else {
            let child = self.new_node(self.node(index).cube.octant(octant));
            self.link_child(index, octant, child, bounds);
        }
        self.node(index).children[octant]
    }

    fn link_child(&mut self, index: u32, octant: usize, child: u32, bounds: Aabb) {
        self.node_mut(child).parent = Some((index, octant as u8));
        let node = self.node_mut(index);
        node.children[octant] = child;
        node.child_boxes.set(octant, bounds);
        node.occupied.toggle(octant);
    }

    fn split(&mut self, index: u32) {
        for position in (0..self.node(index).len).rev() {
            let (slot, bounds) = self.node(index).get(position);
            if self.fits_an_octant(index, &bounds) {
                self.swap_remove(index, position);
                let child = self.enter_octant(index, bounds);
                self.push_into(child, slot, bounds);
            }
        }
    }

    fn merge_if_sparse(&mut self, index: u32) {
        let occupied = self.node(index).occupied;
        let children = self.node(index).children;
        let mut total = self.node(index).len;
        for child in occupied.map(|octant| self.node(children[octant])) {
            total += child.len;
            if total > MERGE_AT || !child.occupied.is_empty() {
                return;
            }
        }
        for child in occupied.map(|octant| children[octant]) {
            for position in 0..self.node(child).len {
                let (slot, bounds) = self.node(child).get(position);
                self.push_into(index, slot, bounds);
            }
            self.release(child);
        }
    }

    fn double_root(&mut self, toward: Vec3) {
        let (old, node) = (self.root, self.node(self.root));
        let center = node.cube.center;
        let cube = node.cube.doubled_toward(toward);
        if node.occupied.is_empty() {
            self.node_mut(old).cube = cube;
            return;
        }
        let own = (0..node.len).map(|position| node.get(position).1);
        let held = own.chain(node.occupied.map(|octant| node.child_boxes.get(octant)));
        let bounds = held.fold(Aabb::EMPTY, |all, one| all.union(one));
        self.root = self.new_node(cube);
        self.link_child(self.root, cube.octant_of(center), old, bounds);
    }

    fn new_node(&mut self, cube: Cube) -> u32 {
        let Some(index) = self.free_nodes.pop() else {
            super::push_sparingly(&mut self.nodes, Node::new(cube, None));
            return self.nodes.len() as u32 - 1;
        };
        let node = self.node_mut(index);
        node.cube = cube;
        node.parent = None;
        index
    }

    /// Takes a leaf from its parent. It keeps its memory for its next use.
    fn release(&mut self, index: u32) {
        if let Some((parent, octant)) = self.node_mut(index).parent.take() {
            self.node_mut(parent).occupied.toggle(octant.into());
            self.node_mut(index).len = 0;
            self.free_nodes.push(index);
        }
    }
}
