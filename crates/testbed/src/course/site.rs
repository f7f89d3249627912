//! Adds a station's parts to the course, in the station's own coordinates.

use glam::Vec3;
use octostep_level::{Level, Material, Node, Pose, Property};

use crate::kit::{self, Mesh};

#[derive(Clone, Copy)]
pub enum Paint {
    Ground,
    Path,
    Stone,
    Slate,
    Blue,
    Green,
    Red,
    Amber,
    Violet,
    Grass,
    Water,
    Ice,
    Mud,
}

pub fn materials() -> Vec<Material> {
    let paints = [
        ("ground", [0.25, 0.27, 0.28, 1.0]),
        ("path", [0.50, 0.40, 0.26, 1.0]),
        ("stone", [0.74, 0.71, 0.65, 1.0]),
        ("slate", [0.13, 0.16, 0.21, 1.0]),
        ("blue", [0.12, 0.33, 0.68, 1.0]),
        ("green", [0.16, 0.52, 0.24, 1.0]),
        ("red", [0.72, 0.13, 0.10, 1.0]),
        ("amber", [0.92, 0.50, 0.07, 1.0]),
        ("violet", [0.42, 0.18, 0.72, 1.0]),
        ("grass", [0.13, 0.30, 0.07, 1.0]),
        ("water", [0.04, 0.32, 0.56, 0.6]),
        ("ice", [0.55, 0.80, 0.92, 1.0]),
        ("mud", [0.17, 0.09, 0.04, 1.0]),
    ];
    paints.map(|(name, color)| Material::new(name, color)).into()
}

/// The entrance is at the origin and the station lies toward -Z.
pub struct Site<'a> {
    pub level: &'a mut Level,
    pub position: Vec3,
    pub yaw: f32,
}

impl Site<'_> {
    pub fn pose(&self, at: impl Into<Vec3>) -> Pose {
        let origin = Pose::at(self.position).turned(Vec3::Y, self.yaw);
        Pose { translation: origin.transform_point(at.into()), ..origin }
    }

    /// Adds `mesh` with its origin `at`. The name's suffix says what it is.
    pub fn add(&mut self, name: &str, paint: Paint, mesh: Mesh, at: impl Into<Vec3>) -> &mut Node {
        let mut node = Node::new(name);
        node.pose = self.pose(at);
        node.tags = vec![paint as u16; mesh.len()];
        node.triangles = kit::placed(mesh, node.pose);
        let index = self.level.nodes.len();
        self.level.nodes.push(node);
        &mut self.level.nodes[index]
    }

    pub fn block(&mut self, paint: Paint, min: [f32; 3], max: [f32; 3]) {
        self.add("block", paint, kit::block(min, max), Vec3::ZERO);
    }

    /// An empty node, which the game makes something of.
    pub fn mark(&mut self, name: &str, at: impl Into<Vec3>) -> &mut Node {
        self.add(name, Paint::Ground, Mesh::new(), at)
    }

    pub fn label(&mut self, text: &str, at: impl Into<Vec3>) {
        set(self.mark("label", at), "label", Property::Text(text.into()));
    }
}

pub fn set(node: &mut Node, name: &str, value: Property) {
    node.properties.insert(name.into(), value);
}

pub fn vector(value: [f32; 3]) -> Property {
    Property::List(value.map(|number| Property::Number(number.into())).into())
}

/// Has a node pass through these heights over its place, at these times, for ever.
pub fn bob(node: &mut Node, heights: &[(f64, f32)]) {
    let at =
        |height: f32| Pose { translation: node.pose.translation + Vec3::Y * height, ..node.pose };
    node.keyframes = heights.iter().map(|&(time, height)| (time, at(height))).collect();
}
