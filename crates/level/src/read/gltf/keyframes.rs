//! Gives keyframes to each node that an animation moves, by itself or through an ancestor.

use std::collections::BTreeMap;

use super::actions::{self, Action};
use super::animation::{Clip, Lap};
use super::buffers::Buffers;
use super::choice::{Wishes, choose};
use super::hierarchy::SceneNode;
use super::placement::{Trs, pose_of};
use super::schema::{self, Document};
use crate::glam::DAffine3;
use crate::read::budget::Budget;
use crate::read::context::{ErrorContext, Result};
use crate::{Level, LoadOptions, Node, Playback, Warning};

/// The level's nodes that one of the scene's became.
pub struct Copies {
    /// The index of the first. The rest follow it.
    pub first: usize,
    /// The transform of each within the node, if it is instanced.
    pub instances: Vec<Option<DAffine3>>,
}

pub fn animate(
    level: &mut Level,
    buffers: &Buffers,
    scene_nodes: &[SceneNode],
    copies: &[Copies],
    root: DAffine3,
    options: &LoadOptions,
) -> Result<()> {
    let poses = Budget::new("animated poses", options.limits.poses);
    let is_wanted = wanted_nodes(buffers.document, scene_nodes);
    let actions = actions::read(buffers, &is_wanted, &poses, &mut level.warnings)?;
    let firsts = Vec::from_iter(copies.iter().map(|copies| &level.nodes[copies.first]));
    let (clips, drivers) = choose_clips(actions, scene_nodes, &firsts, &mut level.warnings);
    for (index, scene_node) in scene_nodes.iter().enumerate() {
        if drivers[index].is_none() || !is_wanted[scene_node.index] {
            continue;
        }
        let upward = std::iter::successors(Some(index), |&node| scene_nodes[node].parent);
        let mut chain =
            Vec::from_iter(upward.map(|node| (scene_nodes[node].node, clips.get(&node))));
        let Copies { first, instances } = &copies[index];
        let nodes = &mut level.nodes[*first..][..instances.len()];
        // An instance is a child of its node in all but name, and so swings round it.
        let link = schema::Node::default();
        chain.reverse();
        chain.extend(instances[0].map(|_| (&link, None)));
        let Some(lap) = Lap::of(&chain) else { continue };
        if lap.is_uneven && drivers[index] == Some(index) {
            level
                .warnings
                .push(Warning::UnevenLaps { node: nodes[0].name.clone(), seconds: lap.length });
        }
        let samples = lap.sample(root, &poses).within(scene_node)?;
        poses
            .spend((samples.len() as u64).saturating_mul(nodes.len() as u64 - 1))
            .within(scene_node)?;
        for (node, instance) in nodes.iter_mut().zip(instances) {
            let pose = |&(time, world): &(f64, DAffine3)| {
                Ok((time, pose_of(&instance.map_or(world, |it| world * it), options)?))
            };
            let keyframes =
                samples.iter().map(pose).collect::<Result<Vec<_>>>().within(scene_node)?;
            if keyframes.iter().any(|(_, pose)| *pose != node.pose) {
                node.keyframes = keyframes;
                // Where the property says it already, a program can still change that.
                node.playback = Some(lap.playback)
                    .filter(|&it| it != Playback::asked_by(node).unwrap_or_default());
            }
        }
    }
    level.warnings.dedup();
    Ok(())
}

/// By index in the file, the nodes whose motion is of use. A character's skeleton has far more keys
/// than a level, and moves nothing that collides, so a joint counts only if something hangs from it.
fn wanted_nodes(document: &Document, scene_nodes: &[SceneNode]) -> Vec<bool> {
    let mut is_joint = vec![false; document.nodes.len()];
    for &joint in document.skins.iter().flat_map(|skin| &skin.joints) {
        is_joint.get_mut(joint).into_iter().for_each(|is_joint| *is_joint = true);
    }
    let mut is_wanted = vec![false; document.nodes.len()];
    for &SceneNode { index, node, parent } in scene_nodes.iter().rev() {
        is_wanted[index] |= node.skin.is_none() && (node.mesh.is_some() || !is_joint[index]);
        if let Some(parent) = parent {
            is_wanted[scene_nodes[parent].index] |= is_wanted[index];
        }
    }
    is_wanted
}

/// The clip of each scene node that has one, and for each the nearest such node at or above it.
fn choose_clips(
    mut actions: BTreeMap<usize, Vec<Action>>,
    scene_nodes: &[SceneNode],
    nodes: &[&Node],
    warnings: &mut Vec<Warning>,
) -> (BTreeMap<usize, Clip>, Vec<Option<usize>>) {
    let (mut chosen, mut drivers) = (BTreeMap::new(), Vec::<Option<usize>>::new());
    let mut wishes: Vec<Wishes> = Vec::new();
    for (index, (scene_node, node)) in scene_nodes.iter().zip(nodes).enumerate() {
        let parent = scene_node.parent;
        wishes.push(Wishes::of(node, parent.map(|parent| wishes[parent]).unwrap_or_default()));
        let own = actions.remove(&scene_node.index);
        let own = own.and_then(|own| {
            choose(
                own,
                node,
                parent.map(|it| nodes[it]),
                Trs::of(scene_node.node),
                wishes[index],
                warnings,
            )
        });
        drivers.push(own.as_ref().map(|_| index).or(parent.and_then(|parent| drivers[parent])));
        chosen.extend(own.map(|action| (index, (action, wishes[index].playback))));
        // A deck may ask on behalf of the rig that moves it, but all that the rig moves repeats alike.
        let driver = drivers[index].and_then(|driver| chosen.get_mut(&driver));
        if let (Some((_, playback)), Some(asked)) = (driver, Playback::asked_by(node))
            && *playback.get_or_insert(asked) != asked
        {
            warnings.push(Warning::IgnoredRepeat { node: node.name.clone() });
        }
    }
    let clip = |(action, playback): (Action, Option<Playback>)| Clip {
        action,
        playback: playback.unwrap_or_default(),
    };
    (chosen.into_iter().map(|(node, choice)| (node, clip(choice))).collect(), drivers)
}
