//! The standard walk: bots that start all over a level, run in random directions and jump.

mod audit;
mod script;
mod spawn;

use glam::{DVec3, Vec3};
use octostep_controller::{
    Crowd, CrowdError, Input, Member, Mover, Settings, State, Status, StepError,
};
use octostep_spatial::{Aabb, ColliderId, Layers, Scene, SceneError, Triangle};
use rayon::prelude::*;

pub use script::{Crouching, Heading, Script};
pub use spawn::{Company, Spawner};

use crate::hash::Hash;
use crate::random::Random;

/// Metres below the level at which a bot respawns.
pub const FALL_LIMIT: f32 = 5.0;

#[derive(Clone, Debug)]
pub struct WalkOptions {
    pub bots: usize,
    pub ticks: u32,
    pub seed: u64,
    pub speed: f32,
    pub hz: f32,
    pub company: Company,
    pub crouching: Crouching,
    pub settings: Settings,
}

impl Default for WalkOptions {
    fn default() -> Self {
        let mut settings = Settings::default();
        settings.motor = settings.motor.instant();
        let (company, crouching) = Default::default();
        Self { bots: 256, ticks: 600, seed: 1, speed: 5.0, hz: 60.0, company, crouching, settings }
    }
}

#[derive(Debug, thiserror::Error)]
pub enum WalkError {
    #[error("there is no place to stand: no walkable floor has room for the character")]
    NoFloor,
    #[error("there is only room for {found} of {wanted} bots to start apart")]
    TooCrowded { found: usize, wanted: usize },
    #[error(transparent)]
    Step(#[from] StepError),
    #[error(transparent)]
    Scene(#[from] SceneError),
    #[error(transparent)]
    Crowd(#[from] CrowdError),
}

/// Where bots start and what they wish: all that another engine needs to take the same walk.
#[derive(Clone, Debug)]
pub struct Plan {
    pub starts: Vec<(Vec3, Script)>,
    /// The height at which a bot respawns.
    pub lowest: f32,
}

impl Plan {
    pub fn new(
        scene: &Scene,
        triangles: &[Triangle],
        options: &WalkOptions,
    ) -> Result<Self, WalkError> {
        let bounds = scene.iter().fold(Aabb::EMPTY, |all, placed| all.union(placed.bounds()));
        Self::within(bounds, scene, triangles, options)
    }

    /// With no `triangles`, all bots are spread evenly over `bounds`.
    pub fn within(
        bounds: Aabb,
        scene: &Scene,
        triangles: &[Triangle],
        options: &WalkOptions,
    ) -> Result<Self, WalkError> {
        options.settings.validate().map_err(StepError::from)?;
        let mut random = Random::new(options.seed);
        let spawner = Spawner {
            scene,
            triangles,
            bounds,
            settings: &options.settings.body,
            company: options.company,
        };
        let mut places = spawner.find(options.bots, &mut random.fork());
        let (found, wanted) = (places.len(), options.bots);
        if found < wanted {
            match options.company {
                _ if found == 0 => return Err(WalkError::NoFloor),
                Company::Crowd => return Err(WalkError::TooCrowded { found, wanted }),
                Company::Alone => places = places.into_iter().cycle().take(wanted).collect(),
            }
        }
        let start = |feet| (feet, Script::new(random.fork(), options.speed, options.crouching));
        Ok(Self {
            starts: places.into_iter().map(start).collect(),
            lowest: bounds.min.y - FALL_LIMIT,
        })
    }
}

#[derive(Clone, Debug)]
pub struct Bot {
    pub state: State,
    pub mover: Mover,
    /// Of the last tick.
    pub input: Input,
    pub spawn: Vec3,
    /// Where it last stood.
    pub last_stood: DVec3,
    script: Script,
    ground_before: Option<ColliderId>,
    idle_ticks: u32,
}

impl Bot {
    /// Takes the next input from its script.
    #[inline]
    fn decide(&mut self) {
        self.ground_before = self.state.body.ground().map(|ground| ground.target.collider);
        self.input = self.script.next(self.ground_before.is_some());
    }

    fn as_member<'a>(&'a mut self, settings: &'a Settings) -> Member<'a> {
        Member::new(&mut self.mover, settings, &mut self.state, &self.input)
    }
}

/// Sums over all bots and ticks.
#[derive(Clone, Copy, Debug, Default)]
pub struct Tally {
    pub ticks: u64,
    pub grounded: u64,
    /// Level metres.
    pub distance: f64,
    pub respawns: u64,
}

impl Tally {
    pub fn add(&mut self, moved: DVec3, is_grounded: bool) {
        self.ticks += 1;
        self.grounded += u64::from(is_grounded);
        self.distance += moved.with_y(0.0).length();
    }

    pub fn grounded_fraction(&self) -> f64 {
        self.grounded as f64 / self.ticks.max(1) as f64
    }

    pub fn mean_speed(&self, hz: f32) -> f64 {
        self.distance * f64::from(hz) / self.ticks.max(1) as f64
    }
}

/// Each tick is [`Walk::step`], which is what is timed, then [`Walk::settle`].
#[derive(Clone, Debug)]
pub struct Walk {
    pub scene: Scene,
    pub options: WalkOptions,
    pub bots: Vec<Bot>,
    pub tally: Tally,
    pub hash: Hash,
    lowest: f64,
    crowd: Crowd,
}

impl Walk {
    pub fn new(mut scene: Scene, plan: Plan, mut options: WalkOptions) -> Result<Self, WalkError> {
        if options.company == Company::Alone {
            options.settings.body.layers = Layers::NONE;
        }
        let bot = |(spawn, script): (Vec3, Script)| {
            let mut state = State::at(spawn);
            if options.company == Company::Crowd {
                state.body.publish(&options.settings.body, &mut scene)?;
            }
            let mover = Mover::new();
            let input = Input::default();
            let last_stood = spawn.as_dvec3();
            Ok(Bot {
                state,
                mover,
                input,
                spawn,
                last_stood,
                script,
                ground_before: None,
                idle_ticks: 0,
            })
        };
        let bots = plan.starts.into_iter().map(bot).collect::<Result<_, WalkError>>()?;
        Ok(Self {
            scene,
            options,
            bots,
            tally: Tally::default(),
            hash: Hash::default(),
            lowest: plan.lowest.into(),
            crowd: Crowd::new(),
        })
    }

    pub fn dt(&self) -> f32 {
        self.options.hz.recip()
    }

    /// Moves the world and every bot, on the threads of `pool` if there is one.
    pub fn step(&mut self, pool: Option<&rayon::ThreadPool>) -> Result<(), WalkError> {
        let dt = self.dt();
        self.scene.begin_tick(dt)?;
        if self.options.company == Company::Crowd {
            return Ok(self.step_crowd(pool, dt)?);
        }
        let scene = &self.scene;
        let settings = &self.options.settings;
        let step = |bot: &mut Bot| {
            bot.decide();
            bot.mover.step(settings, &mut bot.state, &bot.input, scene, dt).map(drop)
        };
        match pool {
            Some(pool) => {
                pool.install(|| self.bots.par_iter_mut().with_min_len(32).try_for_each(step))?;
            }
            None => self.bots.iter_mut().try_for_each(step)?,
        }
        Ok(())
    }

    fn step_crowd(&mut self, pool: Option<&rayon::ThreadPool>, dt: f32) -> Result<(), CrowdError> {
        let Self { scene, options: WalkOptions { settings, .. }, bots, crowd, .. } = self;
        let Some(pool) = pool else {
            bots.iter_mut().for_each(Bot::decide);
            return crowd.step(bots.iter_mut().map(|bot| bot.as_member(settings)), scene, dt);
        };
        pool.install(|| {
            bots.par_iter_mut().with_min_len(256).for_each(Bot::decide);
            crowd.par_step(bots.iter_mut().map(|bot| bot.as_member(settings)), scene, dt)
        })
    }

    pub fn has_fallen_out(&self, bot: &Bot) -> bool {
        bot.state.body.position.y < self.lowest
    }

    /// Tallies the tick, and respawns the bots that fell out.
    pub fn settle(&mut self) -> Result<(), WalkError> {
        for bot in &mut self.bots {
            let feet = bot.state.body.position;
            let moved = bot.mover.report().path.first().map_or(DVec3::ZERO, |start| feet - *start);
            let is_grounded = bot.state.status() == Status::Grounded;
            self.tally.add(moved, is_grounded);
            bot.idle_ticks = if moved.length() < 1e-4 { bot.idle_ticks + 1 } else { 0 };
            if is_grounded {
                bot.last_stood = feet;
            }
            if feet.y < self.lowest {
                self.tally.respawns += 1;
                bot.state.teleport(bot.spawn);
                if self.options.company == Company::Crowd {
                    bot.state.body.publish(&self.options.settings.body, &mut self.scene)?;
                }
            }
            self.hash.add_state(&bot.state);
        }
        Ok(())
    }
}
