//! What each animation does to each node. Blender calls that an action.

use std::collections::BTreeMap;

use super::buffers::Buffers;
use super::curve::{Curve, TargetPath};
use super::item;
use super::placement::Trs;
use super::schema::{Animation, ChannelTarget};
use crate::Warning;
use crate::glam::DVec4;
use crate::read::budget::Budget;
use crate::read::context::{ErrorContext, Result};

/// Seconds. Blender's timeline starts at frame 1, so a first key this early is no wait that anyone meant.
const FIRST_FRAME: f64 = 0.101;

pub struct Action {
    pub name: String,
    /// When its whole animation starts, in the file's time, and how long that lasts.
    pub start: f64,
    pub length: f64,
    pub translation: Option<Curve>,
    pub rotation: Option<Curve>,
    pub scale: Option<Curve>,
}

impl Action {
    /// Its curves that a collider can follow.
    pub fn curves(&self) -> impl Iterator<Item = &Curve> {
        self.translation.iter().chain(&self.rotation)
    }

    /// Whether it is more than one pose, as a rest clip is.
    pub fn moves(&self) -> bool {
        self.curves().any(|curve| !curve.stays_at(curve.value_at(0.0)))
    }

    pub fn ends_where_it_began(&self) -> bool {
        self.curves().all(|curve| curve.is_at(curve.value_at(0.0), f64::MAX))
    }

    pub fn begins_at(&self, rest: Trs) -> bool {
        let is_at = |curve: &Option<Curve>, value: DVec4| {
            curve.as_ref().is_none_or(|it| it.is_at(value, 0.0))
        };
        is_at(&self.translation, rest.translation.extend(0.0))
            && is_at(&self.rotation, rest.rotation)
    }

    pub fn changes_the_scale(&self, rest: Trs) -> bool {
        self.scale.as_ref().is_some_and(|curve| !curve.stays_at(rest.scale.extend(0.0)))
    }

    /// The node's transform `time` seconds into the action.
    pub fn transform_at(&self, time: f64, rest: Trs) -> Trs {
        let value = |curve: &Option<Curve>| Some(curve.as_ref()?.value_at(self.start + time));
        Trs {
            translation: value(&self.translation).map_or(rest.translation, DVec4::truncate),
            rotation: value(&self.rotation).unwrap_or(rest.rotation),
            ..rest
        }
    }
}

/// The actions of the nodes that `is_wanted` marks, by the node's index in the file.
pub fn read(
    buffers: &Buffers,
    is_wanted: &[bool],
    poses: &Budget,
    warnings: &mut Vec<Warning>,
) -> Result<BTreeMap<usize, Vec<Action>>> {
    let mut actions = BTreeMap::<_, Vec<_>>::new();
    for (index, animation) in buffers.document.animations.iter().enumerate() {
        let name = animation.name.clone().unwrap_or_else(|| format!("animation {index}"));
        let of_nodes = read_animation(buffers, animation, &name, is_wanted, poses, warnings);
        for (node, action) in of_nodes.within(format_args!("animation {index}"))? {
            actions.entry(node).or_default().push(action);
        }
    }
    Ok(actions)
}

fn read_animation(
    buffers: &Buffers,
    animation: &Animation,
    name: &str,
    is_wanted: &[bool],
    poses: &Budget,
    warnings: &mut Vec<Warning>,
) -> Result<BTreeMap<usize, Action>> {
    let (mut actions, mut span) = (BTreeMap::new(), None);
    for channel in &animation.channels {
        let Some((node, path)) =
            target_of(&channel.target).filter(|(node, _)| is_wanted.get(*node) == Some(&true))
        else {
            continue;
        };
        let path = match path {
            "translation" => TargetPath::Translation,
            "rotation" => TargetPath::Rotation,
            "scale" => TargetPath::Scale,
            other => {
                warnings.extend(unfollowed(
                    other,
                    buffers.document.nodes[node].name.as_deref().unwrap_or(""),
                ));
                continue;
            }
        };
        let sampler = item(&animation.samplers, channel.sampler, "sampler")?;
        poses.spend(buffers.elements::<1>(sampler.input)?.count as u64)?;
        let (start, length) = *span.get_or_insert_with(|| span_of(buffers, animation));
        let action = actions.entry(node).or_insert_with(|| Action {
            name: name.to_owned(),
            start,
            length,
            translation: None,
            rotation: None,
            scale: None,
        });
        *match path {
            TargetPath::Translation => &mut action.translation,
            TargetPath::Rotation => &mut action.rotation,
            TargetPath::Scale => &mut action.scale,
        } = Some(Curve::read(buffers, sampler, path)?);
    }
    Ok(actions)
}

/// The node and its property, whether the channel names them itself or by `KHR_animation_pointer`.
fn target_of(target: &ChannelTarget) -> Option<(usize, &str)> {
    match target.extensions.animation_pointer.pointer.strip_prefix("/nodes/") {
        Some(rest) => {
            rest.split_once('/').and_then(|(node, path)| Some((node.parse().ok()?, path)))
        }
        None => Some((target.node?, &target.path)),
    }
}

fn unfollowed(path: &str, node: &str) -> Option<Warning> {
    match path {
        "extensions/KHR_node_visibility/visible" => {
            Some(Warning::AnimatedVisibility { node: node.into() })
        }
        _ => path.starts_with("weights").then(|| Warning::Morphed { node: node.into() }),
    }
}

/// When an animation starts, and how long it lasts.
fn span_of(buffers: &Buffers, animation: &Animation) -> (f64, f64) {
    let inputs =
        animation.samplers.iter().filter_map(|sampler| buffers.elements::<1>(sampler.input).ok());
    let ends = inputs
        .filter_map(|times| Some([times.count.checked_sub(1)?, 0].map(|key| times.get(key)[0])));
    let times = ends.flatten().filter(|time| time.is_finite()).map(|time| time.max(0.0));
    let (first, last) =
        times.fold((f64::MAX, 0.0), |(first, last), time| (time.min(first), time.max(last)));
    let start = if first < FIRST_FRAME { first } else { 0.0 };
    (start, last - start)
}
