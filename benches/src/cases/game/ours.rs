//! Entities in hecs, with a view and an eye each, moved by `ecs::tick`.

use glam::Vec3;
use octostep_controller::hecs::{Entity, EntityBuilder, World};
use octostep_controller::{Input, Settings, State, Status, ecs};
use octostep_spatial::{Aabb, Collider, Pose, Scene, VolumeKind};
use testbed::walk::Plan;

use super::fixtures::{Fixtures, PLATFORM_HALF_SIZE, Platform, TRIGGER_HALF_SIZE};
use crate::subject::Subject;
use crate::walk::{DT, Engine, Stance};

/// Says which of a tick's inputs is a character's.
struct Bot(usize);

pub struct OurGame<'a> {
    world: World,
    scene: Scene,
    links: ecs::Links,
    characters: Vec<Entity>,
    platforms: Vec<(Entity, &'a Platform)>,
    time: f32,
}

impl<'a> OurGame<'a> {
    pub fn new(subject: &Subject, plan: &Plan, fixtures: &'a Fixtures) -> Self {
        let mut world = World::new();
        let trigger =
            Collider::volume(VolumeKind::Trigger, Aabb::from_center(Vec3::ZERO, TRIGGER_HALF_SIZE));
        for &center in &fixtures.triggers {
            world.spawn((trigger.clone(), Pose::at(center)));
        }
        let slab = Collider::solid(Aabb::from_center(Vec3::ZERO, PLATFORM_HALF_SIZE));
        let platforms = fixtures.platforms.iter().map(|platform| {
            (world.spawn((slab.clone(), Pose::at(platform.center_at(0.0)))), platform)
        });
        let platforms = platforms.collect();
        let characters = plan.starts.iter().enumerate().map(|(index, (feet, _))| {
            let mut bot = EntityBuilder::new();
            bot.add_bundle(ecs::character(Settings::default(), State::at(*feet))).add(Bot(index));
            world.spawn(bot.build())
        });
        let characters = characters.collect();
        let (scene, links) = (subject.scene.clone(), ecs::Links::default());
        Self { world, scene, links, characters, platforms, time: 0.0 }
    }
}

impl Engine for OurGame<'_> {
    fn tick(&mut self, inputs: &[Input]) -> anyhow::Result<()> {
        self.time += DT;
        for &(entity, platform) in &self.platforms {
            *self.world.query_one_mut::<&mut Pose>(entity)? =
                Pose::at(platform.center_at(self.time));
        }
        for (component, Bot(index)) in self.world.query_mut::<(&mut Input, &Bot)>() {
            *component = inputs[*index];
        }
        Ok(ecs::tick(&mut self.world, &mut self.scene, &mut self.links, DT)?)
    }

    fn stance(&self, character: usize) -> anyhow::Result<Stance> {
        let state = self.world.get::<&State>(self.characters[character])?;
        Ok(Stance { feet: state.body.position, is_grounded: state.status() == Status::Grounded })
    }

    fn respawn(&mut self, character: usize, feet: Vec3) -> anyhow::Result<()> {
        self.world.query_one_mut::<&mut State>(self.characters[character])?.teleport(feet);
        Ok(())
    }
}
