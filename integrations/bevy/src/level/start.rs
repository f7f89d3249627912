//! Where a level's player starts.

use bevy_ecs::prelude::*;
use bevy_ecs::system::SystemParam;
use octostep_level::{Kind, Level, Node, Start, StartOptions};

use super::Marks;
use crate::controller::BodySettings;
use crate::motion::Hierarchy;
use crate::spatial::{Pose, Scene};

#[derive(SystemParam)]
pub struct Starts<'w, 's> {
    nodes: Query<'w, 's, (Entity, &'static Marks)>,
    hierarchy: Hierarchy<'w, 's>,
}

impl Starts<'_, '_> {
    /// The first spawn, or else a good place on the main floor.
    pub fn find(
        &self,
        scene: &Scene,
        body: &BodySettings,
        pose_of: impl Fn(Entity) -> Pose,
    ) -> Option<Start> {
        let mut options = StartOptions::default();
        (options.radius, options.height) = (body.radius, body.height);
        (options.step_height, options.max_slope) = (body.step_height, body.max_slope);
        let spawns = self.nodes.iter().filter(|(_, marks)| marks.kind == Kind::Spawn);
        let mut level = Level::default();
        if let Some(first) =
            spawns.map(|(entity, _)| entity).min_by_key(|&entity| self.place_in_file(entity))
        {
            let spawn = level.nodes.push_mut(Node::new(""));
            (spawn.kind, spawn.pose) = (Some(Kind::Spawn), pose_of(first));
        }
        level.start(scene, &options)
    }

    /// Which child it is of each of its ancestors, from the root down. A query's own order depends on components.
    fn place_in_file(&self, entity: Entity) -> Vec<Option<usize>> {
        let mut line = self.hierarchy.lineage(entity).unwrap_or_default();
        line.push(entity);
        let place = |&[parent, child]: &[Entity; 2]| {
            self.hierarchy.children(parent).iter().position(|&it| it == child)
        };
        line.array_windows().map(place).collect()
    }
}
