use super::Octree;
use super::node::Child;
use crate::{Aabb, LineKind, LineSink, Shape};

/// One box of an [`Octree`].
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Cell {
    /// The tight box around the triangles in and below it.
    pub bounds: Aabb,
    /// How many cells are above it.
    pub depth: u8,
    /// The triangles that it holds itself. Only leaves hold any.
    pub triangles: usize,
}

impl Cell {
    /// Gives `sink` the cell's edges.
    pub fn draw(&self, sink: &mut impl LineSink) {
        Shape::from(self.bounds).draw(LineKind::Cell { depth: self.depth }, sink);
    }
}

/// The size of an [`Octree`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct OctreeStats {
    /// Cells, leaves included.
    pub nodes: usize,
    /// Cells that hold triangles.
    pub leaves: usize,
    /// The depth of the deepest leaf.
    pub depth: u8,
    /// Memory in use, the triangles included.
    pub bytes: usize,
}

impl Octree {
    /// Every cell, each before its children.
    pub fn cells(&self) -> impl Iterator<Item = Cell> {
        let root = (!self.is_empty()).then_some((Child::ROOT, self.bounds, 0));
        let mut waiting = Vec::from_iter(root);
        std::iter::from_fn(move || {
            let (child, bounds, depth) = waiting.pop()?;
            let triangles = match child {
                Child::Leaf(first) => {
                    self.leaves.packets_of(first).map(|packet| packet.lanes().count()).sum()
                }
                Child::Branch(index) => {
                    let node = &self.nodes[index];
                    let child = |lane| (node.child(lane), node.boxes.get(lane), depth + 1);
                    waiting.extend(node.occupied().map(child));
                    0
                }
            };
            Some(Cell { bounds, depth, triangles })
        })
    }

    /// Counts the cells and the memory.
    #[must_use]
    pub fn stats(&self) -> OctreeStats {
        let bytes = size_of::<Self>() + size_of_val(&*self.nodes) + self.leaves.heap_bytes();
        let mut stats = OctreeStats { nodes: 0, leaves: 0, depth: 0, bytes };
        for cell in self.cells() {
            stats.nodes += 1;
            stats.leaves += usize::from(cell.triangles > 0);
            stats.depth = stats.depth.max(cell.depth);
        }
        stats
    }
}
