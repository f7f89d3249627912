//! The standard walk under the independent check, at several speeds and sizes.

use std::fmt::{self, Write};
use std::path::PathBuf;

use glam::{DVec3, Vec3};
use octostep_controller::{Button, Gait, Input, Status};
use octostep_level::{Level, Node, Triangle};
use testbed::check::{Checker, Fault};
use testbed::walk::{Crouching, Plan, Walk, WalkOptions};

/// Radius, height and crouch height.
const SIZES: [[f32; 3]; 4] = [[0.3, 1.8, 1.0], [0.15, 0.9, 0.5], [0.5, 2.2, 1.4], [0.4, 0.8, 0.8]];
const SPEEDS: [f32; 3] = [5.0, 1.0, 15.0];
/// Seeds that it takes to run every size at every speed, with crouching and without.
pub const VARIANTS: u64 = 24;

/// The walk for a seed. Multiples of [`VARIANTS`] are the standard one.
pub fn variant(seed: u64) -> WalkOptions {
    let mut options =
        WalkOptions { seed, speed: SPEEDS[seed as usize % 3], ..WalkOptions::default() };
    let body = &mut options.settings.body;
    [body.radius, body.height, body.crouch_height] = SIZES[seed as usize / 3 % 4];
    options.crouching = if seed % VARIANTS < 12 { Crouching::Never } else { Crouching::Sometimes };
    options
}

/// The slope limit in degrees, the step height and the snap distance. There are five, which shares
/// no factor with [`VARIANTS`], so that each meets every size and speed as the seed goes on.
const LIMITS: [[f32; 3]; 5] =
    [[30.0, 0.2, 0.1], [65.0, 0.6, 0.8], [30.0, 0.6, 0.4], [65.0, 0.2, 0.8], [45.0, 0.4, 0.1]];

/// The same walk with limits that aren't the default ones, chosen by its seed.
pub fn with_other_limits(mut options: WalkOptions) -> WalkOptions {
    let [degrees, step_height, snap_distance] = LIMITS[options.seed as usize % LIMITS.len()];
    let body = &mut options.settings.body;
    body.max_slope = degrees.to_radians();
    (body.step_height, body.snap_distance) = (step_height, snap_distance);
    options
}

pub fn level_of(triangles: Vec<Triangle>) -> Level {
    let mut level = Level::default();
    let mut node = Node::new("");
    node.triangles = triangles;
    level.nodes.push(node);
    level
}

/// The first fault of one bot, with all that it takes to see it again.
pub struct Failure {
    pub fault: Fault,
    pub options: WalkOptions,
    pub spawn: Vec3,
    pub feet: DVec3,
    /// Since the spawn.
    pub inputs: Vec<Input>,
}

/// Runs one walk, and returns each bot's first fault.
pub fn soak(level: &Level, options: WalkOptions) -> Vec<Failure> {
    let triangles = testbed::static_triangles(level);
    let (scene, _) = level.to_scene().expect("a valid level");
    let plan = Plan::new(&scene, &triangles, &options).expect("a floor");
    let checker = Checker::new(triangles.iter().map(Triangle::corners));
    let mut walk = Walk::new(scene, plan, options.clone()).expect("valid options");
    let mut histories = vec![Some(Vec::new()); options.bots];
    let mut failures = Vec::new();
    for _ in 0..options.ticks {
        walk.step(None).expect("a valid step");
        for (bot, history) in walk.bots.iter().zip(&mut histories) {
            history.iter_mut().for_each(|inputs| inputs.push(bot.input));
            if let Some(fault) = walk.fault(bot, &checker)
                && let Some(inputs) = history.take()
            {
                failures.push(Failure {
                    fault,
                    options: options.clone(),
                    spawn: bot.spawn,
                    feet: bot.state.body.position,
                    inputs,
                });
            }
        }
        walk.settle().expect("a valid respawn");
        for (_, history) in walk
            .bots
            .iter()
            .zip(&mut histories)
            .filter(|(bot, _)| bot.state.status() == Status::Spawned)
        {
            history.iter_mut().for_each(Vec::clear);
        }
    }
    failures
}

impl Failure {
    /// Saves the inputs and the level's static triangles, and returns the command that replays them.
    pub fn save(&self, level: &Level, folder: PathBuf) -> std::io::Result<String> {
        let mut csv = String::from("ticks,vx,vz,jump,crouch\n");
        for run in self.inputs.chunk_by(|a, b| a == b) {
            let wish = run[0].wish.vector();
            let [jump, crouch] =
                [run[0].jump == Button::Pressed, run[0].gait == Gait::Crouch].map(u8::from);
            _ = writeln!(csv, "{},{},{},{jump},{crouch}", run.len(), wish.x, wish.z);
        }
        let mut obj = String::new();
        for triangle in testbed::static_triangles(level) {
            triangle
                .corners()
                .iter()
                .for_each(|at| _ = writeln!(obj, "v {} {} {}", at.x, at.y, at.z));
            obj.push_str("f -3 -2 -1\n");
        }
        std::fs::create_dir_all(&folder)?;
        std::fs::write(folder.join("inputs.csv"), csv)?;
        std::fs::write(folder.join("level.obj"), obj)?;
        let Vec3 { x, y, z } = self.spawn;
        let body = &self.options.settings.body;
        let folder = folder.display();
        let [x, y, z] = [x, y, z].map(f64::from);
        Ok(format!(
            "cargo run -p demo -- replay {folder}/inputs.csv {folder}/level.obj --spawn {x},{y},{z} --set radius={} \
             --set height={} --set crouch_height={} --set max_slope={} --set step_height={} --set snap_distance={} \
             --set acceleration=inf --set air_acceleration=inf --set air_speed=inf",
            body.radius,
            body.height,
            body.crouch_height,
            body.max_slope.to_degrees().round(),
            body.step_height,
            body.snap_distance
        ))
    }
}

impl fmt::Display for Failure {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let name = self.fault.name();
        let seed = self.options.seed;
        let ticks = self.inputs.len();
        write!(
            formatter,
            "{name} with seed {seed}, {ticks} ticks after a spawn, at {:.4}",
            self.feet
        )
    }
}

/// Panics, with a replay, if the walk has a fault.
pub fn assert_clean(name: &str, level: &Level, options: WalkOptions) {
    if let Some(failure) = soak(level, options).first() {
        let folder =
            std::env::temp_dir().join(format!("octostep-soak-{name}-{}", failure.options.seed));
        panic!("{name}: {failure}\n{}", failure.save(level, folder).expect("a writable folder"));
    }
}
