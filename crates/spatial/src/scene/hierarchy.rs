//! Which colliders are attached to which.

use std::collections::{BTreeMap, BTreeSet};

use crate::{ColliderId, Pose};

/// Where a collider is fixed to its parent.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(super) struct Attachment {
    pub parent: ColliderId,
    /// In the parent's coordinates.
    pub offset: Pose,
}

/// A forest of colliders. Those that have neither a parent nor a child aren't in it.
#[derive(Clone, Debug, Default)]
pub(super) struct Hierarchy {
    by_child: BTreeMap<ColliderId, Attachment>,
    /// Each parent, with each of its children.
    by_parent: BTreeSet<(ColliderId, ColliderId)>,
}

impl Hierarchy {
    /// The most parents that a collider may have above it.
    pub const MAX_DEPTH: usize = 32;

    #[inline]
    pub fn is_empty(&self) -> bool {
        self.by_child.is_empty()
    }

    #[inline]
    pub fn get(&self, child: ColliderId) -> Option<Attachment> {
        self.by_child.get(&child).copied()
    }

    /// Every attachment, lowest child first.
    pub fn iter(&self) -> impl Iterator<Item = (ColliderId, Attachment)> {
        self.by_child.iter().map(|(&child, &attachment)| (child, attachment))
    }

    pub fn children(&self, parent: ColliderId) -> impl Iterator<Item = (ColliderId, Pose)> {
        let pairs = self.by_parent.range((parent, ColliderId(0))..=(parent, ColliderId(u64::MAX)));
        pairs.filter_map(|&(_, child)| Some((child, self.get(child)?.offset)))
    }

    /// Whether attaching would leave a forest that is no deeper than allowed.
    pub fn can_attach(&self, child: ColliderId, parent: ColliderId) -> bool {
        let above = std::iter::successors(Some(parent), |&id| Some(self.get(id)?.parent));
        above.clone().all(|id| id != child) && above.count() + self.height(child) <= Self::MAX_DEPTH
    }

    fn height(&self, id: ColliderId) -> usize {
        self.children(id).map(|(child, _)| 1 + self.height(child)).max().unwrap_or(0)
    }

    /// Attaches `child`, or with `None` detaches it.
    pub fn set(&mut self, child: ColliderId, attachment: Option<Attachment>) {
        let old = match attachment {
            Some(attachment) => self.by_child.insert(child, attachment),
            None => self.by_child.remove(&child),
        };
        let (old, new) = (old.map(|old| old.parent), attachment.map(|new| new.parent));
        if old != new {
            old.inspect(|&parent| _ = self.by_parent.remove(&(parent, child)));
            self.by_parent.extend(new.map(|parent| (parent, child)));
        }
    }

    /// Detaches a collider from its parent, and its children from it.
    pub fn remove(&mut self, id: ColliderId) {
        self.set(id, None);
        loop {
            let Some((child, _)) = self.children(id).next() else { return };
            self.set(child, None);
        }
    }
}
