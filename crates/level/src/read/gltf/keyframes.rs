//! Gives keyframes to each node that an animation moves, by itself or through an ancestor.

use super::animation::Animations;
use super::buffers::Buffers;
use super::hierarchy::Member;
use crate::glam::DAffine3;
use crate::read::budget::Budget;
use crate::read::fault::{Result, Within};
use crate::{Level, LoadOptions, Warning};

pub fn animate(
    level: &mut Level,
    buffers: &Buffers,
    members: &[Member],
    root: DAffine3,
    options: &LoadOptions,
) -> Result<()> {
    let document = buffers.document;
    let mut bears_geometry = vec![false; document.nodes.len()];
    for (member, node) in members.iter().zip(&level.nodes).rev() {
        bears_geometry[member.index] |= !node.triangles.is_empty() && member.node.skin.is_none();
        if let Some(parent) = member.parent {
            bears_geometry[members[parent].index] |= bears_geometry[member.index];
        }
    }
    let channels = document.animations.iter().flat_map(|animation| &animation.channels);
    let scaled = channels
        .filter(|channel| channel.target.path == "scale")
        .filter_map(|channel| channel.target.node);
    for node in scaled.filter(|&node| bears_geometry.get(node) == Some(&true)) {
        level.warnings.push(Warning::AnimatedScale {
            node: document.nodes[node].name.clone().unwrap_or_default(),
        });
    }
    let poses = Budget::new("animated poses", options.limits.poses);
    let animations = Animations::read(buffers, &bears_geometry, &poses)?;
    let mut moves = Vec::with_capacity(members.len());
    for (member, node) in members.iter().zip(&mut level.nodes) {
        moves.push(
            animations.moves(member.index) || member.parent.is_some_and(|parent| moves[parent]),
        );
        if moves.last() == Some(&true) && !node.triangles.is_empty() && member.node.skin.is_none() {
            let upward = std::iter::successors(Some(member), |member| {
                member.parent.map(|parent| &members[parent])
            });
            let mut chain: Vec<_> = upward.map(|member| (member.index, member.node)).collect();
            chain.reverse();
            node.keyframes = animations.keyframes(&chain, root, options, &poses).within(member)?;
        }
    }
    Ok(())
}
