//! Whether a level seems to be in the wrong unit, and which is right.

use std::fmt;

use octostep_spatial::{Aabb, Scene};

use super::cues::{Cue, Measures};

/// The factors that can be advised, each with a handicap: few files are in inches or feet.
const FACTORS: [(f64, f32); 8] = [
    (0.1, 0.1),
    (0.01, 0.0),
    (0.001, 0.0),
    (0.0254, 0.5),
    (0.3048, 0.5),
    (10.0, 0.1),
    (100.0, 0.0),
    (1000.0, 0.0),
];
/// Metres. In a wide level, triangles larger than this are in too small a unit, or else are a blockout.
const COARSE: f32 = 10.0;

/// A level seems to be in the wrong unit. It prints as the reason.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct ScaleAdvice {
    /// What to multiply the level's present [scale](crate::LoadOptions::scale) by.
    pub factor: f64,
    /// What gave it away.
    pub cue: Cue,
    /// What that measures now, in metres.
    pub measured: f32,
}

impl fmt::Display for ScaleAdvice {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let decimals = if self.measured < 0.1 { 4 } else { 2 };
        write!(
            formatter,
            "{} is {:.decimals$} m, which suggests the wrong unit",
            self.cue, self.measured
        )
    }
}

/// Advice if a scene doesn't suit a person, and would in another unit. Y is up.
///
/// Doorways, stairs and headroom decide. A scene with none of them is judged by its walls and its size.
#[must_use]
pub fn advise_scale(scene: &Scene) -> Option<ScaleAdvice> {
    let measures = Measures::of(scene);
    let cues =
        if measures.personal.is_empty() { size_cues(scene, &measures) } else { measures.personal };
    let fitting = |factor: f64| cues.iter().filter(|&&cue| fits(cue, factor)).count();
    // One cue that fits is enough to leave a level alone, unless more speak against it.
    if 2 * fitting(1.0) >= cues.len() {
        return None;
    }
    let oddness = |&(factor, handicap): &(f64, f32)| {
        let of_cue = |&(cue, metres): &(Cue, f32)| {
            libm::logf(metres * factor as f32 / cue.range_and_usual().1).abs()
        };
        cues.iter().map(of_cue).sum::<f32>() / cues.len() as f32 + handicap
    };
    let (factor, _) = FACTORS
        .into_iter()
        .min_by(|a, b| fitting(b.0).cmp(&fitting(a.0)).then(oddness(a).total_cmp(&oddness(b))))?;
    let &(cue, measured) = cues.iter().find(|&&cue| !fits(cue, 1.0) && fits(cue, factor))?;
    (fitting(factor) > fitting(1.0)).then_some(ScaleAdvice { factor, cue, measured })
}

fn fits((cue, metres): (Cue, f32), factor: f64) -> bool {
    cue.range_and_usual().0.contains(&(metres * factor as f32))
}

/// None at all if the size alone is no reason to doubt: landscapes are wide, and some rooms are small.
fn size_cues(scene: &Scene, measures: &Measures) -> Vec<(Cue, f32)> {
    let bounds = scene.iter().fold(Aabb::EMPTY, |all, placed| all.union(placed.bounds()));
    let size = (Cue::Size, bounds.size().max_element());
    let is_wide = size.1 > *Cue::Size.range_and_usual().0.end();
    match measures.walls.map(|height| (Cue::Walls, height)) {
        _ if !bounds.is_valid() || fits(size, 1.0) => Vec::new(),
        Some(walls) if !fits(walls, 1.0) && (walls.1 > 1.0) == is_wide => vec![walls, size],
        None if !is_wide || measures.grain > COARSE => vec![size],
        _ => Vec::new(),
    }
}
