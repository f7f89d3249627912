//! The standard walk on detailed art, where single steps can be dear and a mover can grow large.

use std::f32::consts::TAU;

use glam::{Vec3, vec3};
use octostep_controller::{Input, Mover};
use octostep_spatial::{Filter, Ray, Scene};
use serde_json::{Value, json};
use testbed::kit::on_circle;
use testbed::walk::{Plan, WalkOptions};

use crate::report::Report;
use crate::selection::Selection;
use crate::subject::Subject;
use crate::timing::{least_of_each, mean, timed};
use crate::walk::{Engine, InternalEdges, Jolt, Ours, Runner, Stance, Stepwise, interleave};

const BOTS: usize = 32;
/// Places that are searched for some that are indoors.
const CANDIDATES: usize = 1024;
/// How often each engine takes the walk. Each step counts with its least time.
const REPEATS: usize = 3;

pub fn compare(
    subject: &Subject,
    selection: &Selection,
    report: &mut Report,
) -> anyhow::Result<()> {
    let plan = &plan(subject)?;
    let (mut ours, mut jolts) = (Vec::new(), Vec::new());
    for _ in 0..REPEATS {
        ours.push(time_steps(Ours::new(&subject.scene, plan), plan)?);
        if selection.has("jolt") {
            let character = Jolt::character(InternalEdges::Ignored)?;
            jolts.push(time_steps(Jolt::new(subject, plan, &character)?, plan)?);
        }
    }
    let indoors = plan.starts.iter().filter(|(feet, _)| is_indoors(&subject.scene, *feet)).count();
    let (ns, mut details) = summary(ours);
    details["mover_bytes"] = largest_mover(subject, plan)?.into();
    details["started_indoors"] = indoors.into();
    report.add("dense", &subject.name, "octostep", ns, details);
    if !jolts.is_empty() {
        let (ns, details) = summary(jolts);
        report.add("dense", &subject.name, "jolt", ns, details);
    }
    Ok(())
}

/// The first of the standard walk's starts that are indoors, or just the first if too few are.
fn plan(subject: &Subject) -> anyhow::Result<Plan> {
    let options = WalkOptions { bots: CANDIDATES, ..WalkOptions::default() };
    let mut plan = Plan::new(&subject.scene, &subject.triangles, &options)?;
    let mut indoors = plan.starts.clone();
    indoors.retain(|(feet, _)| is_indoors(&subject.scene, *feet));
    if indoors.len() >= BOTS {
        plan.starts = indoors;
    }
    plan.starts.truncate(BOTS);
    Ok(plan)
}

/// Whether there is a roof overhead, and a wall in at least six of eight directions.
fn is_indoors(scene: &Scene, feet: Vec3) -> bool {
    let is_blocked = |way| scene.blocks_ray(Ray::new(feet + Vec3::Y * 1.6, way), &Filter::ALL);
    let around = (0..8u8).map(|eighth| on_circle(1.0, TAU * f32::from(eighth) / 8.0));
    is_blocked(Vec3::Y) && around.filter(|way| is_blocked(vec3(way.x, 0.0, way.y))).count() >= 6
}

/// One walk: each step's nanoseconds, and how far the bots got.
struct Timings {
    steps: Vec<f64>,
    progress: Value,
}

fn time_steps<E: Stepwise>(engine: E, plan: &Plan) -> anyhow::Result<Timings> {
    let mut steps = Vec::new();
    let progress = walk_with(engine, plan, |engine, character, input| {
        let (ns, result) = timed(|| engine.step(character, input));
        steps.push(ns);
        result
    })?;
    Ok(Timings { steps, progress })
}

/// The mean step, and the details of a row.
fn summary(walks: Vec<Timings>) -> (f64, Value) {
    let mut details = walks[0].progress.clone();
    let mut steps = least_of_each(walks.into_iter().map(|walk| walk.steps));
    steps.sort_by(f64::total_cmp);
    details["p999_ns"] = json!(steps[steps.len() * 999 / 1000] as u64);
    details["worst_ns"] = json!(steps[steps.len() - 1] as u64);
    (mean(&steps), details)
}

/// The most bytes that any mover holds between two steps, its heap included.
fn largest_mover(subject: &Subject, plan: &Plan) -> anyhow::Result<i64> {
    let new = allocation_counter::measure(|| drop(std::hint::black_box(Box::new(Mover::new()))));
    let (mut held, mut most) = (vec![new.bytes_max as i64; plan.starts.len()], 0);
    walk_with(Ours::new(&subject.scene, plan), plan, |ours, character, input| {
        let mut result = Ok(());
        held[character] +=
            allocation_counter::measure(|| result = ours.step(character, input)).bytes_current;
        most = most.max(held[character]);
        result
    })?;
    Ok(most)
}

/// Takes the walk, with `step` making each step. Returns how far the bots got.
fn walk_with<E: Engine>(
    engine: E,
    plan: &Plan,
    step: impl FnMut(&mut E, usize, &Input) -> anyhow::Result<()>,
) -> anyhow::Result<Value> {
    let mut runner = Runner::new(Measured { engine, step }, plan);
    interleave([&mut runner])?;
    Ok(runner.progress())
}

/// An engine whose every step goes through a function that measures it.
struct Measured<E, F> {
    engine: E,
    step: F,
}

impl<E: Engine, F: FnMut(&mut E, usize, &Input) -> anyhow::Result<()>> Engine for Measured<E, F> {
    fn tick(&mut self, inputs: &[Input]) -> anyhow::Result<()> {
        // With no inputs, an engine only advances its clock.
        self.engine.tick(&[])?;
        let mut inputs = inputs.iter().enumerate();
        inputs.try_for_each(|(character, input)| (self.step)(&mut self.engine, character, input))
    }

    fn stance(&self, character: usize) -> anyhow::Result<Stance> {
        self.engine.stance(character)
    }

    fn respawn(&mut self, character: usize, feet: Vec3) -> anyhow::Result<()> {
        self.engine.respawn(character, feet)
    }
}
