//! Walks up and down the entities' hierarchy.

use bevy_ecs::entity_disabling::Disabled;
use bevy_ecs::prelude::*;
use bevy_ecs::query::Allow;
use bevy_ecs::system::SystemParam;

use crate::Cause;

/// The most ancestors that an entity may have. Bevy doesn't refuse a loop of parents, so there must be some limit.
pub const MAX_DEPTH: usize = 1024;

#[derive(SystemParam)]
pub struct Hierarchy<'w, 's> {
    parents: Query<'w, 's, &'static ChildOf, Allow<Disabled>>,
    children: Query<'w, 's, &'static Children, Allow<Disabled>>,
}

impl Hierarchy<'_, '_> {
    pub fn parent(&self, entity: Entity) -> Option<Entity> {
        self.parents.get(entity).ok().map(ChildOf::parent)
    }

    pub fn children(&self, entity: Entity) -> &[Entity] {
        self.children.get(entity).map_or(&[], |children| children)
    }

    /// Nearest first.
    pub fn ancestors(&self, entity: Entity) -> impl Iterator<Item = Entity> {
        std::iter::successors(self.parent(entity), |&entity| self.parent(entity))
            .take(MAX_DEPTH + 1)
    }

    /// The ancestors from the root down. Only once this has succeeded is it safe to [descend](Self::descend).
    pub fn lineage(&self, entity: Entity) -> Result<Vec<Entity>, Cause> {
        let mut lineage = Vec::from_iter(self.ancestors(entity));
        lineage.reverse();
        if lineage.len() > MAX_DEPTH { Err(Cause::TooDeep) } else { Ok(lineage) }
    }

    /// Visits `top` and all under it, each parent before its children. Each entity is given what its parent
    /// returned, and with `None` its children are left out.
    pub fn descend<T: Copy>(
        &self,
        top: Entity,
        first: T,
        mut visit: impl FnMut(Entity, T) -> Option<T>,
    ) {
        let (mut next, mut waiting) = (Some((top, first)), Vec::new());
        while let Some((entity, inherited)) = next {
            if let Some(passed_on) = visit(entity, inherited) {
                waiting.extend(self.children(entity).iter().rev().map(|&child| (child, passed_on)));
            }
            next = waiting.pop();
        }
    }
}
