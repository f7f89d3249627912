//! The playground's rules. It has no window, so a recording can run it anywhere.

mod balls;
mod command;
mod crates;
mod fixtures;
mod marks;
mod npcs;
#[cfg(test)]
mod tour;

use glam::Vec3;
use octostep_controller::hecs::{Entity, Ref, World};
use octostep_controller::{Event, Eye, FixedStep, Input, Mode, Mover, Settings, State, View, ecs};
use octostep_spatial::{Hit, Ray, Scene, Target};
use testbed::hash::Hash;
use testbed::walk::FALL_LIMIT;

pub use balls::Ball;
pub use command::{Action, Command};
pub use crates::Crate;
pub use marks::Mark;
pub use npcs::{MOST_NPCS, Npc};

use crate::machines::Machines;
use crate::spawn::Start;
use crate::stage::Stage;
use crates::Carrier;
use fixtures::Fixtures;
use npcs::Crowd;

/// Metres within which a door or a crate can be used.
const ARM: f32 = 3.0;
/// Metres a second that a shot gives an NPC, along the shot and upward.
const KNOCKBACK: f32 = 6.0;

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

    pub fn crowd_size(&self) -> usize {
        self.crowd.size()
    }

    /// Colliders move, then characters, then the characters' new poses are published.
    pub fn tick(&mut self, command: &Command) -> anyhow::Result<()> {
        self.scene.begin_tick(self.dt)?;
        self.obey(command)?;
        self.machines.advance(&mut self.scene, self.dt)?;
        self.move_props(command.view)?;
        self.crowd.steer(&mut self.world, self.dt);
        ecs::sync_colliders(&mut self.world, &mut self.scene, &mut self.links)?;
        ecs::step_characters(&mut self.world, &self.scene, self.dt)?;
        self.fixtures.launch_from_pads(&mut self.world);
        self.touch_machines()?;
        crates::take_pushes(&self.world);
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

    fn obey(&mut self, command: &Command) -> anyhow::Result<()> {
        let wind = self.fixtures.wind_on(&self.player().state.body);
        *self.world.get::<&mut Input>(self.player)? = command.input.with_acceleration(wind);
        command.actions.iter().try_for_each(|action| self.act(action, self.sight(command.view)))
    }

    fn act(&mut self, action: &Action, sight: Ray) -> anyhow::Result<()> {
        let (settings, state) =
            self.world.query_one_mut::<(&mut Settings, &mut State)>(self.player)?;
        match action {
            Action::Shoot => self.shoot(sight),
            Action::Throw => {
                let ball = Ball::thrown(&state.body, sight, &self.scene);
                self.world.spawn((ball,));
            }
            Action::Use => self.use_what_is_ahead(sight)?,
            Action::ToggleNoclip => state.motor.noclip ^= true,
            Action::ToggleFlying if state.motor.mode == Mode::Flying => state.stop_flying(),
            Action::ToggleFlying => state.start_flying(),
            Action::Respawn => state.teleport(self.start.home()),
            Action::SetCrowd(size) => self.resize_crowd(*size),
            Action::Configure(new) => settings.clone_from(new),
        }
        Ok(())
    }

    fn sight(&self, view: View) -> Ray {
        Ray::new(self.player().eye.position(1.0), view.forward(Vec3::Y))
    }

    fn first_in(&self, sight: Ray) -> Option<Hit<Target>> {
        let player = self.player();
        self.scene.cast_ray(sight, &player.state.body.filter(&player.settings.body))
    }

    fn shoot(&mut self, sight: Ray) {
        let Some(hit) = self.first_in(sight) else { return };
        self.machines.operate(hit.target.collider, self.scene.time());
        let entity = self.links.entity(hit.target.collider);
        match entity.and_then(|it| self.world.query_one_mut::<(&mut Npc, &mut State)>(it).ok()) {
            Some((npc, state)) => {
                npc.hit_at = Some(self.scene.time());
                state.add_impulse((sight.direction.with_y(0.0) + Vec3::Y) * KNOCKBACK);
            }
            None => marks::leave(&mut self.marks, &hit, &self.scene),
        }
    }

    fn use_what_is_ahead(&mut self, sight: Ray) -> anyhow::Result<()> {
        if self.held.take().is_none()
            && let Some(hit) = self.first_in(sight.with_max_distance(ARM))
        {
            self.held = crates::find(&self.world, hit.target.collider);
            self.fixtures.toggle_door(hit.target.collider, &mut self.scene)?;
            self.machines.operate(hit.target.collider, self.scene.time());
        }
        Ok(())
    }

    fn resize_crowd(&mut self, size: usize) {
        let player = self.player().state.position();
        self.crowd.resize(size, player, &mut self.world, &self.scene);
    }

    fn move_props(&mut self, view: View) -> anyhow::Result<()> {
        let sight = self.sight(view);
        let ground = self.player().state.body.ground().map(|ground| ground.target.collider);
        let thrower = self.player().state.body.collider;
        let carrier = Carrier { held: &mut self.held, sight, ground };
        crates::advance(&mut self.world, &mut self.scene, carrier, self.lowest, self.dt)?;
        balls::advance(&mut self.world, &self.scene, thrower, self.dt);
        Ok(())
    }

    fn touch_machines(&mut self) -> anyhow::Result<()> {
        let (settings, state) = self.world.query_one_mut::<(&Settings, &mut State)>(self.player)?;
        self.turned_to = self.machines.touch(&settings.body, state, &self.scene);
        Ok(())
    }

    /// Sends back whoever fell out or was crushed.
    fn respawn_the_lost(&mut self) {
        for (state, mover, npc) in self.world.query_mut::<(&mut State, &Mover, Option<&Npc>)>() {
            let is_crushed =
                mover.report().events.iter().any(|event| matches!(event, Event::Crushed { .. }));
            if is_crushed || state.position().y < self.lowest && !state.motor.noclip {
                state.teleport(npc.map_or(self.start.home(), |npc| npc.home.as_dvec3()));
            }
        }
    }
}
