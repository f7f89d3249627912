//! One animated value, as a function of time.

use super::buffers::Buffers;
use super::schema::{Interpolation, Sampler};
use crate::Pose;
use crate::glam::{DQuat, DVec3, DVec4, Vec3};
use crate::read::context::{Result, malformed};

/// A share of a value within which exporters' copies of it differ.
const ROUNDING: f64 = 1e-5;

/// What a curve animates: glTF's `target.path`.
#[derive(Clone, Copy, PartialEq)]
pub enum TargetPath {
    Translation,
    Rotation,
    Scale,
}

pub struct Curve {
    pub times: Vec<f64>,
    values: Vec<DVec4>,
    path: TargetPath,
    pub interpolation: Interpolation,
}

impl Curve {
    pub fn read(buffers: &Buffers, sampler: &Sampler, path: TargetPath) -> Result<Self> {
        let values: Vec<_> = match path {
            TargetPath::Translation | TargetPath::Scale => {
                let vectors = buffers.elements(sampler.output)?.to_finite_vec()?;
                vectors.into_iter().map(|value| DVec3::from(value).extend(0.0)).collect()
            }
            TargetPath::Rotation => {
                let rotations = buffers.elements(sampler.output)?.to_finite_vec()?;
                rotations.into_iter().map(DVec4::from).collect()
            }
        };
        let times = buffers.elements::<1>(sampler.input)?.to_finite_vec()?.into_flattened();
        let per_time = if sampler.interpolation == Interpolation::CubicSpline { 3 } else { 1 };
        if times.is_empty() || !times.is_sorted() || values.len() != times.len() * per_time {
            return Err(malformed("a sampler needs times in order, and a value for each"));
        }
        let times = times.into_iter().map(|time| time.max(0.0)).collect();
        Ok(Self { times, values, path, interpolation: sampler.interpolation })
    }

    /// Whether it has this value at `time`, but for an exporter's rounding.
    pub fn is_at(&self, value: DVec4, time: f64) -> bool {
        let (own, allowed) = (self.value_at(time), ROUNDING * value.length().max(1.0));
        own.abs_diff_eq(value, allowed)
            || self.path == TargetPath::Rotation && own.abs_diff_eq(-value, allowed)
    }

    /// Whether it has this value throughout. A spline can leave it between two keys.
    pub fn stays_at(&self, value: DVec4) -> bool {
        let between = self.times.windows(2).map(|pair| pair[0] + (pair[1] - pair[0]) / 3.0);
        self.times.iter().copied().chain(between).all(|time| self.is_at(value, time))
    }

    pub fn value_at(&self, time: f64) -> DVec4 {
        let next = self.times.partition_point(|&key| key <= time);
        let from = next.saturating_sub(1);
        let to = next.min(self.times.len() - 1);
        let span = self.times[to] - self.times[from];
        let share = if span > 0.0 { (time - self.times[from]) / span } else { 0.0 };
        match self.interpolation {
            Interpolation::Step => self.values[from],
            Interpolation::Linear => match self.path {
                TargetPath::Rotation => slerp(self.values[from], self.values[to], share),
                _ => self.values[from].lerp(self.values[to], share),
            },
            Interpolation::CubicSpline => {
                let start = self.values[3 * from + 1];
                let leaving = self.values[3 * from + 2];
                let arriving = self.values[3 * to];
                let end = self.values[3 * to + 1];
                let tangents =
                    (leaving * (1.0 - share) - arriving * share) * (span * share * (1.0 - share));
                start.lerp(end, share * share * (3.0 - 2.0 * share)) + tangents
            }
        }
    }
}

fn slerp(from: DVec4, to: DVec4, share: f64) -> DVec4 {
    let pose = |value: DVec4| {
        Pose::new(Vec3::ZERO, DQuat::from_vec4(value.normalize_or(DVec4::W)).as_quat())
    };
    if share == 0.0 {
        from
    } else {
        pose(from).interpolate(&pose(to), share as f32).rotation.as_dquat().into()
    }
}
