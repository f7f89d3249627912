use octostep_shapes::internal::kernels::{LANES, Lanes, Packet};

use super::node::{Child, Node};
use super::split::{Item, split};
use crate::{Aabb, OctreeOptions, Tag, Triangle};

/// Collects nodes and packets. Those of one subtree lie side by side in memory.
pub struct Tree {
    pub nodes: Vec<Node>,
    pub packets: Vec<Packet>,
}

pub struct Builder<'a> {
    triangles: &'a [Triangle],
    tags: &'a [Tag],
    max_depth: u8,
    pub leaf_size: usize,
}

pub fn build(triangles: &[Triangle], tags: &[Tag], options: &OctreeOptions) -> (Tree, Aabb) {
    let leaf_size = options.leaf_size as usize;
    let builder = Builder { triangles, tags, max_depth: options.max_depth, leaf_size };
    let items = triangles.iter().enumerate().map(|(index, triangle)| Item::new(index, triangle));
    let mut items: Vec<_> = items.collect();
    let mut tree = Tree::with_room_for(items.len());
    #[cfg(feature = "rayon")]
    if items.len() > super::parallel::WORTH_THREADS && rayon::current_num_threads() > 1 {
        let bounds = builder.add_root_in_parallel(&mut tree, &mut items);
        return (tree, bounds);
    }
    let (_, bounds) = builder.add_branch(&mut tree, &mut items, 0);
    (tree, bounds)
}

impl Tree {
    pub fn with_room_for(triangles: usize) -> Self {
        let packets = triangles / (LANES - 1) + 1;
        Self { nodes: Vec::with_capacity(packets / 3 + 1), packets: Vec::with_capacity(packets) }
    }
}

impl Builder<'_> {
    pub fn add(&self, tree: &mut Tree, items: &mut [Item], depth: u8) -> (Child, Aabb) {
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
        let first = tree.packets.len();
        let mut bounds = Aabb::EMPTY;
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
