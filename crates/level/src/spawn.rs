use crate::glam::Vec3;
use crate::{Kind, Level, Node, Property};

/// A place to start.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Spawn {
    /// The index of its node.
    pub node: usize,
    /// The feet.
    pub position: Vec3,
    /// The unit direction to look in.
    pub facing: Vec3,
}

impl Level {
    /// The nodes marked as spawns, in order. In a map, `info_player_start` comes first.
    #[must_use]
    pub fn spawns(&self) -> Vec<Spawn> {
        let classes = self.classes();
        let mut marked =
            Vec::from_iter((0..self.nodes.len()).filter(|&node| classes[node].kind == Kind::Spawn));
        marked.sort_by_key(|&node| rank(&self.nodes[node]));
        let spawn = |node: usize| {
            let pose = self.nodes[node].pose;
            Spawn { node, position: pose.translation, facing: pose.transform_vector(Vec3::NEG_Z) }
        };
        marked.into_iter().map(spawn).collect()
    }
}

/// Lowest first. A start with a `targetname` is for players who come back from another map.
fn rank(node: &Node) -> u8 {
    match node.property("classname").and_then(Property::as_text) {
        Some("info_player_start") => node.property("targetname").is_some().into(),
        _ => 2,
    }
}
