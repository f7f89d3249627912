//! The playground's rules. It has no window, so a recording can run it anywhere.

mod balls;
mod crates;
mod fixtures;
mod npcs;
mod player;
#[cfg(test)]
mod tour;

use glam::Vec3;
use octostep_controller::hecs::{Entity, Ref, World};
use octostep_controller::{Eye, FixedStep, Input, Mover, Settings, State, View, ecs};
use octostep_spatial::Scene;
use serde::{Deserialize, Serialize};
use testbed::hash::Hash;
use testbed::walk::FALL_LIMIT;

pub use balls::Ball;
pub use crates::Crate;
pub use npcs::{MOST_NPCS, Npc};
pub use player::Mark;

use crate::machines::Machines;
use crate::spawn::Start;
use crate::stage::Stage;
use fixtures::Fixtures;
use npcs::Crowd;

/// All that the player does in one tick.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Command {
    pub input: Input,
    pub view: View,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub actions: Vec<Action>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Action {
    Shoot,
    Throw,
    Use,
    ToggleNoclip,
    ToggleFlying,
    Respawn,
    SetCrowd(usize),
    Configure(Box<Settings>),
}

pub struct Game {
    pub world: World,
    pub scene: Scene,
    pub start: Start,
    pub dt: f32,
    pub marks: Vec<Mark>,
    /// The way that a teleporter has turned the player in the last tick.
    pub turned_to: Option<Vec3>,
    links: ecs::Links,
    player: Entity,
    /// The crate in the player's hands.
    held: Option<Entity>,
    fixtures: Fixtures,
    machines: Machines,
    crowd: Crowd,
    /// The height at which things have fallen out.
    lowest: f32,
}

/// The player's components.
pub struct Player<'a> {
    pub settings: Ref<'a, Settings>,
    pub state: Ref<'a, State>,
    pub mover: Ref<'a, Mover>,
    pub eye: Ref<'a, Eye>,
}

impl Game {
    pub fn new(
        stage: &Stage,
        mut settings: Settings,
        start: Start,
        hz: f32,
    ) -> anyhow::Result<Self> {
        let mut world = World::new();
        let mut scene = stage.scene.clone();
        let fixtures = Fixtures::install(stage, &mut scene)?;
        let machines = Machines::install(stage, &mut scene)?;
        settings.surfaces.clone_from(&fixtures.surfaces);
        crates::spawn(&stage.level, &mut world, &mut scene)?;
        let mut game = Self {
            player: world.spawn(ecs::character(settings, State::at(start.feet))),
            world,
            scene,
            start,
            dt: FixedStep::new(hz)?.dt(),
            marks: Vec::new(),
            turned_to: None,
            links: ecs::Links::default(),
            held: None,
            fixtures,
            machines,
            crowd: Crowd::of(&stage.level),
            lowest: stage.level.bounds().min.y - FALL_LIMIT,
        };
        game.resize_crowd(game.crowd.first_size());
        Ok(game)
    }

    pub fn player(&self) -> Player<'_> {
        let entity = self.world.entity(self.player).expect("the player is never despawned");
        let parts = || {
            Some(Player {
                settings: entity.get::<&_>()?,
                state: entity.get::<&_>()?,
                mover: entity.get::<&_>()?,
                eye: entity.get::<&_>()?,
            })
        };
        parts().expect("it has a character's components")
    }

    /// Colliders move, then characters, then the characters' new poses are published.
    pub fn tick(&mut self, command: &Command) -> anyhow::Result<()> {
        self.scene.begin_tick(self.dt)?;
        self.obey(command)?;
        self.machines.advance(&mut self.scene, self.dt)?;
        self.move_crates(command.view)?;
        self.move_balls();
        self.steer_npcs();
        ecs::sync_colliders(&mut self.world, &mut self.scene, &mut self.links)?;
        ecs::step_characters(&mut self.world, &self.scene, self.dt)?;
        self.launch_from_pads();
        self.touch_machines()?;
        self.push_crates();
        self.respawn_the_lost();
        Ok(ecs::publish_characters(&mut self.world, &mut self.scene, &mut self.links)?)
    }

    /// Of everything that moves.
    pub fn hash(&self) -> Hash {
        let mut hash = Hash::default();
        for entity in &self.world {
            entity.get::<&State>().inspect(|state| hash.add_state(state));
            entity.get::<&Ball>().inspect(|ball| hash.add_floats(ball.flight.position.to_array()));
            entity.get::<&Crate>().inspect(|a_crate| {
                hash.add_floats(a_crate.pose(&self.scene).translation.to_array())
            });
        }
        hash
    }
}
