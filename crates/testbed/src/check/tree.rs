//! A plain binary tree of boxes, so that the check doesn't rely on the octree that it checks.

use glam::DVec3;

use super::geometry::Corners;

const LEAF: usize = 4;

pub struct Tree {
    triangles: Vec<Corners>,
    /// As a heap: node `n` has the halves `2n` and `2n + 1`.
    boxes: Vec<(DVec3, DVec3)>,
}

impl Tree {
    pub fn new(mut triangles: Vec<Corners>) -> Self {
        let mut boxes =
            vec![Default::default(); 2 * triangles.len().div_ceil(LEAF).next_power_of_two()];
        build(&mut triangles, 1, &mut boxes);
        Self { triangles, boxes }
    }

    /// The triangles whose boxes come within `reach` of the box around `points`.
    pub fn near(&self, points: &[DVec3], reach: f64) -> Vec<Corners> {
        let (min, max) = bounds(points);
        let mut found = Vec::new();
        self.collect(&self.triangles, 1, (min - reach, max + reach), &mut found);
        found
    }

    fn collect(
        &self,
        triangles: &[Corners],
        node: usize,
        within: (DVec3, DVec3),
        found: &mut Vec<Corners>,
    ) {
        let overlaps =
            |(min, max): (DVec3, DVec3)| min.cmple(within.1).all() && max.cmpge(within.0).all();
        if !overlaps(self.boxes[node]) {
            return;
        }
        if triangles.len() <= LEAF {
            return found.extend(triangles.iter().filter(|corners| overlaps(bounds(&corners[..]))));
        }
        let (low, high) = triangles.split_at(triangles.len() / 2);
        self.collect(low, 2 * node, within, found);
        self.collect(high, 2 * node + 1, within, found);
    }
}

fn build(triangles: &mut [Corners], node: usize, boxes: &mut [(DVec3, DVec3)]) {
    boxes[node] = bounds(triangles.as_flattened());
    if triangles.len() > LEAF {
        let axis = (boxes[node].1 - boxes[node].0).max_position();
        let middle = triangles.len() / 2;
        let along = |[a, b, c]: &Corners| a[axis] + b[axis] + c[axis];
        triangles.select_nth_unstable_by(middle, |a, b| along(a).total_cmp(&along(b)));
        let (low, high) = triangles.split_at_mut(middle);
        build(low, 2 * node, boxes);
        build(high, 2 * node + 1, boxes);
    }
}

fn bounds(points: &[DVec3]) -> (DVec3, DVec3) {
    points
        .iter()
        .fold((DVec3::MAX, DVec3::MIN), |(min, max), &point| (min.min(point), max.max(point)))
}
