//! The build, on several threads.

use rayon::prelude::*;

use super::build::{Builder, Tree};
use super::node::{Child, Node};
use super::split::{Item, split};
use crate::Aabb;

/// A tree of fewer triangles than this is built sooner than threads can be woken.
pub const WORTH_THREADS: usize = 20_000;

impl Builder<'_> {
    /// Builds what [`Self::add_branch`] would, with a task for each of the root's children.
    pub fn add_root_in_parallel(&self, tree: &mut Tree, mut items: &mut [Item]) -> Aabb {
        let parts = split(items, self.leaf_size).into_iter().filter(|part| !part.is_empty());
        let parts: Vec<_> = parts.filter_map(|part| items.split_off_mut(..part.len())).collect();
        let subtrees = parts.into_par_iter().map(|items| {
            let mut subtree = Tree::with_room_for(items.len());
            (self.add(&mut subtree, items, 1), subtree)
        });
        let mut bounds = Aabb::EMPTY;
        tree.nodes.push(Node::vacant());
        for (lane, ((child, child_bounds), subtree)) in
            subtrees.collect::<Vec<_>>().into_iter().enumerate()
        {
            let child = tree.graft(child, subtree);
            tree.nodes[0].set_child(lane, child);
            tree.nodes[0].boxes.set(lane, child_bounds);
            bounds = bounds.union(child_bounds);
        }
        bounds
    }
}

impl Tree {
    /// Appends `subtree`, and returns what its `root` has become.
    fn graft(&mut self, root: Child, subtree: Self) -> Child {
        let nodes = self.nodes.len();
        let packets = self.packets.len();
        let shifted = |child| match child {
            Child::Branch(node) => Child::Branch(node + nodes),
            Child::Leaf(range) => Child::Leaf(range.start + packets..range.end + packets),
        };
        self.packets.extend(subtree.packets);
        self.nodes.extend(subtree.nodes.iter().map(|node| {
            let mut moved = *node;
            node.occupied().for_each(|lane| moved.set_child(lane, shifted(node.child(lane))));
            moved
        }));
        shifted(root)
    }
}
