//! Takes an engine through a plan, times it, and checks its moves.

use glam::{DVec3, Vec3};
use octostep_controller::{Button, Input};
use serde_json::json;
use testbed::check::{Checker, Fault, Move};
use testbed::walk::{Plan, Script, Tally, WalkOptions};

use super::{DT, Engine, HEIGHT, MAX_SLOPE, RADIUS, STEP, Stance};
use crate::timing::timed;

/// Ticks that one engine runs before the next has its turn.
const TURN: u32 = 60;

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

    /// How much of the time the characters stood, and how fast they got along.
    pub fn progress(&self) -> serde_json::Value {
        let speed = self.tally.mean_speed(DT.recip());
        json!({ "grounded_fraction": self.tally.grounded_fraction(), "mean_speed": speed })
    }

    /// The same, with a count of each kind of fault.
    pub fn progress_and_faults(&self, checker: &Checker) -> serde_json::Value {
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
        let mut details = self.progress();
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
