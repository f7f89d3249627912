//! The loose octree of moving boxes.

mod grid;
mod node;
mod pairs;
mod queries;
mod split;
mod tree;

use crate::glam::Vec3;
use crate::tolerance::MAX_EXTENT;
use crate::{Aabb, SimdTier};
use grid::Grid;
pub(crate) use split::{BoxesMut, PayloadsMut};
use tree::Tree;

/// Names a box in a [`DynamicOctree`]. Once that is removed, it never names another in that tree.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Handle {
    slot: u32,
    generation: u64,
}

impl Handle {
    /// A small number that no other box in the tree has.
    #[inline]
    pub(crate) fn index(self) -> usize {
        self.slot as usize
    }
}

/// A payload and its generation, unless the slot is free.
type Slot<T> = Option<(u64, T)>;

#[inline]
fn payload_mut<T>(slots: &mut [Slot<T>], handle: Handle) -> Option<&mut T> {
    let (generation, payload) = slots.get_mut(handle.index())?.as_mut()?;
    (*generation == handle.generation).then_some(payload)
}

/// Why a [`DynamicOctree`] refused a change.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum DynamicError {
    /// The box isn't finite, is inside out, or reaches beyond 10,000 km.
    #[error("a box must be finite, within {MAX_EXTENT} m of the origin, and have min <= max")]
    InvalidBounds,
    /// The handle's box has been removed.
    #[error("the handle's box has been removed")]
    StaleHandle,
}

/// Boxes that move, each with a payload. The tree grows to fit, and a move touches only its own cell.
///
/// ```
/// use octostep_spatial::{Aabb, DynamicOctree, glam::Vec3};
///
/// let mut tree = DynamicOctree::new();
/// let door = tree.insert(Aabb::from_center(Vec3::ZERO, Vec3::ONE), "door")?;
/// tree.set_bounds(door, Aabb::from_center(Vec3::splat(50.0), Vec3::ONE))?;
///
/// let mut found = Vec::new();
/// tree.for_each_in_box(Aabb::new(Vec3::ZERO, Vec3::splat(49.0)), |_, &name| found.push(name));
/// assert_eq!(found, ["door"]);
/// # Ok::<(), octostep_spatial::DynamicError>(())
/// ```
#[derive(Clone, Debug)]
pub struct DynamicOctree<T> {
    tree: Tree,
    grid: Grid,
    slots: Vec<Slot<T>>,
    free_slots: Vec<u32>,
    inserted: u64,
    pub(crate) simd: SimdTier,
}

impl<T> DynamicOctree<T> {
    /// An empty tree.
    #[must_use]
    pub fn new() -> Self {
        Self::with_simd(SimdTier::detect())
    }

    /// An empty tree whose queries use the instruction set `simd`.
    #[must_use]
    pub fn with_simd(simd: SimdTier) -> Self {
        Self {
            tree: Tree::new(),
            grid: Grid::default(),
            slots: Vec::new(),
            free_slots: Vec::new(),
            inserted: 0,
            simd,
        }
    }

    /// The number of boxes.
    #[must_use]
    pub fn len(&self) -> usize {
        self.slots.len() - self.free_slots.len()
    }

    /// Whether there are no boxes.
    #[must_use]
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// Adds a box.
    ///
    /// # Errors
    /// If `bounds` is invalid.
    pub fn insert(&mut self, bounds: Aabb, payload: T) -> Result<Handle, DynamicError> {
        validate(&bounds)?;
        let slot = self.free_slots.pop().unwrap_or_else(|| {
            push_sparingly(&mut self.slots, None);
            self.slots.len() as u32 - 1
        });
        self.inserted += 1;
        self.slots[slot as usize] = Some((self.inserted, payload));
        self.tree_mut().insert(slot, bounds);
        Ok(Handle { slot, generation: self.inserted })
    }

    /// Moves or resizes a box.
    ///
    /// # Errors
    /// If `bounds` is invalid or the handle is stale.
    #[inline]
    pub fn set_bounds(&mut self, handle: Handle, bounds: Aabb) -> Result<(), DynamicError> {
        validate(&bounds)?;
        self.get(handle).ok_or(DynamicError::StaleHandle)?;
        self.tree_mut().update(handle.slot, bounds);
        Ok(())
    }

    /// Removes a box and returns its payload.
    ///
    /// # Errors
    /// If the handle is stale.
    pub fn remove(&mut self, handle: Handle) -> Result<T, DynamicError> {
        let slot = self.slots.get_mut(handle.slot as usize);
        let taken =
            slot.and_then(|slot| slot.take_if(|(generation, _)| *generation == handle.generation));
        let (_, payload) = taken.ok_or(DynamicError::StaleHandle)?;
        self.free_slots.push(handle.slot);
        self.tree_mut().remove(handle.slot);
        Ok(payload)
    }

    /// A box's payload.
    #[inline]
    #[must_use]
    pub fn get(&self, handle: Handle) -> Option<&T> {
        let (generation, payload) = self.slots.get(handle.slot as usize)?.as_ref()?;
        (*generation == handle.generation).then_some(payload)
    }

    /// A box's payload, to change.
    #[inline]
    #[must_use]
    pub fn get_mut(&mut self, handle: Handle) -> Option<&mut T> {
        payload_mut(&mut self.slots, handle)
    }

    /// Where a box is.
    #[must_use]
    pub fn bounds(&self, handle: Handle) -> Option<Aabb> {
        self.get(handle).map(|_| self.tree.bounds(handle.slot))
    }

    /// Every box's handle and payload, in no set order.
    pub fn iter(&self) -> impl Iterator<Item = (Handle, &T)> {
        (0..self.slots.len() as u32).filter_map(|slot| self.entry(slot))
    }

    #[inline]
    fn tree_mut(&mut self) -> &mut Tree {
        self.grid.mark_stale();
        &mut self.tree
    }

    #[inline(always)]
    fn entry(&self, slot: u32) -> Option<(Handle, &T)> {
        let (generation, payload) = self.slots[slot as usize].as_ref()?;
        Some((Handle { slot, generation: *generation }, payload))
    }
}

impl<T> Default for DynamicOctree<T> {
    fn default() -> Self {
        Self::new()
    }
}

#[inline]
fn validate(bounds: &Aabb) -> Result<(), DynamicError> {
    let is_valid = Aabb::from_center(Vec3::ZERO, Vec3::splat(MAX_EXTENT)).contains(bounds)
        && bounds.min.cmple(bounds.max).all();
    if is_valid { Ok(()) } else { Err(DynamicError::InvalidBounds) }
}

/// Grows a full list by a quarter. Doubling would leave a scene's colliders up to twice their memory.
fn push_sparingly<T>(list: &mut Vec<T>, item: T) {
    if list.len() == list.capacity() {
        list.reserve_exact(list.len() / 4 + 1);
    }
    list.push(item);
}
