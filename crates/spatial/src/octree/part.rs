//! Cuts the triangles in two again and again, and chooses which of those parts become cells.
//!
//! A cell has up to eight children, so it takes in up to seven cuts. They are chosen by dynamic
//! programming, as when a binary BVH is collapsed into a wide one, so that queries visit the fewest nodes.

use octostep_shapes::internal::kernels::LANES;

use super::item::{Bounds, Item};
use super::split::halve;
use crate::OctreeOptions;

/// What a node's memory costs, as a number of triangles in [`Cutter::node_cost`]. It keeps nodes full.
const MEMORY_COST: f32 = 10.0;

/// A part with fewer triangles than this is cut sooner than another thread can be woken.
#[cfg(feature = "rayon")]
const WORTH_THREADS: usize = 20_000;

/// A run of the items.
pub struct Part {
    pub bounds: Bounds,
    pub len: usize,
    /// The least cost of the nodes that it needs, if it is given one lane of its parent, two, and so on.
    costs: [f32; LANES],
    halves: Option<Box<[Part; 2]>>,
}

impl Part {
    /// Reorders `items` so that each part is a run of them.
    pub fn of(items: &mut [Item], options: &OctreeOptions) -> Self {
        let cutter = Cutter {
            leaf_size: options.leaf_size as usize,
            whole_area: Bounds::around(items).padded_area(),
            whole_len: items.len() as f32,
        };
        cutter.cut(items, (LANES - 1) * usize::from(options.max_depth))
    }

    pub fn is_uncut(&self) -> bool {
        self.halves.is_none()
    }

    /// Visits, in order, the parts that are its children if it is a node.
    pub fn for_each_child(&self, visit: &mut impl FnMut(&Self)) {
        if self.len > 0 {
            self.spread_over(LANES, visit);
        }
    }

    fn spread_over(&self, lanes: usize, visit: &mut impl FnMut(&Self)) {
        let Some([first, second]) = self.halves.as_deref() else { return visit(self) };
        let cost = |share: usize| first.costs[share - 1] + second.costs[lanes - share - 1];
        match (1..lanes).min_by(|&a, &b| cost(a).total_cmp(&cost(b))) {
            Some(share) if lanes == LANES || cost(share) <= self.costs[0] => {
                first.spread_over(share, visit);
                second.spread_over(lanes - share, visit);
            }
            _ => visit(self),
        }
    }
}

struct Cutter {
    leaf_size: usize,
    whole_area: f32,
    whole_len: f32,
}

impl Cutter {
    fn cut(&self, items: &mut [Item], cuts_left: usize) -> Part {
        let len = items.len();
        if len <= self.leaf_size || cuts_left == 0 {
            return Part { bounds: Bounds::around(items), len, costs: [0.0; LANES], halves: None };
        }
        let middle = halve(items, self.leaf_size);
        let (first, second) = items.split_at_mut(middle);
        let [first, second] = self.cut_both(first, second, cuts_left - 1);
        let mut costs = [f32::INFINITY; LANES];
        for (share, first_cost) in first.costs.iter().enumerate() {
            for (cost, second_cost) in costs[share + 1..].iter_mut().zip(&second.costs) {
                *cost = cost.min(first_cost + second_cost);
            }
        }
        let bounds = first.bounds.union(second.bounds);
        let as_node = self.node_cost(bounds, len) + costs[LANES - 1];
        let costs = costs.map(|cost| cost.min(as_node));
        Part { bounds, len, costs, halves: Some(Box::new([first, second])) }
    }

    /// The two don't depend on each other, so threads don't change the tree.
    fn cut_both(&self, first: &mut [Item], second: &mut [Item], cuts_left: usize) -> [Part; 2] {
        #[cfg(feature = "rayon")]
        if first.len() + second.len() > WORTH_THREADS {
            return rayon::join(|| self.cut(first, cuts_left), || self.cut(second, cuts_left))
                .into();
        }
        [self.cut(first, cuts_left), self.cut(second, cuts_left)]
    }

    /// How often a node is visited: by queries from anywhere, which goes by its area, and by those
    /// that start among the detail, which goes by its triangles.
    fn node_cost(&self, bounds: Bounds, len: usize) -> f32 {
        bounds.padded_area() / self.whole_area + (len as f32 + MEMORY_COST) / self.whole_len
    }
}
