//! Builds the tree: cuts the triangles into parts, groups the cuts into nodes, and stores the leaves.

use octostep_shapes::internal::kernels::LANES;

use super::item::Item;
use super::leaves::LeavesBuilder;
use super::node::{Child, Node};
use super::part::Part;
use crate::{Aabb, Octree, OctreeOptions, Tag, Triangle};

pub fn build(triangles: &[Triangle], tags: &[Tag], options: &OctreeOptions) -> Octree {
    let items = triangles.iter().enumerate().map(|(index, triangle)| Item::new(index, triangle));
    let mut items: Vec<_> = items.collect();
    let root = Part::of(&mut items, options);
    // A leaf is about three quarters full, and so is a node.
    let packets = items.len() / (LANES - 2);
    let mut builder = Builder {
        nodes: Vec::with_capacity(packets / (LANES - 3) + 1),
        leaves: LeavesBuilder::new(triangles, packets),
        items: &items,
    };
    builder.add_branch(&root, options.max_depth);
    let leaves = builder.leaves.finish(tags);
    let bounds = if triangles.is_empty() { Aabb::EMPTY } else { root.bounds.to_aabb() };
    Octree { nodes: builder.nodes.into(), leaves, bounds, len: triangles.len(), simd: options.simd }
}

/// Stores nodes and leaves depth first, so that those of one subtree lie side by side in memory.
struct Builder<'a> {
    nodes: Vec<Node>,
    leaves: LeavesBuilder<'a>,
    /// Those that are in no leaf yet, in the order of the parts.
    items: &'a [Item],
}

impl Builder<'_> {
    fn add_branch(&mut self, part: &Part, depth_left: u8) -> Child {
        let index = self.nodes.len();
        self.nodes.push(Node::vacant());
        let mut lane = 0;
        part.for_each_child(&mut |part| {
            let is_leaf = part.is_uncut() || depth_left == 1;
            let child =
                if is_leaf { self.add_leaf(part) } else { self.add_branch(part, depth_left - 1) };
            self.nodes[index].set(lane, child, part.bounds.to_aabb());
            lane += 1;
        });
        Child::Branch(index)
    }

    fn add_leaf(&mut self, part: &Part) -> Child {
        let (items, rest) = self.items.split_at(part.len);
        self.items = rest;
        Child::Leaf(self.leaves.add(items.iter().map(Item::index)))
    }
}
