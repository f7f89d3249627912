use octostep_shapes::internal::kernels::{self, Lanes, Simd, dispatch};
use octostep_shapes::internal::precise::{DRay, QueryShape};

use super::tree::MAX_DEPTH;
use super::{DynamicOctree, Handle};
use crate::query::{Culler, Query, rounded_up};
use crate::{Aabb, LineKind, LineSink, Ray, Shape, Sphere};

/// Queries. Boxes come in no set order, and touching counts as overlapping.
impl<T> DynamicOctree<T> {
    /// Visits each box that overlaps `bounds`.
    #[inline]
    pub fn for_each_in_box<'a>(&'a self, bounds: Aabb, mut visit: impl FnMut(Handle, &'a T)) {
        if bounds.min.cmple(bounds.max).all() {
            self.traverse(&bounds, 0.0, |handle, payload, limit| {
                visit(handle, payload);
                limit
            });
        }
    }

    /// Visits each box that overlaps `sphere`.
    pub fn for_each_in_sphere<'a>(&'a self, sphere: Sphere, mut visit: impl FnMut(Handle, &'a T)) {
        let Some(shape) = QueryShape::try_new(&sphere.into()) else { return };
        self.for_each_in_box(shape.bounds(), |handle, payload| {
            let Aabb { min, max } = self.tree.bounds(handle.slot);
            let nearest = sphere.center.clamp(min, max).as_dvec3();
            if nearest.distance(sphere.center.as_dvec3()) <= sphere.radius.into() {
                visit(handle, payload);
            }
        });
    }

    /// Visits each box that `ray` meets, with the distance at which it enters: zero from inside.
    pub fn for_each_on_ray<'a>(&'a self, ray: Ray, mut visit: impl FnMut(Handle, &'a T, f32)) {
        let Some(ray) = DRay::try_new(&ray) else { return };
        self.traverse(&ray.culler(), ray.length, |handle, payload, limit| {
            if let Some(distance) = entry_distance(&ray, &self.tree.bounds(handle.slot)) {
                visit(handle, payload, distance as f32);
            }
            limit
        });
    }

    /// Gives `sink` the edges of every cell and every box.
    pub fn draw(&self, sink: &mut impl LineSink) {
        let nodes = self.tree.nodes.iter();
        let cells = nodes.flat_map(|node| node.occupied.map(|lane| node.child_boxes.get(lane)));
        for bounds in cells.chain(self.iter().map(|(handle, _)| self.tree.bounds(handle.slot))) {
            Shape::from(bounds).draw(LineKind::DynamicCell, sink);
        }
    }

    /// Gives `visit` each box that `culler` passes. It returns the new limit; a negative one ends the traversal.
    #[inline(always)]
    pub(crate) fn traverse<'a>(
        &'a self,
        culler: &impl Culler,
        limit: f64,
        visit: impl FnMut(Handle, &'a T, f64) -> f64,
    ) {
        if !self.is_empty() {
            dispatch!(kernels::simd_level(self.simd), simd => self.traverse_with(simd, culler, limit, visit));
        }
    }

    #[inline(always)]
    fn traverse_with<'a, S: Simd, R: Culler>(
        &'a self,
        simd: S,
        culler: &R,
        mut limit: f64,
        mut visit: impl FnMut(Handle, &'a T, f64) -> f64,
    ) {
        let mut stack = [(0, Lanes::default()); MAX_DEPTH];
        let (mut depth, mut index) = (0, self.tree.root);
        loop {
            let node = &self.tree.nodes[index as usize];
            for (block, lanes) in node.filled_blocks() {
                let mut found =
                    culler.boxes(&block.boxes.load(simd), rounded_up(limit)).among(lanes);
                while let Some(lane) = R::pop(simd, &mut found, rounded_up(limit)) {
                    if let Some((handle, payload)) = self.entry(block.slots[lane]) {
                        limit = visit(handle, payload, limit);
                    }
                    if limit < 0.0 {
                        return;
                    }
                }
            }
            let mut children = node.occupied;
            if !children.is_empty() {
                children =
                    children & culler.boxes(&node.child_boxes.load(simd), rounded_up(limit)).lanes;
            }
            if children.is_empty() {
                let Some(above) = usize::checked_sub(depth, 1) else { return };
                (depth, (index, children)) = (above, stack[above]);
            }
            let Some(octant) = children.next() else { return };
            if !children.is_empty() {
                stack[depth] = (index, children);
                depth += 1;
            }
            index = self.tree.nodes[index as usize].children[octant];
        }
    }
}

fn entry_distance(ray: &DRay, bounds: &Aabb) -> Option<f64> {
    let low = bounds.min.as_dvec3() - ray.origin;
    let high = bounds.max.as_dvec3() - ray.origin;
    let (mut enter, mut leave) = (0.0_f64, ray.length);
    for axis in 0..3 {
        if ray.direction[axis] != 0.0 {
            let a = low[axis] / ray.direction[axis];
            let b = high[axis] / ray.direction[axis];
            enter = enter.max(a.min(b));
            leave = leave.min(a.max(b));
        } else if low[axis] > 0.0 || high[axis] < 0.0 {
            return None;
        }
    }
    (enter <= leave).then_some(enter)
}
