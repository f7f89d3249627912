//! Whether a level seems to be in the wrong unit, and which is right.

use std::fmt;

use octostep_spatial::{Aabb, Scene};

use super::cues::{Cue, Measures, Reading};

/// The factors that can be advised, each with a handicap: few files are in inches or feet.
const FACTORS: [(f64, f32); 8] = [
    (0.1, 0.05),
    (0.01, 0.0),
    (0.001, 0.0),
    (0.0254, 0.25),
    (0.3048, 0.3),
    (10.0, 0.05),
    (100.0, 0.0),
    (1000.0, 0.0),
];
/// Metres. In a wide level, triangles larger than this are in too small a unit, or else are a blockout.
const COARSE: f32 = 10.0;
/// What a measure that is only unusual costs, beside one that is impossible.
const ODDNESS: f32 = 0.5;
/// The least gain that is worth advice. It is that of a trusted cue that is a third out of range.
const WORTH_SAYING: f32 = 0.3;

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
/// Doorways, stairs and headroom count most, and then the height of its walls. Its size only helps to
/// choose the unit, unless there is little else to go by: landscapes are wide, and some rooms are small.
#[must_use]
pub fn advise_scale(scene: &Scene) -> Option<ScaleAdvice> {
    let Measures { mut readings, grain } = Measures::of(scene);
    let bounds = scene.iter().fold(Aabb::EMPTY, |all, placed| all.union(placed.bounds()));
    let size = Reading { cue: Cue::Size, metres: bounds.size().max_element(), weight: 0.5 };
    // Low walls are kerbs, and high ones are towers, unless the whole level is as small or as large.
    readings.retain(|it| {
        it.cue != Cue::Walls || excess(it, 1.0) == 0.0 || excess(it, 1.0) * excess(&size, 1.0) > 0.0
    });
    let walls = readings.iter().find(|it| it.cue == Cue::Walls).map(|it| it.metres);
    let is_telling = if size.metres > Cue::Size.range_and_usual().1 {
        grain > COARSE && walls.is_none_or(|height| height > COARSE)
    } else {
        bounds.is_valid() && walls.is_none_or(|height| height < 1.0)
    };
    let telling = readings.len() + usize::from(is_telling);
    readings.push(size);

    let cost = |&(factor, handicap): &(f64, f32)| {
        let misfits = readings.iter().map(|it| misfit(it, factor));
        let oddities = readings[..telling].iter().map(|it| ODDNESS * oddness(it, factor));
        misfits.chain(oddities).sum::<f32>() + handicap
    };
    let (factor, _) = FACTORS.into_iter().min_by(|a, b| cost(a).total_cmp(&cost(b)))?;
    let gain = |reading: &Reading| misfit(reading, 1.0) - misfit(reading, factor);
    let gains = readings[..telling].iter().map(gain).sum::<f32>();
    let reason = readings[..telling].iter().find(|reading| gain(reading) >= gains / 4.0)?;
    (gains > WORTH_SAYING).then_some(ScaleAdvice {
        factor,
        cue: reason.cue,
        measured: reason.metres,
    })
}

/// The logarithm of how far a reading is over what it may be, once it is scaled. Negative if it is under.
fn excess(reading: &Reading, factor: f64) -> f32 {
    let (range, metres) = (reading.cue.range_and_usual().0, reading.metres * factor as f32);
    libm::logf(metres / metres.clamp(*range.start(), *range.end()))
}

fn misfit(reading: &Reading, factor: f64) -> f32 {
    reading.weight * excess(reading, factor).abs()
}

/// How far a reading is from what it usually is. A weak cue says even less about that.
fn oddness(reading: &Reading, factor: f64) -> f32 {
    reading.weight
        * reading.weight
        * libm::logf(reading.metres * factor as f32 / reading.cue.range_and_usual().1).abs()
}
