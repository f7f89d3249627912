//! The payloads and the boxes of a tree, borrowed apart so that two threads can change them at once.

use super::grid::Grid;
use super::tree::Tree;
use super::{DynamicOctree, Handle, Slot, payload_mut};
use crate::Aabb;

pub struct PayloadsMut<'a, T>(&'a mut [Slot<T>]);

pub struct BoxesMut<'a> {
    tree: &'a mut Tree,
    grid: &'a mut Grid,
    count: usize,
}

impl<T> DynamicOctree<T> {
    #[inline]
    pub(crate) fn split_mut(&mut self) -> (PayloadsMut<'_, T>, BoxesMut<'_>) {
        let count = self.len();
        (
            PayloadsMut(&mut self.slots),
            BoxesMut { tree: &mut self.tree, grid: &mut self.grid, count },
        )
    }

    /// Where a payload is, for a prefetch. Finding that reads none of it.
    #[inline]
    pub(crate) fn address(&self, handle: Handle) -> *const Slot<T> {
        self.slots.as_ptr().wrapping_add(handle.index())
    }
}

impl<T> PayloadsMut<'_, T> {
    #[inline]
    pub fn address(&self, handle: Handle) -> *const Slot<T> {
        self.0.as_ptr().wrapping_add(handle.index())
    }

    #[inline]
    pub fn get_mut(&mut self, handle: Handle) -> Option<&mut T> {
        payload_mut(self.0, handle)
    }
}

impl BoxesMut<'_> {
    /// Moves a box. The handle must not be stale, and the bounds must be valid.
    #[inline]
    pub fn set(&mut self, handle: Handle, bounds: Aabb) {
        debug_assert!(super::validate(&bounds).is_ok());
        self.grid.mark_stale();
        self.tree.update(handle.slot, bounds);
    }

    /// Builds the grid, for a time of many small searches and no changes.
    pub fn prepare_for_searches(&mut self) {
        self.grid.build(self.tree, self.count);
    }

    pub fn count(&self) -> usize {
        self.count
    }
}
