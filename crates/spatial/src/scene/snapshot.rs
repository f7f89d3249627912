use super::hierarchy::Attachment;
use super::placed::Placement;
use super::{Clock, Presence};
use crate::{Capsule, Collider, ColliderId, Layers, Placed, Role, Scene, Shape, Tag, Track};

/// All of a scene that play changes: its clock, poses, switches, tracks, attachments and characters.
/// It holds no other geometry.
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
pub struct SceneSnapshot {
    #[cfg(feature = "serde")]
    pub(super) format: crate::internal::Format<2>,
    pub(super) clock: Clock,
    pub(super) next_id: u64,
    /// Lowest id first, as are the other lists.
    pub(super) colliders: Vec<SavedCollider>,
    pub(super) tracks: Vec<(ColliderId, Track)>,
    pub(super) attachments: Vec<(ColliderId, Attachment)>,
    pub(super) presences: Vec<(ColliderId, Presence)>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(super) struct SavedCollider {
    pub id: ColliderId,
    pub placement: Placement,
    pub character: Option<SavedCharacter>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(super) struct SavedCharacter {
    capsule: Capsule,
    layers: Layers,
    tag: Tag,
    user_data: u64,
}

impl SavedCharacter {
    fn of(collider: &Collider) -> Option<Self> {
        let (Role::Character, Some(&Shape::Capsule(capsule))) = (collider.role(), collider.shape())
        else {
            return None;
        };
        Some(Self {
            capsule,
            layers: collider.layers,
            tag: collider.tag,
            user_data: collider.user_data,
        })
    }

    pub fn to_collider(self) -> Collider {
        Collider::character(self.capsule)
            .with_layers(self.layers)
            .with_tag(self.tag)
            .with_user_data(self.user_data)
    }
}

impl SavedCollider {
    /// The collider as saved. Any but a character takes its geometry from `scene`, so must be in it.
    pub fn in_scene(&self, scene: &Scene) -> Option<Placed> {
        let collider = match self.character {
            Some(character) => character.to_collider(),
            None => scene.get(self.id)?.collider.clone(),
        };
        Some(Placed::new(self.id, collider, self.placement))
    }
}

impl SceneSnapshot {
    /// The [tick](Scene::tick) in which it was made.
    #[must_use]
    pub fn tick(&self) -> u64 {
        self.clock.tick
    }

    /// Forgets each collider that `keep` refuses, such as one that has been destroyed since.
    pub fn retain(&mut self, mut keep: impl FnMut(ColliderId) -> bool) {
        self.colliders.retain(|saved| keep(saved.id));
        let is_kept = |id| self.colliders.binary_search_by_key(&id, |saved| saved.id).is_ok();
        self.tracks.retain(|(id, _)| is_kept(*id));
        self.attachments.retain(|(id, attachment)| is_kept(*id) && is_kept(attachment.parent));
        self.presences.retain(|(id, _)| is_kept(*id));
    }

    pub(super) fn get(&self, id: ColliderId) -> Option<&SavedCollider> {
        self.colliders.get(self.colliders.binary_search_by_key(&id, |saved| saved.id).ok()?)
    }
}

impl Scene {
    /// Saves where everything is, to [restore](Self::restore) it or to [query](crate::Filter::as_of) it later.
    #[must_use]
    pub fn snapshot(&self) -> SceneSnapshot {
        let save = |placed: &Placed| SavedCollider {
            id: placed.id,
            placement: placed.placement,
            character: SavedCharacter::of(&placed.collider),
        };
        let mut colliders: Vec<_> = self.iter().map(save).collect();
        colliders.sort_unstable_by_key(|saved| saved.id);
        let characters = colliders.iter().filter(|saved| saved.character.is_some());
        let presences =
            characters.filter_map(|saved| Some((saved.id, self.get(saved.id)?.presence)));
        SceneSnapshot {
            #[cfg(feature = "serde")]
            format: Default::default(),
            clock: self.clock,
            next_id: self.next_id,
            tracks: self.tracks.iter().map(|(id, track)| (*id, track.clone())).collect(),
            attachments: self.hierarchy.iter().collect(),
            presences: presences.collect(),
            colliders,
        }
    }
}
