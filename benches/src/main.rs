//! Octostep beside its peers: the same triangles, spawns and inputs, interleaved in one run.

mod cases;
mod report;
mod selection;
mod subject;
mod timing;
mod walk;

use clap::{Parser, ValueEnum};

use report::{Format, Report};
use selection::Selection;
use subject::Subject;

#[derive(Clone, Copy, Debug, PartialEq, ValueEnum)]
enum Case {
    Walk,
    /// Bots that steer and block each other, among triggers and moving platforms.
    Game,
    /// The walk on detailed art, with its worst steps and a mover's memory.
    Dense,
    /// Scenes that could cost out of all proportion, each beside a plain one.
    Cliffs,
    Cast,
    Contacts,
    Ray,
    Build,
    Memory,
    /// A level at a scale, beside the same level baked.
    Scaled,
    Hulls,
    Heightfield,
    Boxes,
    Crowd,
    Heap,
    Scale,
    /// Octree options. Only when named.
    Tuning,
    /// Loading up to 10 million triangles. Only when named.
    Load,
}

/// Prints each engine's time, and its ratio to the first engine's.
#[derive(Parser)]
struct Arguments {
    /// Run only this case. May be repeated.
    #[arg(long, value_name = "CASE")]
    only: Vec<Case>,
    /// Print one JSON object a line.
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    selection: Selection,
    /// With none, the course and a terrain of a million triangles. Those are also `course` and `terrain`.
    #[arg(value_name = "LEVEL:SCALE")]
    levels: Vec<String>,
}

fn main() -> anyhow::Result<()> {
    let Arguments { mut only, json, selection, mut levels } = Arguments::parse();
    if only.is_empty() {
        only.extend(
            Case::value_variants().iter().filter(|case| !matches!(case, Case::Tuning | Case::Load)),
        );
    }
    if levels.is_empty() {
        levels.extend(["course".into(), "terrain".into()]);
    }
    let subjects =
        levels.iter().map(|level| Subject::load(level)).collect::<Result<Vec<_>, _>>()?;
    let mut report = Report::new(if json { Format::Json } else { Format::Tables });
    for case in only {
        run(case, &subjects, &selection, &mut report)?;
        report.flush();
    }
    Ok(())
}

fn run(
    case: Case,
    subjects: &[Subject],
    selection: &Selection,
    report: &mut Report,
) -> anyhow::Result<()> {
    let mut levels = subjects.iter();
    match case {
        Case::Walk => levels.try_for_each(|level| cases::walk::compare(level, selection, report)),
        // `ecs::tick` would use every thread of the pool, and Jolt has one.
        Case::Game => rayon::ThreadPoolBuilder::new().num_threads(1).build()?.install(|| {
            levels.try_for_each(|level| cases::game::compare(level, selection, report))
        }),
        Case::Dense => levels.try_for_each(|level| cases::dense::compare(level, selection, report)),
        Case::Cast => levels.try_for_each(|level| cases::queries::casts(level, report)),
        Case::Contacts => levels.try_for_each(|level| cases::queries::contacts(level, report)),
        Case::Ray => levels.try_for_each(|level| cases::queries::rays(level, report)),
        Case::Build => levels.try_for_each(|level| cases::trees::build(level, report)),
        Case::Memory => levels.try_for_each(|level| cases::trees::memory(level, report)),
        Case::Tuning => levels.try_for_each(|level| cases::trees::tuning(level, report)),
        Case::Scaled => levels.try_for_each(|level| cases::colliders::scaled(level, report)),
        Case::Cliffs => cases::cliffs::compare(selection, report),
        Case::Hulls => cases::colliders::hulls(report),
        Case::Heightfield => cases::colliders::heightfield(report),
        Case::Boxes => cases::boxes::compare(report),
        Case::Crowd => cases::scaling::crowds(selection, report),
        Case::Heap => cases::scaling::heaps(report),
        Case::Scale => cases::scaling::terrains(report),
        Case::Load => cases::loading::compare(report),
    }
}
