//! Nodes' transforms.

use super::schema::Node;
use crate::glam::{DAffine3, DMat4, DQuat, DVec3, DVec4};
use crate::read::context::Result;
use crate::{Cause, LoadOptions, Pose};

/// A transform as a translation, a rotation and a scale.
#[derive(Clone, Copy)]
pub struct Trs {
    pub translation: DVec3,
    pub rotation: DVec4,
    pub scale: DVec3,
}

impl Trs {
    pub fn of(node: &Node) -> Self {
        Self {
            translation: node.translation.unwrap_or_default().into(),
            rotation: node.rotation.map_or(DVec4::W, DVec4::from),
            scale: node.scale.map_or(DVec3::ONE, DVec3::from),
        }
    }

    pub fn to_affine(self) -> DAffine3 {
        let rotation = DQuat::from_vec4(self.rotation.normalize_or(DVec4::W));
        DAffine3::from_scale_rotation_translation(self.scale, rotation, self.translation)
    }
}

pub fn local_transform(node: &Node) -> DAffine3 {
    let from_matrix = |matrix| DAffine3::from_mat4(DMat4::from_cols_array(matrix));
    node.matrix.as_ref().map_or_else(|| Trs::of(node).to_affine(), from_matrix)
}

/// The rigid part of a world transform. A node that isn't turned in its file isn't turned here.
pub fn pose_of(transform: &DAffine3, options: &LoadOptions) -> Result<Pose> {
    let matrix3 = transform.matrix3 * options.up_rotation().transpose();
    let pose = Pose::from_affine(&DAffine3 { matrix3, ..*transform });
    if pose.is_valid() { Ok(pose) } else { Err(Cause::NotFinite.into()) }
}

pub fn scale_of(transform: &DAffine3, options: &LoadOptions) -> DVec3 {
    let axes = transform.matrix3 * options.up_rotation().transpose();
    DVec3::new(axes.x_axis.length(), axes.y_axis.length(), axes.z_axis.length())
}

/// The world transform of each of the file's nodes, which must form a forest. A joint needn't be in the scene.
pub fn world_transforms(nodes: &[Node], root: DAffine3) -> Vec<DAffine3> {
    let mut transforms = vec![root; nodes.len()];
    let mut is_root = vec![true; nodes.len()];
    nodes.iter().flat_map(|node| &node.children).for_each(|&child| is_root[child] = false);
    let mut waiting =
        Vec::from_iter((0..nodes.len()).filter(|&node| is_root[node]).map(|node| (node, root)));
    while let Some((node, parent)) = waiting.pop() {
        transforms[node] = parent * local_transform(&nodes[node]);
        waiting.extend(nodes[node].children.iter().map(|&child| (child, transforms[node])));
    }
    transforms
}
