use std::collections::{BTreeMap, BTreeSet};
use std::fs::File;
use std::io::{Write, stdout};
use std::time::{Duration, Instant};

use anyhow::Context;
use glam::DVec3;

use octostep_controller::Event;
use octostep_spatial::{SimdTier, Triangle};
use serde_json::json;
use testbed::check::{Checker, Fault};
use testbed::walk::{Company, Plan, Walk, WalkOptions};

use super::places::Places;
use super::trace::Trace;
use crate::cli;
use crate::files::warn;
use crate::machines::Machines;
use crate::stage::Stage;

/// Places of each kind that the text lists.
const LISTED: usize = 10;

#[derive(Default)]
struct Findings {
    time: Duration,
    fell: Places,
    stuck: Places,
    stuck_bots: BTreeSet<usize>,
    faults: Option<BTreeMap<&'static str, u64>>,
}

pub fn run(options: &cli::Walk) -> anyhow::Result<()> {
    let stage = Stage::load(options.level.as_deref(), &options.loading)?;
    let standard = WalkOptions::default();
    let walk_options = WalkOptions {
        bots: options.bots as usize,
        ticks: options.ticks,
        seed: options.seed,
        speed: options.speed,
        hz: options.stepping.hz(),
        company: if options.crowd { Company::Crowd } else { Company::Alone },
        settings: options.stepping.settings(stage.suited(standard.settings))?,
        ..standard
    };
    stage.warnings().for_each(warn);
    let mut scene = stage.scene.clone();
    let mut machines = Machines::install(&stage, &mut scene)?;
    let triangles = testbed::static_triangles(&stage.level);
    let plan = Plan::new(&scene, &triangles, &walk_options).with_context(|| stage.name.clone())?;
    let checker = options.check.then(|| Checker::new(triangles.iter().map(Triangle::corners)));
    let mut walk = Walk::new(scene, plan, walk_options)?;
    let findings = take(&mut walk, &mut machines, options, checker.as_ref())?;
    if let Some(path) = &options.map {
        let marks = [(&findings.fell, [235, 50, 45]), (&findings.stuck, [255, 210, 40])];
        super::map::save(path, &walk.scene, stage.level.bounds(), marks)?;
    }
    Ok(if options.json { print_json(&walk, &findings) } else { print_text(&walk, &findings) }?)
}

fn take(
    walk: &mut Walk,
    machines: &mut Machines,
    options: &cli::Walk,
    checker: Option<&Checker>,
) -> anyhow::Result<Findings> {
    let threads = rayon::ThreadPoolBuilder::new().num_threads(options.threads.into());
    let pool = (options.threads > 1).then(|| threads.build()).transpose().context("--threads")?;
    let unwritable =
        || format!("{}: can't be written", options.trace.clone().unwrap_or_default().display());
    let mut trace = options
        .trace
        .as_ref()
        .map(|path| Trace::new(File::create(path)?))
        .transpose()
        .with_context(unwritable)?;
    let mut trace_all = |walk: &Walk| {
        let Some(trace) = &mut trace else { return Ok(()) };
        let mut bots = walk.bots.iter().enumerate();
        bots.try_for_each(|(index, bot)| trace.add(walk.scene.tick(), index, &bot.state))
            .with_context(unwritable)
    };
    let mut findings = Findings {
        faults: checker.map(|_| Fault::ALL.map(|fault| (fault.name(), 0)).into()),
        ..Findings::default()
    };
    trace_all(walk)?;
    let ticks = 0..options.ticks;
    #[cfg(not(target_arch = "wasm32"))]
    let ticks = indicatif::ProgressIterator::progress(ticks);
    for _ in ticks {
        // Bots set nothing off, so only trains run.
        if !machines.is_empty() {
            let dt = walk.dt();
            walk.scene.end_tick();
            machines.advance(&mut walk.scene, dt)?;
        }
        let start = Instant::now();
        walk.step(pool.as_ref()).context("--speed, --hz or --set")?;
        findings.time += start.elapsed();
        findings.note(walk, checker);
        walk.settle()?;
        trace_all(walk)?;
    }
    trace.map(Trace::finish).transpose().with_context(unwritable)?;
    findings.fell.sort_worst_first();
    findings.stuck.sort_worst_first();
    Ok(findings)
}

impl Findings {
    fn note(&mut self, walk: &Walk, checker: Option<&Checker>) {
        for (index, bot) in walk.bots.iter().enumerate() {
            if walk.has_fallen_out(bot) {
                self.fell.add(bot.last_stood);
            }
            let is_stuck =
                bot.mover.report().events.contains(&Event::Stuck) || walk.has_become_trapped(bot);
            if is_stuck && self.stuck_bots.insert(index) {
                self.stuck.add(bot.state.body.position);
            }
            if let Some((faults, fault)) =
                self.faults.as_mut().zip(checker.and_then(|checker| walk.fault(bot, checker)))
            {
                *faults.entry(fault.name()).or_default() += 1;
            }
        }
    }

    fn ns_per_tick(&self, walk: &Walk) -> f64 {
        self.time.as_nanos() as f64 / walk.tally.ticks as f64
    }
}

fn print_json(walk: &Walk, findings: &Findings) -> std::io::Result<()> {
    let Walk { options, tally, .. } = walk;
    let summary = json!({
        "bots": options.bots, "ticks": options.ticks, "ns_per_tick": findings.ns_per_tick(walk),
        "simd": SimdTier::detect().name(), "grounded_fraction": tally.grounded_fraction(),
        "mean_speed": tally.mean_speed(options.hz), "respawns": tally.respawns, "state_hash": walk.hash.to_string(),
        "fell": findings.fell, "stuck": findings.stuck, "faults": findings.faults,
    });
    writeln!(stdout(), "{summary}")
}

fn print_text(walk: &Walk, findings: &Findings) -> std::io::Result<()> {
    let Walk { options, tally, .. } = walk;
    let mut out = stdout().lock();
    writeln!(out, "{} bots, {} ticks", options.bots, options.ticks)?;
    writeln!(
        out,
        "  time        {:.0} ns a character-tick, with {}",
        findings.ns_per_tick(walk),
        SimdTier::detect().name()
    )?;
    writeln!(out, "  grounded    {:.1}%", tally.grounded_fraction() * 100.0)?;
    writeln!(out, "  mean speed  {:.2} m/s", tally.mean_speed(options.hz))?;
    writeln!(out, "  state hash  {}", walk.hash)?;
    for (name, count) in findings.faults.iter().flatten() {
        writeln!(out, "  {name:<11} {count}")?;
    }
    for (what, Places(places)) in [("fell out", &findings.fell), ("got stuck", &findings.stuck)] {
        match places.iter().map(|place| place.count).sum::<u32>() {
            0 => writeln!(out, "none {what}")?,
            count => writeln!(out, "{count} {what}, and last stood at")?,
        }
        for place in places.iter().take(LISTED) {
            let DVec3 { x, y, z } = place.position;
            writeln!(out, "  {:>5}  --spawn {x:.3},{y:.3},{z:.3}", place.count)?;
        }
        if places.len() > LISTED {
            writeln!(out, "         and {} more: see --json or --map", places.len() - LISTED)?;
        }
    }
    Ok(())
}
