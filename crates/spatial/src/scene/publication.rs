//! Giving characters their new places. That is split into a check, which only reads the scene and so
//! can run on many threads, and writes that can't fail.

use octostep_shapes::internal::precise::DAabb;
use octostep_shapes::internal::prefetch;

use super::geometry::Geometry;
use super::placed::within_range;
use super::{Presence, TreeKind};
use crate::dynamic::{BoxesMut, PayloadsMut};
use crate::glam::Vec3;
use crate::{Aabb, Capsule, ColliderId, Handle, Placed, Pose, Scene, SceneError, Shape};

/// All that a step changes of a character's collider.
#[doc(hidden)]
#[derive(Clone, Copy, Debug)]
pub struct Appearance {
    pub capsule: Capsule,
    pub position: Vec3,
    /// Its carrier.
    pub riding: Option<ColliderId>,
    /// It must be valid.
    pub presence: Presence,
}

/// Where a scene keeps a character, until that is removed or replaced.
#[doc(hidden)]
#[derive(Clone, Copy, Debug)]
pub struct CharacterHandle(Handle);

impl CharacterHandle {
    /// A small number that no other character of the scene has.
    #[inline]
    pub fn index(self) -> usize {
        self.0.index()
    }
}

/// An appearance that has been checked, and the character whose it is.
#[doc(hidden)]
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct Publication {
    // These two come first, so that moving the box reads nothing else.
    handle: CharacterHandle,
    bounds: Aabb,
    appearance: Appearance,
}

impl Publication {
    #[inline(always)]
    pub fn new(handle: CharacterHandle, appearance: Appearance) -> Result<Self, SceneError> {
        let Appearance { capsule, position, presence, .. } = &appearance;
        if !Shape::from(*capsule).is_valid() {
            return Err(SceneError::InvalidCollider);
        }
        let bounds = presence.stretch(bounds_at(*position, &capsule.bounds())?);
        Ok(Self { handle, bounds, appearance })
    }

    #[inline]
    pub fn handle(&self) -> CharacterHandle {
        self.handle
    }
}

/// What `Placement::swept` gives for a collider that is neither turned nor moving, to the bit.
#[inline]
fn bounds_at(position: Vec3, local: &Aabb) -> Result<Aabb, SceneError> {
    if !position.is_finite() {
        return Err(SceneError::InvalidPose);
    }
    let (min, max) = (local.min.as_dvec3(), local.max.as_dvec3());
    let (center, reach) = ((min + max) * 0.5 + position.as_dvec3(), (max - min) * 0.5);
    within_range(DAabb { min: center - reach, max: center + reach }.to_aabb())
}

/// The characters' colliders. Each publication must be given to this and to [`CharacterBoxes`].
#[doc(hidden)]
pub struct CharacterColliders<'a>(PayloadsMut<'a, Placed>);

impl CharacterColliders<'_> {
    #[inline]
    pub fn prefetch(&self, publication: &Publication) {
        prefetch(self.0.address(publication.handle.0), 1);
    }

    #[inline]
    pub fn write(&mut self, Publication { handle, appearance, .. }: &Publication) {
        if let Some(Placed { collider, placement, presence, .. }) = self.0.get_mut(handle.0) {
            placement.pose = Pose::at(appearance.position);
            placement.previous = placement.pose;
            (placement.riding, *presence) = (appearance.riding, appearance.presence);
            collider.geometry = Geometry::Shape(appearance.capsule.into());
        }
    }
}

/// The boxes by which the characters are found.
#[doc(hidden)]
pub struct CharacterBoxes<'a>(BoxesMut<'a>);

impl CharacterBoxes<'_> {
    /// The publication's character must still be in the scene.
    #[inline]
    pub fn write(&mut self, publication: &Publication) {
        self.0.set(publication.handle.0, publication.bounds);
    }

    /// Makes searches for neighbours quicker until any character changes, if so many `searches` are
    /// enough to pay for that.
    pub fn expect_searches(&mut self, searches: usize) {
        /// The tree of fewer characters than this has only a node or two.
        const FEW: usize = 32;
        if (FEW..4 * searches).contains(&self.0.count()) {
            self.0.prepare_for_searches();
        }
    }
}

/// What the controller needs to publish characters.
#[doc(hidden)]
pub trait Publishing {
    /// `None` if no character has this id.
    fn character_handle(&self, id: ColliderId) -> Option<CharacterHandle>;

    fn character(&self, handle: CharacterHandle) -> Option<&Placed>;

    /// Starts loading the colliders of these characters.
    fn prefetch_characters(&self, handles: impl Iterator<Item = CharacterHandle> + Clone);

    /// The two halves of the characters, which two threads can write at once.
    fn characters_mut(&mut self) -> (CharacterColliders<'_>, CharacterBoxes<'_>);

    /// Writes both halves of one character.
    #[inline]
    fn publish(&mut self, publication: &Publication) {
        let (mut colliders, mut boxes) = self.characters_mut();
        colliders.write(publication);
        boxes.write(publication);
    }
}

impl Publishing for Scene {
    #[inline]
    fn character_handle(&self, id: ColliderId) -> Option<CharacterHandle> {
        let &(tree, handle) = self.handles.get(&id)?;
        (tree == TreeKind::Characters).then_some(CharacterHandle(handle))
    }

    #[inline]
    fn character(&self, handle: CharacterHandle) -> Option<&Placed> {
        self.character_tree.get(handle.0)
    }

    #[inline]
    fn prefetch_characters(&self, handles: impl Iterator<Item = CharacterHandle> + Clone) {
        let slots = handles.map(|handle| self.character_tree.address(handle.0));
        // One line of each comes first, so that the processor looks all their pages up at once.
        slots.clone().for_each(|slot| prefetch(slot.cast::<u8>(), 1));
        slots.for_each(|slot| prefetch(slot, 1));
    }

    #[inline]
    fn characters_mut(&mut self) -> (CharacterColliders<'_>, CharacterBoxes<'_>) {
        let (payloads, boxes) = self.tree_mut(TreeKind::Characters).split_mut();
        (CharacterColliders(payloads), CharacterBoxes(boxes))
    }
}
