//! Takes the colliders at and under an entity to where their transforms have them.

use bevy_ecs::entity_disabling::Disabled;
use bevy_ecs::prelude::*;
use bevy_ecs::query::Allow;
use bevy_ecs::system::SystemParam;
use bevy_time::{Fixed, Time, Virtual};
use bevy_transform::components::Transform;

use super::tracker::{Pace, Writes};
use super::{Hierarchy, Placement, Teleport, Tracker};
use crate::fault::Faults;
use crate::spatial::{ColliderId, Pose, Scene, SceneError};
use crate::sync::Stale;
use crate::{Cause, CollisionScene};

#[derive(SystemParam)]
pub struct Mover<'w, 's> {
    scene: ResMut<'w, CollisionScene>,
    tracker: ResMut<'w, Tracker>,
    writes: Writes<'w, 's>,
    hierarchy: Hierarchy<'w, 's>,
    ticks: Res<'w, Time<Fixed>>,
    frames: Res<'w, Time<Virtual>>,
    faults: Faults<'w, 's>,
}

/// A collider at or under the entity that moved.
struct Part {
    entity: Entity,
    id: ColliderId,
    /// In the coordinates of that entity's pose.
    offset: Pose,
}

impl Mover<'_, '_> {
    /// Begins the scene's tick and makes its moves. Returns the entities whose colliders must be built again.
    pub fn begin_tick(&mut self) -> Result<Vec<Entity>, SceneError> {
        self.scene.scene.begin_tick(self.ticks.timestep().as_secs_f32())?;
        self.writes.tell(&mut self.tracker, Pace::Tick);
        let mut unbuilt = Vec::new();
        if self.tracker.motions.is_empty() {
            return Ok(unbuilt);
        }
        let (left, frame) = (self.ticks.overstep(), self.frames.delta());
        self.tracker.advance(if left < frame { 1.0 - left.div_duration_f32(frame) } else { 1.0 });
        for top in Vec::from_iter(self.tracker.motions.keys().copied()) {
            let has_moved = |entity| self.tracker.has_moved(entity);
            if has_moved(top)
                && !self.hierarchy.ancestors(top).any(has_moved)
                && let Err(cause) = self.move_family(top, &mut unbuilt)
            {
                self.faults.note(top, Err(cause));
            }
        }
        Ok(unbuilt)
    }

    /// The parts are attached to one hub, which is how the controller knows that they are one vehicle, and that
    /// the rider of a lift inside it belongs in it. They are attached only now, so a still level pays nothing for that.
    fn move_family(&mut self, top: Entity, unbuilt: &mut Vec<Entity>) -> Result<(), Cause> {
        let parent = self.tracker.placement(&self.hierarchy.lineage(top)?);
        let [was, is] = self.tracker.motions[&top].ticks.map(|local| parent.then(&local));
        let Some(parts) = self.parts_under(top, &is, unbuilt) else {
            // It has no colliders any more, so nothing is gained by drawing it late.
            self.scene.remove_anchor(top);
            self.tracker.forget(top);
            return Ok(());
        };
        let hub = match (self.scene.shape(top).or(self.scene.anchor(top)), &parts[..]) {
            (Some(hub), _) => hub,
            (None, []) => return Ok(()),
            (None, _) => self.scene.add_anchor(top, was.pose)?,
        };
        let scene = &mut self.scene.scene;
        for part in &parts {
            attach_in_place(scene, part.id, hub)?;
        }
        scene.move_to(hub, is.pose)?;
        let moved =
            parts.into_iter().map(|it| (it.entity, scene.move_within_parent(it.id, it.offset)));
        // A move that works ends no fault of a collider that is about to be built again.
        for (entity, result) in
            moved.chain([(top, Ok(()))]).filter(|(_, it)| it.is_err() || unbuilt.is_empty())
        {
            self.faults.note(entity, result.map_err(Cause::from));
        }
        Ok(())
    }

    /// `None` if no entity at or under `top` asks for a collider.
    fn parts_under(
        &self,
        top: Entity,
        placement: &Placement,
        unbuilt: &mut Vec<Entity>,
    ) -> Option<Vec<Part>> {
        let (mut parts, mut has_colliders) = (Vec::new(), false);
        let origin = Placement { pose: Pose::IDENTITY, ..*placement };
        self.hierarchy.descend(top, origin, |entity, parent| {
            let own =
                if entity == top { parent } else { parent.then(self.tracker.simulated(entity)?) };
            has_colliders |= self.tracker.built_for.contains_key(&entity);
            if self.tracker.is_built_otherwise(entity, &own.stretch) {
                unbuilt.push(entity);
            }
            if entity != top {
                let ids = [self.scene.shape(entity), self.scene.anchor(entity)];
                parts.extend(ids.into_iter().flatten().map(|id| Part {
                    entity,
                    id,
                    offset: own.pose,
                }));
            }
            Some(own)
        });
        has_colliders.then_some(parts)
    }
}

fn attach_in_place(scene: &mut Scene, part: ColliderId, hub: ColliderId) -> Result<(), SceneError> {
    if scene.parent(part) != Some(hub)
        && let (Some(whole), Some(own)) = (scene.get(hub), scene.get(part))
    {
        scene.attach(part, hub, whole.pose().relative(&own.pose()))?;
    }
    Ok(())
}

/// Puts what has been teleported, or given another parent, where it now is. It passes through nothing on the way.
pub fn teleport(
    (mut stale, mut scene, mut tracker): (ResMut<Stale>, ResMut<CollisionScene>, ResMut<Tracker>),
    transforms: Query<&Transform, Allow<Disabled>>,
    hierarchy: Hierarchy,
    mut faults: Faults,
    mut commands: Commands,
) {
    for top in std::mem::take(&mut stale.places) {
        commands.entity(top).try_remove::<Teleport>();
        let (Some(_), Ok(&transform)) = (tracker.simulated(top), transforms.get(top)) else {
            continue;
        };
        let lineage = match hierarchy.lineage(top) {
            Ok(lineage) => lineage,
            Err(cause) => {
                faults.note(top, Err(cause));
                continue;
            }
        };
        for &ancestor in &lineage {
            tracker.watch(ancestor, transforms.get(ancestor).ok(), &mut commands);
        }
        tracker.reset(top, transform);
        hierarchy.descend(top, tracker.placement(&lineage), |entity, parent| {
            let own = parent.then(tracker.simulated(entity)?);
            if tracker.is_built_otherwise(entity, &own.stretch) {
                stale.colliders.insert(entity);
            }
            scene.remove_anchor(entity);
            if let Some(id) = scene.shape(entity) {
                let scene = &mut scene.scene;
                let placed = scene.detach(id).and_then(|()| scene.teleport(id, own.pose));
                faults.note(entity, placed.map_err(Cause::from));
            }
            Some(own)
        });
    }
}
