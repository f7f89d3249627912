//! Node animations, sampled as world poses.

use std::collections::BTreeMap;

use super::buffers::Buffers;
use super::curve::{Curve, TargetPath};
use super::item;
use super::placement::{Trs, local_transform, pose_of};
use super::schema::{Animation, Interpolation, Node};
use crate::glam::DAffine3;
use crate::read::budget::Budget;
use crate::read::context::{ErrorContext, Result};
use crate::{LoadOptions, Pose};

/// Poses a second, where a straight line between keyframes would stray from the animation.
const SAMPLE_RATE: f64 = 30.0;
/// Seconds before a step at which the earlier value is read.
const JUST_BEFORE: f64 = 1e-9;

/// A node's translation and rotation curves.
#[derive(Default)]
struct Curves {
    translation: Option<Curve>,
    rotation: Option<Curve>,
}

/// For each node and property, the first animation that moves it.
pub struct Animations(BTreeMap<usize, Curves>);

impl Animations {
    /// Reads the curves of the nodes that `has_geometry` marks.
    pub fn read(buffers: &Buffers, has_geometry: &[bool], poses: &Budget) -> Result<Self> {
        let mut animations = Self(BTreeMap::new());
        for (index, animation) in buffers.document.animations.iter().enumerate() {
            animations
                .add(buffers, animation, has_geometry, poses)
                .within(format_args!("animation {index}"))?;
        }
        Ok(animations)
    }

    fn add(
        &mut self,
        buffers: &Buffers,
        animation: &Animation,
        has_geometry: &[bool],
        poses: &Budget,
    ) -> Result<()> {
        let mut duration = None;
        for channel in &animation.channels {
            let Some(node) =
                channel.target.node.filter(|&node| has_geometry.get(node) == Some(&true))
            else {
                continue;
            };
            let path = match channel.target.path.as_str() {
                "translation" => TargetPath::Translation,
                "rotation" => TargetPath::Rotation,
                _ => continue,
            };
            let curves = self.0.entry(node).or_default();
            let slot = match path {
                TargetPath::Translation => &mut curves.translation,
                TargetPath::Rotation => &mut curves.rotation,
            };
            if slot.is_none() {
                let sampler = item(&animation.samplers, channel.sampler, "sampler")?;
                poses.spend(buffers.elements::<1>(sampler.input)?.count as u64)?;
                let duration = *duration.get_or_insert_with(|| duration_of(buffers, animation));
                *slot = Some(Curve::read(buffers, sampler, path, duration)?);
            }
        }
        Ok(())
    }

    pub fn moves(&self, node: usize) -> bool {
        self.0.contains_key(&node)
    }

    /// The world poses of the last of `chain`, which runs from a root. None if it never moves.
    pub fn keyframes(
        &self,
        chain: &[(usize, &Node)],
        root: DAffine3,
        options: &LoadOptions,
        poses: &Budget,
    ) -> Result<Vec<(f64, Pose)>> {
        let of_nodes = chain.iter().filter_map(|(index, _)| self.0.get(index));
        let curves: Vec<_> =
            of_nodes.flat_map(|curves| [&curves.translation, &curves.rotation]).flatten().collect();
        let duration = curves.iter().map(|curve| curve.duration).fold(0.0, f64::max);
        let ancestors = &chain[..chain.len() - 1];
        let is_curved = ancestors
            .iter()
            .any(|(index, _)| self.0.get(index).is_some_and(|curves| curves.rotation.is_some()))
            || curves.iter().any(|curve| {
                curve.interpolation == Interpolation::CubicSpline || curve.duration < duration
            });
        let samples = if is_curved { (duration * SAMPLE_RATE).ceil() as u64 } else { 0 };
        let keys = curves.iter().map(|curve| curve.times.len() as u64).sum::<u64>();
        poses.spend(samples.saturating_add(keys).saturating_mul(chain.len() as u64))?;

        let mut times: Vec<_> =
            (0..samples).map(|sample| sample as f64 / SAMPLE_RATE).chain([0.0, duration]).collect();
        times.extend(curves.iter().flat_map(|curve| &curve.times));
        times.sort_unstable_by(f64::total_cmp);
        times.dedup();
        let pose_at = |time| {
            let locals = chain.iter().map(|&(index, node)| self.local_transform(index, node, time));
            pose_of(&locals.fold(root, |world, local| world * local), options)
        };
        let steps_at = |time: f64| {
            let has_key =
                |curve: &Curve| curve.times.binary_search_by(|key| key.total_cmp(&time)).is_ok();
            time > 0.0
                && curves
                    .iter()
                    .any(|curve| curve.interpolation == Interpolation::Step && has_key(curve))
        };
        let mut keyframes = Vec::new();
        for time in times {
            if steps_at(time) {
                keyframes.push((time, pose_at(time - JUST_BEFORE)?));
            }
            keyframes.push((time, pose_at(time)?));
        }
        let rest = pose_of(
            &chain.iter().fold(root, |world, (_, node)| world * local_transform(node)),
            options,
        )?;
        Ok(if keyframes.iter().all(|(_, pose)| *pose == rest) { Vec::new() } else { keyframes })
    }

    fn local_transform(&self, index: usize, node: &Node, time: f64) -> DAffine3 {
        let Some(Curves { translation, rotation }) = self.0.get(&index) else {
            return local_transform(node);
        };
        let mut parts = Trs::of(node);
        if let Some(curve) = translation {
            parts.translation = curve.value_at(time).truncate();
        }
        if let Some(curve) = rotation {
            parts.rotation = curve.value_at(time);
        }
        parts.to_affine()
    }
}

fn duration_of(buffers: &Buffers, animation: &Animation) -> f64 {
    let inputs =
        animation.samplers.iter().filter_map(|sampler| buffers.elements::<1>(sampler.input).ok());
    let ends = inputs.filter_map(|times| Some(times.get(times.count.checked_sub(1)?)[0]));
    ends.filter(|end| end.is_finite()).fold(0.0, f64::max)
}
