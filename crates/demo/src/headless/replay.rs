use std::io::stdout;

use anyhow::Context;
use octostep_controller::{Mover, Settings, State};

use super::inputs;
use super::trace::Trace;
use crate::cli::Replay;
use crate::files::{usage, warn};
use crate::machines::Machines;
use crate::recording::Recording;
use crate::source::Source;
use crate::spawn;
use crate::stage::Stage;

pub fn run(options: &Replay) -> anyhow::Result<()> {
    let name = options.inputs.display();
    let bytes = std::fs::read(&options.inputs).with_context(|| format!("{name}: can't be read"))?;
    if Recording::is_one(&bytes) {
        of_recording(&Recording::read(&bytes).with_context(|| name.to_string())?, options)
    } else {
        of_inputs(&inputs::read(&bytes).with_context(|| name.to_string())?, options)
    }
}

fn of_inputs(rows: &[inputs::Row], options: &Replay) -> anyhow::Result<()> {
    let dt = options.stepping.hz().recip();
    let stage = Stage::load(options.level.as_deref(), &options.loading)?;
    let settings = options.stepping.settings(stage.suited(Settings::default()))?;
    stage.warnings().for_each(warn);
    let mut state = State::at(spawn::choose(&stage, &settings.body, options.start.spawn)?.feet);
    let mut scene = stage.scene.clone();
    let mut machines = Machines::install(&stage, &mut scene)?;
    let mut mover = Mover::new();
    let mut trace = Trace::new(stdout().lock())?;
    trace.add(0, 0, &state)?;
    for row in rows.iter().flat_map(|row| std::iter::repeat_n(row, row.ticks as usize)) {
        scene.begin_tick(dt)?;
        machines.advance(&mut scene, dt)?;
        let stepped = mover.step(&settings, &mut state, &row.input, &scene, dt);
        stepped.with_context(|| format!("{}: line {}", options.inputs.display(), row.line))?;
        machines.touch(&settings.body, &mut state, &scene);
        trace.add(scene.tick(), 0, &state)?;
    }
    Ok(trace.finish()?)
}

fn of_recording(recording: &Recording, options: &Replay) -> anyhow::Result<()> {
    if options.start.spawn.is_some()
        || options.stepping.hz.is_some()
        || !options.stepping.set.is_empty()
    {
        return Err(usage("a recording has its own --spawn, --hz and --set").into());
    }
    let name = options.inputs.display();
    let source = options.level.clone().map_or_else(|| recording.source(), Source::File);
    let stage = Stage::new(source, recording.loading(options.loading))?;
    for doubt in recording.doubts(&stage) {
        warn(format_args!("{name}: {doubt}"));
    }
    let mut trace = Trace::new(stdout().lock())?;
    let mut ticks = 0..;
    let hash =
        recording.replay(&stage, |state| Ok(trace.add(ticks.next().unwrap_or(0), 0, state)?));
    trace.finish()?;
    eprintln!("state_hash {}", hash.with_context(|| name.to_string())?);
    Ok(())
}
