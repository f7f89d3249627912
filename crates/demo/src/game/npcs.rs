//! A crowd that wanders, on the player's own controller.

use glam::{Vec3, Vec3Swizzles};
use octostep_controller::hecs::{Entity, World};
use octostep_controller::{Eye, Input, Mover, Settings, State};
use octostep_level::Level;
use octostep_spatial::{Aabb, Scene};
use testbed::random::Random;
use testbed::walk::{Company, Spawner};

pub const MOST_NPCS: usize = 4000;
/// Metres from the player in which they appear, in a level with no node named `crowd`.
const AROUND: f32 = 25.0;
/// Seconds between changes of mind, on average.
const PATIENCE: f32 = 3.0;

/// Kilograms. They shove each other, and a player who has a mass too.
const MASS: f32 = 70.0;

pub struct Npc {
    pub home: Vec3,
    /// The scene's time when it was last shot.
    pub hit_at: Option<f64>,
}

pub struct Crowd {
    field: Option<Aabb>,
    members: Vec<Entity>,
    random: Random,
}

impl Crowd {
    pub fn of(level: &Level) -> Self {
        let node = level.find("crowd").map(|index| &level.nodes[index]);
        Self {
            field: node.map(|node| Aabb::from_center(node.pose.translation, node.scale)),
            members: Vec::new(),
            random: Random::new(5),
        }
    }

    pub fn first_size(&self) -> usize {
        if self.field.is_some() { 125 } else { 0 }
    }

    pub fn size(&self) -> usize {
        self.members.len()
    }

    pub fn resize(&mut self, size: usize, player: Vec3, world: &mut World, scene: &Scene) {
        let Self { field, members, random } = self;
        let mut settings = Settings::default();
        settings.body.mass = Some(MASS);
        for entity in members.drain(size.min(members.len())..) {
            world.despawn(entity).ok();
        }
        let bounds = field.unwrap_or(Aabb::from_center(player, Vec3::splat(AROUND)));
        let spawner = Spawner {
            scene,
            triangles: &[],
            bounds,
            settings: &settings.body,
            company: Company::Crowd,
        };
        for home in spawner.find(size.min(MOST_NPCS) - members.len(), random) {
            let npc = Npc { home, hit_at: None };
            let state = State::at(home);
            let eye = Eye::of(&settings.body, &state.body);
            members.push(world.spawn((
                npc,
                settings.clone(),
                state,
                Input::default(),
                Mover::new(),
                eye,
            )));
        }
    }

    pub fn steer(&mut self, world: &mut World, dt: f32) {
        let Self { field, random, .. } = self;
        for (state, input) in world.query_mut::<(&State, &mut Input)>().with::<&Npc>() {
            let to_middle =
                field.map(|field| (field.center() - state.position(), field.size().x / 2.0));
            if let Some((way, _)) =
                to_middle.filter(|(way, reach)| way.xz().abs().max_element() > *reach)
            {
                *input = Input::at_velocity(way.with_y(0.0).normalize() * 2.0);
            } else if random.between(0.0, PATIENCE) < dt || *input == Input::default() {
                *input = Input::at_velocity(random.heading() * random.between(0.8, 3.0));
            }
        }
    }
}
