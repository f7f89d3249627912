//! Keeps numbered boxes in the cells that suit them.

use super::node::{Cube, Node};
use crate::Aabb;
use crate::glam::Vec3;

/// A leaf with more boxes than this splits.
const CROWDED: u32 = 32;
/// Leaves with no more boxes than this between them merge. The gap to [`CROWDED`] stops churn.
const SPARSE: u32 = 12;
/// Metres. A cell this small doesn't split, so that boxes at one point can't deepen the tree.
const SMALLEST_HALF_SIDE: f32 = 1.0 / 16.0;
/// From that size to a root that holds the whole range, however it grew.
pub const MAX_DEPTH: usize = 32;

#[derive(Clone, Copy, Debug, Default)]
struct Home {
    node: u32,
    place: u32,
}

#[derive(Clone, Debug)]
pub struct Tree {
    pub nodes: Vec<Node>,
    pub root: u32,
    spare_nodes: Vec<u32>,
    /// By slot.
    homes: Vec<Home>,
}

impl Tree {
    pub fn new() -> Self {
        let root = Node::new(Cube { center: Vec3::ZERO, half_side: 1.0 }, None);
        Self { nodes: vec![root], root: 0, spare_nodes: Vec::new(), homes: Vec::new() }
    }

    pub fn bounds(&self, slot: u32) -> Aabb {
        let Home { node, place } = self.homes[slot as usize];
        self.node(node).get(place).1
    }

    pub fn insert(&mut self, slot: u32, bounds: Aabb) {
        if slot as usize >= self.homes.len() {
            self.homes.resize(slot as usize + 1, Home::default());
        }
        while !self.node(self.root).cube.suits(&bounds) {
            self.double_root(bounds.center());
        }
        let mut index = self.root;
        while !self.node(index).occupied.is_empty() && self.fits_an_octant(index, &bounds) {
            index = self.enter_octant(index, bounds);
        }
        self.settle(index, slot, bounds);
        if self.node(index).len > CROWDED && self.node(index).occupied.is_empty() {
            self.split(index);
        }
    }

    #[inline]
    pub fn update(&mut self, slot: u32, bounds: Aabb) {
        let Home { node: mut index, place } = self.homes[slot as usize];
        let node = self.node(index);
        let belongs_lower = !node.occupied.is_empty() && self.fits_an_octant(index, &bounds);
        if belongs_lower || !node.cube.suits(&bounds) {
            self.remove(slot);
            self.insert(slot, bounds);
            return;
        }
        self.node_mut(index).set(place, slot, bounds);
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
        let Home { node: mut index, place } = self.homes[slot as usize];
        self.vacate(index, place);
        while let Some((parent, _)) = self.node(index).parent
            && self.node(index).len <= SPARSE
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

    fn settle(&mut self, node: u32, slot: u32, bounds: Aabb) {
        self.homes[slot as usize] = Home { node, place: self.node_mut(node).push(slot, bounds) };
    }

    /// Fills `place` with the node's last box.
    fn vacate(&mut self, index: u32, place: u32) {
        let node = &mut self.nodes[index as usize];
        node.len -= 1;
        if place < node.len {
            let (slot, bounds) = node.get(node.len);
            node.set(place, slot, bounds);
            self.homes[slot as usize].place = place;
        }
    }

    /// The child for `bounds`, made if need be, with its box grown to fit.
    fn enter_octant(&mut self, index: u32, bounds: Aabb) -> u32 {
        let octant = self.node(index).cube.octant_of(bounds.center());
        if self.node(index).occupied.has(octant) {
            let boxes = &mut self.node_mut(index).child_boxes;
            boxes.set(octant, boxes.get(octant).union(bounds));
        } else {
            let child = self.new_node(self.node(index).cube.octant(octant));
            self.adopt(index, octant, child, bounds);
        }
        self.node(index).children[octant]
    }

    fn adopt(&mut self, index: u32, octant: usize, child: u32, bounds: Aabb) {
        self.node_mut(child).parent = Some((index, octant as u8));
        let node = self.node_mut(index);
        node.children[octant] = child;
        node.child_boxes.set(octant, bounds);
        node.occupied.toggle(octant);
    }

    fn split(&mut self, index: u32) {
        for place in (0..self.node(index).len).rev() {
            let (slot, bounds) = self.node(index).get(place);
            if self.fits_an_octant(index, &bounds) {
                self.vacate(index, place);
                let child = self.enter_octant(index, bounds);
                self.settle(child, slot, bounds);
            }
        }
    }

    fn merge_if_sparse(&mut self, index: u32) {
        let occupied = self.node(index).occupied;
        let children = self.node(index).children;
        let mut total = self.node(index).len;
        for child in occupied.map(|octant| self.node(children[octant])) {
            total += child.len;
            if total > SPARSE || !child.occupied.is_empty() {
                return;
            }
        }
        for child in occupied.map(|octant| children[octant]) {
            for place in 0..self.node(child).len {
                let (slot, bounds) = self.node(child).get(place);
                self.settle(index, slot, bounds);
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
        let own = (0..node.len).map(|place| node.get(place).1);
        let held = own.chain(node.occupied.map(|octant| node.child_boxes.get(octant)));
        let bounds = held.fold(Aabb::EMPTY, |all, one| all.union(one));
        self.root = self.new_node(cube);
        self.adopt(self.root, cube.octant_of(center), old, bounds);
    }

    fn new_node(&mut self, cube: Cube) -> u32 {
        let Some(index) = self.spare_nodes.pop() else {
            self.nodes.push(Node::new(cube, None));
            return self.nodes.len() as u32 - 1;
        };
        let node = self.node_mut(index);
        node.cube = cube;
        node.parent = None;
        node.len = 0;
        index
    }

    /// Takes a leaf from its parent. It keeps its memory for its next use.
    fn release(&mut self, index: u32) {
        if let Some((parent, octant)) = self.node_mut(index).parent.take() {
            self.node_mut(parent).occupied.toggle(octant.into());
            self.spare_nodes.push(index);
        }
    }
}
