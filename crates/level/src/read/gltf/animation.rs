//! Samples the actions of a node and of its ancestors into one lap of world transforms.

use super::actions::Action;
use super::placement::{Trs, local_transform};
use super::schema::{Interpolation, Node};
use crate::Playback;
use crate::glam::DAffine3;
use crate::read::budget::Budget;
use crate::read::context::Result;

/// Poses a second, where a straight line between keyframes would stray from the animation.
const SAMPLE_RATE: f64 = 30.0;
/// Seconds to either side of a jump at which its two values are read.
const INSTANT: f64 = 1e-9;
/// Seconds within which two laps end together.
const TOGETHER: f64 = 1e-3;
/// Seconds. Actions that haven't come round together by then are taken never to.
const LONGEST_LAP: f64 = 120.0;

/// An action, as a node plays it.
pub struct Clip {
    pub action: Action,
    pub playback: Playback,
}

impl Clip {
    /// Seconds until it is as it began, or has ended.
    fn period(&self) -> f64 {
        self.action.length * if self.playback == Playback::PingPong { 2.0 } else { 1.0 }
    }
}

/// A node, with its clip if it has one.
pub type Link<'a> = (&'a Node, Option<&'a Clip>);

/// One run of all the clips on the way from a root to a node.
pub struct Lap<'a> {
    chain: &'a [Link<'a>],
    pub length: f64,
    /// What follows it.
    pub playback: Playback,
    /// Whether the clips repeat within it, each in its own way. If not, each plays once.
    is_unrolled: bool,
    /// Whether it ends in the middle of a clip's own lap.
    pub is_uneven: bool,
}

impl<'a> Lap<'a> {
    /// `None` if nothing in `chain` has a clip.
    pub fn of(chain: &'a [Link<'a>]) -> Option<Self> {
        let clips = chain.iter().filter_map(|(_, clip)| *clip);
        let moving = Vec::from_iter(clips.clone().filter(|clip| clip.action.length > 0.0));
        let longest = clips.max_by(|a, b| a.period().total_cmp(&b.period()))?;
        let keeps_step = |clip: &&Clip| {
            let is_as_long = longest.action.length - clip.action.length < TOGETHER;
            clip.playback == longest.playback && (is_as_long || clip.playback == Playback::Once)
        };
        if moving.iter().all(keeps_step) {
            let (length, playback) = (longest.action.length, longest.playback);
            return Some(Self { chain, length, playback, is_unrolled: false, is_uneven: false });
        }
        // The least common multiple of the periods.
        let fits = |length: &f64| {
            moving.iter().all(|clip| {
                let slip = length - (length / clip.period()).round() * clip.period();
                clip.playback != Playback::Once && slip.abs() < TOGETHER
            })
        };
        let multiples = (1..=SAMPLE_RATE as u32 * LONGEST_LAP as u32)
            .map(|laps| f64::from(laps) * longest.period());
        let common =
            multiples.take_while(|&length| length <= LONGEST_LAP.max(longest.period())).find(fits);
        let length = common.unwrap_or(longest.period());
        Some(Self {
            chain,
            length,
            playback: Playback::Loop,
            is_unrolled: true,
            is_uneven: common.is_none(),
        })
    }

    /// Times from zero, each with the last node's transform. Two at one time make a teleport.
    pub fn sample(&self, root: DAffine3, poses: &Budget) -> Result<Vec<(f64, DAffine3)>> {
        let mut samples = Vec::new();
        let keys = self.keys(poses)?;
        poses.spend((keys.len() * self.chain.len()) as u64)?;
        for Key { time, may_jump } in keys {
            // An unrolled lap ends just before its clips start again.
            let is_the_end = self.is_unrolled && time == self.length;
            if may_jump && time > 0.0 || is_the_end {
                samples.push((time, self.transform_at(time - INSTANT, root)));
            }
            if !is_the_end {
                let after = if may_jump && self.is_unrolled { time + INSTANT } else { time };
                samples.push((time, self.transform_at(after, root)));
            }
        }
        Ok(samples)
    }

    /// The times to sample at, in order.
    fn keys(&self, poses: &Budget) -> Result<Vec<Key>> {
        let even = if self.is_curved() { (self.length * SAMPLE_RATE).ceil() as u64 } else { 0 };
        poses.spend(even)?;
        let times = (0..even).map(|sample| sample as f64 / SAMPLE_RATE).chain([0.0, self.length]);
        let mut keys = Vec::from_iter(times.map(|time| Key { time, may_jump: false }));
        for clip in self.chain.iter().filter_map(|(_, clip)| *clip) {
            self.add_keys(clip, &mut keys, poses)?;
        }
        keys.retain(|key| key.time <= self.length);
        keys.sort_unstable_by(|a, b| a.time.total_cmp(&b.time).then(b.may_jump.cmp(&a.may_jump)));
        keys.dedup_by_key(|key| key.time);
        Ok(keys)
    }

    fn add_keys(&self, clip: &Clip, keys: &mut Vec<Key>, poses: &Budget) -> Result<()> {
        let Action { start, length, .. } = clip.action;
        let repeats = self.is_unrolled && clip.playback != Playback::Once && length > 0.0;
        let runs = if repeats { (self.length / length).ceil() as u64 } else { 1 };
        for curve in clip.action.curves() {
            poses.spend(runs.saturating_mul(curve.times.len() as u64 + 1))?;
            let may_jump = curve.interpolation == Interpolation::Step;
            for run in 0..runs {
                let (begins, is_backward) =
                    (run as f64 * length, clip.playback == Playback::PingPong && run % 2 == 1);
                let within = curve
                    .times
                    .iter()
                    .map(|key| if is_backward { length - (key - start) } else { key - start });
                keys.extend(within.map(|time| Key { time: begins + time, may_jump }));
                keys.push(Key {
                    time: begins,
                    may_jump: clip.playback == Playback::Loop && run > 0,
                });
            }
        }
        Ok(())
    }

    /// Whether the node leaves the straight line between two keys.
    fn is_curved(&self) -> bool {
        let action = |link: &Link<'a>| link.1.map(|clip| &clip.action);
        let mut above = self.chain[..self.chain.len() - 1].iter().filter_map(action);
        let mut curves = self.chain.iter().filter_map(action).flat_map(Action::curves);
        above.any(|action| action.rotation.is_some())
            || curves.any(|curve| curve.interpolation == Interpolation::CubicSpline)
    }

    fn transform_at(&self, time: f64, root: DAffine3) -> DAffine3 {
        self.chain.iter().fold(root, |world, &(node, clip)| {
            let Some(clip) = clip else { return world * local_transform(node) };
            let length = clip.action.length;
            let time = match clip.playback {
                Playback::Loop if self.is_unrolled && length > 0.0 => time % length,
                Playback::PingPong if self.is_unrolled && length > 0.0 => {
                    length - (time % (2.0 * length) - length).abs()
                }
                _ => time,
            };
            world * clip.action.transform_at(time, Trs::of(node)).to_affine()
        })
    }
}

struct Key {
    time: f64,
    may_jump: bool,
}
