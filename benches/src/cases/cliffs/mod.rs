//! Scenes that could cost out of all proportion, each beside a baseline that differs in one thing.

mod detail;
mod edits;
mod tenfold;
mod walkers;

use serde_json::json;

use crate::report::Report;
use crate::selection::Selection;
use crate::timing::{least_of_each, mean, timed};

/// How often each scene is played from its start. Each tick counts with its least time.
const REPEATS: usize = 3;

/// Which of a pair of scenes to build.
#[derive(Clone, Copy, PartialEq)]
enum Side {
    Baseline,
    Cliff,
}

impl Side {
    fn pick<T>(self, baseline: T, cliff: T) -> T {
        if self == Self::Baseline { baseline } else { cliff }
    }
}

/// Plays one more tick of a scene each time that it is called.
type Tick = Box<dyn FnMut() -> anyhow::Result<()>>;

struct Cliff {
    name: &'static str,
    build: fn(Side) -> anyhow::Result<Tick>,
    ticks: usize,
    /// The ratio that it is meant to stay under.
    limit: f64,
}

#[rustfmt::skip]
const CLIFFS: [Cliff; 15] = [
    Cliff { name: "ground in 2 cm triangles", build: detail::fine_ground, ticks: 120, limit: 15.0 },
    Cliff { name: "stuck between fine shelves", build: detail::shelves, ticks: 10, limit: 4.0 },
    Cliff { name: "mesh once teleported", build: edits::teleported, ticks: 240, limit: 1.2 },
    Cliff { name: "mesh once toggled", build: edits::toggled, ticks: 240, limit: 1.2 },
    Cliff { name: "100 m step, once teleported", build: edits::long_step, ticks: 5, limit: 3.0 },
    Cliff { name: "moving mesh", build: edits::moving, ticks: 240, limit: 2.0 },
    Cliff { name: "far collider comes and goes", build: edits::far_edits, ticks: 240, limit: 1.2 },
    Cliff { name: "trigger 9 km away", build: edits::far_trigger, ticks: 240, limit: 1.1 },
    Cliff { name: "5,000 still entities", build: edits::still_entities, ticks: 240, limit: 1.5 },
    Cliff { name: "10x coincident triangles", build: tenfold::triangles, ticks: 10, limit: 20.0 },
    Cliff { name: "10x heaped at a point", build: tenfold::heap_at_a_point, ticks: 3, limit: 20.0 },
    Cliff { name: "10x heaped within 0.1 mm", build: tenfold::heap_nearly_at_a_point, ticks: 3, limit: 20.0 },
    Cliff { name: "10x heaped within 20 cm", build: tenfold::loose_heap, ticks: 3, limit: 20.0 },
    Cliff { name: "10x overlapping triggers", build: tenfold::triggers, ticks: 30, limit: 20.0 },
    Cliff { name: "10x tracks set and removed", build: tenfold::tracks, ticks: 3, limit: 20.0 },
];

/// The times are those of a whole tick.
pub fn compare(selection: &Selection, report: &mut Report) -> anyhow::Result<()> {
    for cliff in CLIFFS.iter().filter(|cliff| selection.has(cliff.name)) {
        let (mut baselines, mut cliffs) = (Vec::new(), Vec::new());
        for _ in 0..REPEATS {
            baselines.push(play(cliff, Side::Baseline)?);
            cliffs.push(play(cliff, Side::Cliff)?);
        }
        let [baseline, dear] = [baselines, cliffs].map(|runs| mean(&least_of_each(runs)));
        report.add("cliffs", cliff.name, "baseline", baseline, json!({}));
        report.add("cliffs", cliff.name, "cliff", dear, json!({ "limit": cliff.limit }));
    }
    Ok(())
}

/// Each tick's nanoseconds.
fn play(cliff: &Cliff, side: Side) -> anyhow::Result<Vec<f64>> {
    let mut tick = (cliff.build)(side)?;
    let times = (0..cliff.ticks).map(|_| timed(&mut tick));
    times.map(|(ns, result)| result.map(|()| ns)).collect()
}
