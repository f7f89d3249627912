//! The standard walk, by every engine.

mod jolt;
mod ours;
mod rapier;
mod spheres;

use glam::{DVec3, Vec3};
use octostep_controller::{Button, Input};
use octostep_spatial::{Collider, Octree, OctreeOptions, Scene, SimdTier, Triangle};
use serde_json::json;
use testbed::check::{Checker, Fault, Move};
use testbed::walk::{Plan, Script, Tally, WalkOptions};

pub use ours::Ours;

use crate::report::Report;
use crate::subject::Subject;
use crate::timing::timed;

pub const DT: f32 = 1.0 / 60.0;
const RADIUS: f32 = 0.3;
const HEIGHT: f32 = 1.8;
const STEP: f32 = 0.4;
const MAX_SLOPE: f32 = 50.0_f32.to_radians();
const GRAVITY: f32 = 30.0;
const JUMP_SPEED: f32 = 8.0;
/// Ticks that one engine runs before the next has its turn.
const TURN: u32 = 60;

/// Where a character is.
#[derive(Clone, Copy)]
pub struct Stance {
    pub feet: DVec3,
    pub is_grounded: bool,
}

pub trait Engine {
    /// Steps every character by its input.
    fn tick(&mut self, inputs: &[Input]) -> anyhow::Result<()>;
    fn stance(&self, character: usize) -> anyhow::Result<Stance>;
    fn respawn(&mut self, character: usize, feet: Vec3) -> anyhow::Result<()>;
}

/// For an engine with no motor: a tick's mean velocity, given and updating the rising speed.
fn motor(input: &Input, is_grounded: bool, rise: &mut f32) -> Vec3 {
    let wish = input.wish.vector();
    if input.jump == Button::Pressed {
        *rise = JUMP_SPEED;
    } else if is_grounded && *rise <= 0.0 {
        *rise = 0.0;
        return wish;
    }
    *rise -= GRAVITY * DT;
    wish.with_y(*rise + GRAVITY * DT / 2.0)
}

/// One engine's walk. Only [`Engine::tick`] is timed.
pub struct Runner<'a> {
    engine: Box<dyn Engine + 'a>,
    plan: &'a Plan,
    scripts: Vec<Script>,
    stances: Vec<Stance>,
    /// Checked after the walk, so that the check doesn't empty the caches between ticks.
    moves: Vec<(Stance, Stance, Input)>,
    tally: Tally,
    ns: f64,
}

impl<'a> Runner<'a> {
    pub fn new(engine: impl Engine + 'a, plan: &'a Plan) -> Self {
        let starts = plan.starts.iter();
        let start = |(feet, script): &(Vec3, Script)| {
            (script.clone(), Stance { feet: feet.as_dvec3(), is_grounded: false })
        };
        let (scripts, stances) = starts.map(start).unzip();
        Self {
            engine: Box::new(engine),
            plan,
            scripts,
            stances,
            moves: Vec::new(),
            tally: Tally::default(),
            ns: 0.0,
        }
    }

    fn tick(&mut self) -> anyhow::Result<()> {
        let inputs: Vec<_> = self
            .scripts
            .iter_mut()
            .zip(&self.stances)
            .map(|(script, stance)| script.next(stance.is_grounded))
            .collect();
        let (ns, result) = timed(|| self.engine.tick(&inputs));
        result?;
        self.ns += ns;
        for (index, (before, input)) in self.stances.iter_mut().zip(inputs).enumerate() {
            let after = self.engine.stance(index)?;
            self.tally.add(after.feet - before.feet, after.is_grounded);
            self.moves.push((*before, after, input));
            *before = after;
            if after.feet.y < self.plan.lowest.into() {
                let spawn = self.plan.starts[index].0;
                self.engine.respawn(index, spawn)?;
                *before = Stance { feet: spawn.as_dvec3(), is_grounded: false };
            }
        }
        Ok(())
    }

    /// For each character and tick.
    pub fn ns(&self) -> f64 {
        self.ns / self.tally.ticks as f64
    }

    fn details(&self, checker: &Checker) -> serde_json::Value {
        let fault = |&(before, after, input): &(Stance, Stance, Input)| {
            let wish = input.wish.vector();
            let stood = before.is_grounded && after.is_grounded && input.jump != Button::Pressed;
            let path = [before.feet, after.feet];
            let wish = stood.then(|| (wish * DT).as_dvec3());
            let (radius, height) = (RADIUS.into(), HEIGHT.into());
            checker.fault(&Move {
                path: &path,
                up: DVec3::Y,
                radius,
                height,
                max_slope: MAX_SLOPE.into(),
                step_height: STEP.into(),
                is_grounded: after.is_grounded,
                wish,
            })
        };
        let faults: Vec<_> = self.moves.iter().filter_map(fault).collect();
        let grounded = self.tally.grounded_fraction();
        let speed = self.tally.mean_speed(DT.recip());
        let mut details = json!({ "grounded_fraction": grounded, "mean_speed": speed });
        for kind in [Fault::Penetration, Fault::Crossing, Fault::Hovering, Fault::Snag] {
            details[kind.name()] = faults.iter().filter(|&&fault| fault == kind).count().into();
        }
        details
    }
}

/// Runs the standard walk's ticks, the runners taking turns.
pub fn interleave<'a: 'b, 'b>(
    runners: impl IntoIterator<Item = &'b mut Runner<'a>>,
) -> anyhow::Result<()> {
    let mut runners: Vec<_> = runners.into_iter().collect();
    for _ in 0..WalkOptions::default().ticks / TURN {
        runners.iter_mut().try_for_each(|runner| (0..TURN).try_for_each(|_| runner.tick()))?;
    }
    Ok(())
}

pub fn compare(subject: &Subject, report: &mut Report) -> anyhow::Result<()> {
    let plan = &subject.plan;
    let oldest = SimdTier::available().pop().unwrap_or_default();
    let octree =
        Octree::with_options(&subject.triangles, &[], &OctreeOptions::default().with_simd(oldest))?;
    let mut old_scene = Scene::with_simd(oldest);
    old_scene.insert(Collider::mesh(octree), Vec3::ZERO)?;
    let mut runners = [
        ("octostep".into(), Runner::new(Ours::new(&subject.scene, plan), plan)),
        ("jolt".into(), Runner::new(jolt::Jolt::new(subject)?, plan)),
        ("rapier".into(), Runner::new(rapier::Rapier::new(subject)?, plan)),
        ("spheres".into(), Runner::new(spheres::Spheres::new(subject)?, plan)),
        (format!("octostep-{}", oldest.name()), Runner::new(Ours::new(&old_scene, plan), plan)),
    ];
    interleave(runners.iter_mut().map(|(_, runner)| runner))?;
    let checker = Checker::new(subject.triangles.iter().map(Triangle::corners));
    for (engine, runner) in &runners {
        report.add("walk", &subject.name, engine, runner.ns(), runner.details(&checker));
    }
    Ok(())
}
