//! What moves each node: its keyframes, or a collider that the game moves.
//!
//! A node that is animated or dynamic makes an assembly with those of its descendants that have no
//! keyframes of their own. One of the assembly's colliders leads, and all else in it follows that.

use std::collections::BTreeMap;

use octostep_spatial::{ColliderId, InvalidTrack, Repeat, Scene, SceneError, Track};

use super::{ColliderCause, LevelColliders};
use crate::marks::{self, Mark};
use crate::{Class, Kind, Level, Node, Playback, Pose};

/// Where a node's pose comes from.
#[derive(Clone, Debug, PartialEq)]
pub enum Motion {
    Still(Pose),
    /// At an offset from a collider.
    Carried(ColliderId, Pose),
    /// At an offset from keyframes that no collider follows.
    Keyed(Track, Pose),
}

impl Motion {
    /// The pose `blend` of the way through the scene's last tick.
    pub fn pose(&self, scene: &Scene, blend: f32) -> Option<Pose> {
        Some(match self {
            Self::Still(pose) => *pose,
            Self::Carried(id, offset) => scene
                .previous_pose(*id)?
                .interpolate(&scene.get(*id)?.pose(), blend)
                .compose(offset),
            Self::Keyed(track, offset) => {
                track.pose_at(scene.time() - f64::from(scene.dt() * (1.0 - blend))).compose(offset)
            }
        })
    }
}

/// Gives each assembly's leader its track and its followers, and returns each node's motion.
/// An error comes with the index of its node.
pub fn set_in_motion(
    level: &Level,
    classes: &[Class],
    made: &LevelColliders,
    scene: &mut Scene,
) -> Result<Vec<Motion>, (usize, ColliderCause)> {
    let tops = assembly_tops(level, classes);
    let mut colliders = Vec::from_iter(made.ids().filter_map(|id| Some((id, made.node(id)?))));
    // A solid leads if there is one, because that is what a game moves.
    colliders.sort_by_key(|&(_, node)| classes[node].kind.is_volume());
    let mut leaders = BTreeMap::new();
    for (id, node) in colliders {
        let Some(top) = tops[node] else { continue };
        let pose = level.nodes[node].pose;
        let (leader, rest) = *leaders.entry(top).or_insert((id, pose));
        let joined = if id == leader {
            animate(scene, id, &level.nodes[top], &pose)
        } else {
            scene.attach(id, leader, rest.relative(&pose))
        };
        joined.map_err(|error| (node, error.into()))?;
    }
    let mut tracks = BTreeMap::new();
    let motion = |(index, node): (usize, &Node)| {
        let own = made.of_node(index).filter(|_| classes[index].kind != Kind::Static);
        let own = own.and_then(|id| Some((id, level.nodes[made.node(id)?].pose)));
        if let Some((id, rest)) = own.or_else(|| leaders.get(&tops[index]?).copied()) {
            return Motion::Carried(id, rest.relative(&node.pose));
        }
        let keyed = tops[index].and_then(|top| {
            let track = tracks.entry(top).or_insert_with(|| track_of(&level.nodes[top], None).ok());
            Some(Motion::Keyed(track.clone()?, level.nodes[top].pose.relative(&node.pose)))
        });
        keyed.unwrap_or(Motion::Still(node.pose))
    };
    Ok(level.nodes.iter().enumerate().map(motion).collect())
}

/// For each node, the top node of its assembly, if it is in one.
fn assembly_tops(level: &Level, classes: &[Class]) -> Vec<Option<usize>> {
    let mut tops: Vec<Option<usize>> = Vec::with_capacity(classes.len());
    for (index, (node, class)) in level.nodes.iter().zip(classes).enumerate() {
        // What is only drawn can be dynamic too, and then moves with its proxy.
        let is_dynamic = || class.kind == Kind::Dynamic || marks::of(node).contains(&Mark::Dynamic);
        tops.push(match level.parent_of(index).and_then(|parent| tops[parent]) {
            _ if class.kind == Kind::Static => None,
            _ if !node.keyframes.is_empty() => Some(index),
            inherited => inherited.or_else(|| is_dynamic().then_some(index)),
        });
    }
    tops
}

/// Has the collider `id`, which is at `pose`, move as `top` does.
fn animate(scene: &mut Scene, id: ColliderId, top: &Node, pose: &Pose) -> Result<(), SceneError> {
    if top.keyframes.is_empty() {
        return Ok(());
    }
    let offset = (top.pose != *pose).then(|| top.pose.relative(pose));
    scene.set_track(id, track_of(top, offset)?)
}

fn track_of(node: &Node, offset: Option<Pose>) -> Result<Track, InvalidTrack> {
    let repeat = match node.playback.or(Playback::asked_by(node)).unwrap_or_default() {
        Playback::Loop => Repeat::Loop,
        Playback::PingPong => Repeat::PingPong,
        Playback::Once => Repeat::Once,
    };
    let shifted = |&(time, pose): &(f64, Pose)| (time, offset.map_or(pose, |it| pose.compose(&it)));
    Ok(Track::new(node.keyframes.iter().map(shifted))?.with_repeat(repeat))
}
