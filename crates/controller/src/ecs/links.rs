use std::collections::BTreeMap;

use hecs::{Entity, World};
use octostep_spatial::{Collider, ColliderId, Pose, Scene};

use crate::State;

/// Which entity each collider belongs to. Keep one for each pair of a world and a scene.
#[derive(Clone, Debug, Default)]
pub struct Links {
    pub(super) entities: BTreeMap<ColliderId, Entity>,
}

/// Marks an entity whose collider is in the scene, with the pose that both last agreed on.
pub(super) struct Linked {
    pub id: ColliderId,
    pub agreed: Pose,
}

/// Marks a character whose collider is in the scene.
pub(super) struct Published(pub ColliderId);

impl Links {
    /// The entity of a collider that a query hit or an event names.
    #[must_use]
    pub fn entity(&self, collider: ColliderId) -> Option<Entity> {
        self.entities.get(&collider).copied()
    }

    /// Removes each collider whose entity is gone, or has lost the components that made it.
    pub(super) fn remove_the_departed(&mut self, world: &mut World, scene: &mut Scene) {
        type Owner<'a> =
            (Option<(&'a Linked, &'a Collider, &'a Pose)>, Option<(&'a Published, &'a State)>);
        let mut owners = world.view_mut::<Owner>();
        let has_departed = |&id: &ColliderId, &mut entity: &mut Entity| {
            let Some((collider, character)) = owners.get_mut(entity) else { return true };
            let is_collider = collider.is_some_and(|(linked, ..)| linked.id == id);
            let is_character = character.is_some_and(|(published, state)| {
                published.0 == id && state.body.collider.is_none_or(|own| own == id)
            });
            !is_collider && !is_character
        };
        let departed: Vec<_> = self.entities.extract_if(.., has_departed).collect();
        drop(owners);
        for (id, entity) in departed {
            // The game may have removed the collider or the entity already.
            scene.remove(id).ok();
            if world.get::<&Linked>(entity).is_ok_and(|linked| linked.id == id) {
                world.remove_one::<Linked>(entity).ok();
            } else {
                world.remove_one::<Published>(entity).ok();
            }
        }
    }
}
