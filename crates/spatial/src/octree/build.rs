use octostep_shapes::kernels::{LANES, Lanes, Packet};

use super::node::{Child, Node};
use super::split::{Item, split};
use crate::{Aabb, OctreeOptions, Tag, Triangle};

/// Nodes and packets, each subtree's side by side in memory.
pub struct Tree {
    pub nodes: Vec<Node>,
    pub packets: Vec<Packet>,
}

struct Builder<'a> {
    triangles: &'a [Triangle],
    tags: &'a [Tag],
    max_depth: u8,
    leaf_size: usize,
}

pub fn build(triangles: &[Triangle], tags: &[Tag], options: &OctreeOptions) -> (Tree, Aabb) {
    let leaf_size = options.leaf_size as usize;
    let builder = Builder { triangles, tags, max_depth: options.max_depth, leaf_size };
    let items = triangles.iter().enumerate().map(|(index, triangle)| Item::new(index, triangle));
    let mut items: Vec<_> = items.collect();
    let mut tree = Tree::with_room_for(items.len());
    #[cfg(feature = "rayon")]
    if items.len() > parallel::WORTH_THREADS && rayon::current_num_threads() > 1 {
        let bounds = builder.add_root_in_parallel(&mut tree, &mut items);
        return (tree, bounds);
    }
    let (_, bounds) = builder.add_branch(&mut tree, &mut items, 0);
    (tree, bounds)
}

impl Tree {
    fn with_room_for(triangles: usize) -> Self {
        let packets = triangles / (LANES - 1) + 1;
        Self { nodes: Vec::with_capacity(packets / 3 + 1), packets: Vec::with_capacity(packets) }
    }
}

impl Builder<'_> {
    fn add(&self, tree: &mut Tree, items: &mut [Item], depth: u8) -> (Child, Aabb) {
        if items.len() <= self.leaf_size || depth == self.max_depth {
            self.add_leaf(tree, items)
        } else {
            self.add_branch(tree, items, depth)
        }
    }

    fn add_branch(&self, tree: &mut Tree, items: &mut [Item], depth: u8) -> (Child, Aabb) {
        let (index, mut bounds) = (tree.nodes.len(), Aabb::EMPTY);
        tree.nodes.push(Node::vacant());
        let parts = split(items, self.leaf_size).into_iter().filter(|part| !part.is_empty());
        for (lane, part) in parts.enumerate() {
            let (child, child_bounds) = self.add(tree, &mut items[part], depth + 1);
            tree.nodes[index].set_child(lane, child);
            tree.nodes[index].boxes.set(lane, child_bounds);
            bounds = bounds.union(child_bounds);
        }
        (Child::Branch(index), bounds)
    }

    fn add_leaf(&self, tree: &mut Tree, items: &[Item]) -> (Child, Aabb) {
        let (first, mut bounds) = (tree.packets.len(), Aabb::EMPTY);
        for eight in items.chunks(LANES) {
            let mut packet = Packet::default();
            packet.lanes = Lanes::first(eight.len());
            for (lane, &Item { index, .. }) in eight.iter().enumerate() {
                let triangle = &self.triangles[index as usize];
                packet.set(lane, triangle);
                packet.indices[lane] = index;
                packet.tags[lane] = self.tags.get(index as usize).copied().unwrap_or(0);
                bounds = bounds.union(triangle.bounds());
            }
            tree.packets.push(packet);
        }
        (Child::Leaf(first..tree.packets.len()), bounds)
    }
}

#[cfg(feature = "rayon")]
mod parallel {
    use rayon::prelude::*;

    use super::{Aabb, Builder, Child, Item, Node, Tree, split};

    /// Triangles. Fewer are built sooner than threads can be woken.
    pub const WORTH_THREADS: usize = 20_000;

    impl Builder<'_> {
        /// Builds what [`Self::add_branch`] would, with a task for each of the root's children.
        pub fn add_root_in_parallel(&self, tree: &mut Tree, mut items: &mut [Item]) -> Aabb {
            let parts = split(items, self.leaf_size).into_iter().filter(|part| !part.is_empty());
            let parts: Vec<_> =
                parts.filter_map(|part| items.split_off_mut(..part.len())).collect();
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
            let (nodes, packets) = (self.nodes.len(), self.packets.len());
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
}
