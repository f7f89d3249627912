//! Octostep beside its peers: the same triangles, spawns and inputs, interleaved in one run.

mod cases;
mod report;
mod subject;
mod timing;
mod walk;

use clap::{Parser, ValueEnum};

use report::{Format, Report};
use subject::Subject;

#[derive(Clone, Copy, Debug, PartialEq, ValueEnum)]
enum Case {
    Walk,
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
    /// With none, the course and a terrain of a million triangles. Those are also `course` and `terrain`.
    #[arg(value_name = "LEVEL:SCALE")]
    levels: Vec<String>,
}

fn main() -> anyhow::Result<()> {
    let Arguments { mut only, json, mut levels } = Arguments::parse();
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
        run(case, &subjects, &mut report)?;
        report.flush();
    }
    Ok(())
}

fn run(case: Case, subjects: &[Subject], report: &mut Report) -> anyhow::Result<()> {
    let on_each_level = match case {
        Case::Walk => walk::compare,
        Case::Cast => cases::queries::casts,
        Case::Contacts => cases::queries::contacts,
        Case::Ray => cases::queries::rays,
        Case::Build => cases::trees::build,
        Case::Memory => cases::trees::memory,
        Case::Tuning => cases::trees::tuning,
        Case::Scaled => cases::colliders::scaled,
        Case::Hulls => return cases::colliders::hulls(report),
        Case::Heightfield => return cases::colliders::heightfield(report),
        Case::Boxes => return cases::boxes::compare(report),
        Case::Crowd => return cases::scaling::crowds(report),
        Case::Heap => return cases::scaling::heaps(report),
        Case::Scale => return cases::scaling::terrains(report),
        Case::Load => return cases::loading::compare(report),
    };
    subjects.iter().try_for_each(|subject| on_each_level(subject, report))
}
