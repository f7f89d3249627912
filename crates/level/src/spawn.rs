use crate::glam::Vec3;
use crate::{Kind, Level};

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
    /// The nodes marked as spawns, in order.
    #[must_use]
    pub fn spawns(&self) -> Vec<Spawn> {
        let classes = self.classes();
        let marked = (0..self.nodes.len()).filter(|&node| classes[node].kind == Kind::Spawn);
        let spawn = |node: usize| {
            let pose = self.nodes[node].pose;
            Spawn { node, position: pose.translation, facing: pose.transform_vector(Vec3::NEG_Z) }
        };
        marked.map(spawn).collect()
    }
}
