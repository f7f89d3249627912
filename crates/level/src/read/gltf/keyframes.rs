//! Gives keyframes to each node that an animation moves, by itself or through an ancestor.

use super::animation::Animations;
use super::buffers::Buffers;
use super::hierarchy::SceneNode;
use crate::glam::DAffine3;
use crate::read::budget::Budget;
use crate::read::context::{ErrorContext, Result};
use crate::{Level, LoadOptions, Warning};

pub fn animate(
    level: &mut Level,
    buffers: &Buffers,
    scene_nodes: &[SceneNode],
    root: DAffine3,
    options: &LoadOptions,
) -> Result<()> {
    let document = buffers.document;
    let mut has_geometry = vec![false; document.nodes.len()];
    for (scene_node, node) in scene_nodes.iter().zip(&level.nodes).rev() {
        has_geometry[scene_node.index] |=
            !node.triangles.is_empty() && scene_node.node.skin.is_none();
        if let Some(parent) = scene_node.parent {
            has_geometry[scene_nodes[parent].index] |= has_geometry[scene_node.index];
        }
    }
    let channels = document.animations.iter().flat_map(|animation| &animation.channels);
    let scaled = channels
        .filter(|channel| channel.target.path == "scale")
        .filter_map(|channel| channel.target.node);
    for node in scaled.filter(|&node| has_geometry.get(node) == Some(&true)) {
        level.warnings.push(Warning::AnimatedScale {
            node: document.nodes[node].name.clone().unwrap_or_default(),
        });
    }
    let poses = Budget::new("animated poses", options.limits.poses);
    let animations = Animations::read(buffers, &has_geometry, &poses)?;
    let mut moves = Vec::with_capacity(scene_nodes.len());
    for (scene_node, node) in scene_nodes.iter().zip(&mut level.nodes) {
        moves.push(
            animations.moves(scene_node.index)
                || scene_node.parent.is_some_and(|parent| moves[parent]),
        );
        if moves.last() == Some(&true)
            && !node.triangles.is_empty()
            && scene_node.node.skin.is_none()
        {
            let upward = std::iter::successors(Some(scene_node), |scene_node| {
                scene_node.parent.map(|parent| &scene_nodes[parent])
            });
            let mut chain: Vec<_> =
                upward.map(|scene_node| (scene_node.index, scene_node.node)).collect();
            chain.reverse();
            node.keyframes =
                animations.keyframes(&chain, root, options, &poses).within(scene_node)?;
        }
    }
    Ok(())
}
