//! Moves vertices as default morph weights and a skin's joints do, at rest.

use super::accessor::checked_index;
use super::buffers::Buffers;
use super::item;
use super::mesh::{DecodedPrimitive, attribute};
use super::schema::Node;
use crate::glam::{DAffine3, DMat4, DVec3};
use crate::read::context::{ErrorContext, Result, malformed};

/// What changes the shape of one node's mesh.
pub struct Deformation<'a, 'file> {
    buffers: &'a Buffers<'file>,
    weights: &'a [f64],
    /// For each joint, from the mesh's space to the world.
    joints: Vec<DAffine3>,
}

impl<'a, 'file> Deformation<'a, 'file> {
    /// `transforms` has the world transform of each of the file's nodes.
    pub fn of(
        buffers: &'a Buffers<'file>,
        node: &'a Node,
        mesh: usize,
        transforms: &[DAffine3],
    ) -> Result<Self> {
        let weights = node.weights.as_ref().unwrap_or(&buffers.document.meshes[mesh].weights);
        let joints = node.skin.map(|skin| {
            joint_matrices(buffers, skin, transforms).within(format_args!("skin {skin}"))
        });
        Ok(Self { buffers, weights, joints: joints.transpose()?.unwrap_or_default() })
    }

    /// The primitive's vertices. `None` if they stay as they are.
    ///
    /// Joints alone place a skinned mesh: the specification has its node's own transform ignored.
    pub fn apply(&self, primitive: &DecodedPrimitive) -> Result<Option<Deformed>> {
        let is_skinned =
            !self.joints.is_empty() && primitive.source.attributes.contains_key("JOINTS_0");
        let targets = primitive.source.targets.iter().zip(self.weights);
        let targets =
            targets.filter_map(|(target, &weight)| Some((*target.get("POSITION")?, weight)));
        let targets = Vec::from_iter(targets.filter(|&(_, weight)| weight != 0.0));
        if targets.is_empty() && !is_skinned {
            return Ok(None);
        }
        let count = primitive.positions.count;
        self.spend(count.saturating_mul(1 + targets.len()))?;
        let mut positions =
            Vec::from_iter((0..count).map(|vertex| DVec3::from(primitive.positions.get(vertex))));
        for (accessor, weight) in targets {
            self.morph(&mut positions, accessor, weight)?;
        }
        if is_skinned {
            self.skin(&mut positions, primitive)?;
        }
        Ok(Some(Deformed { positions, joint: is_skinned.then(|| self.joints[0]) }))
    }

    fn morph(&self, positions: &mut [DVec3], accessor: usize, weight: f64) -> Result<()> {
        let declared = item(&self.buffers.document.accessors, accessor, "accessor")?;
        // An accessor with no data is all zeros, which is how a target that moves nothing is written.
        if declared.buffer_view.is_some() || declared.sparse.is_some() {
            let offsets = self.buffers.elements::<3>(accessor)?;
            check_count(offsets.count, positions.len())?;
            for (vertex, position) in positions.iter_mut().enumerate() {
                *position += DVec3::from(offsets.get(vertex)) * weight;
            }
        }
        Ok(())
    }

    /// Linear blend skinning.
    fn skin(&self, positions: &mut [DVec3], primitive: &DecodedPrimitive) -> Result<()> {
        let mut sums = vec![(DVec3::ZERO, 0.0); positions.len()];
        for set in 0.. {
            let [joints, weights] = ["JOINTS", "WEIGHTS"].map(|name| {
                attribute::<4>(self.buffers, primitive.source, &format!("{name}_{set}"))
            });
            let Some((joints, weights)) = joints?.zip(weights?) else { break };
            check_count(joints.count.min(weights.count), positions.len())?;
            self.spend(positions.len())?;
            for (vertex, (sum, total)) in sums.iter_mut().enumerate() {
                let influences = joints.get(vertex).into_iter().zip(weights.get(vertex));
                for (joint, weight) in influences.filter(|&(_, weight)| weight != 0.0) {
                    let joint = &self.joints[checked_index(joint, self.joints.len(), "joint")?];
                    *sum += joint.transform_point3(positions[vertex]) * weight;
                    *total += weight;
                }
            }
        }
        for (position, (sum, total)) in positions.iter_mut().zip(sums) {
            // Quantized weights don't add up to one, and a vertex with none mustn't fall to the origin.
            *position =
                if total == 0.0 { self.joints[0].transform_point3(*position) } else { sum / total };
        }
        Ok(())
    }

    /// Many nodes can deform one mesh, so this work isn't bounded by the file's size.
    fn spend(&self, vertices: usize) -> Result<()> {
        self.buffers.source.bytes.spend((vertices as u64).saturating_mul(size_of::<DVec3>() as u64))
    }
}

pub struct Deformed {
    pub positions: Vec<DVec3>,
    /// If a skin has put the positions in the world already, one of its joints, which shows if it mirrors.
    pub joint: Option<DAffine3>,
}

fn joint_matrices(
    buffers: &Buffers,
    skin: usize,
    transforms: &[DAffine3],
) -> Result<Vec<DAffine3>> {
    let skin = item(&buffers.document.skins, skin, "skin")?;
    buffers.source.bytes.spend((skin.joints.len() * size_of::<DAffine3>()) as u64)?;
    let inverse_binds =
        skin.inverse_bind_matrices.map(|accessor| buffers.elements::<16>(accessor)).transpose()?;
    let matrix = |(place, &joint): (usize, &usize)| {
        let world = *item(transforms, joint, "node")?;
        let Some(matrices) = &inverse_binds else { return Ok(world) };
        let place = checked_index(place as f64, matrices.count, "inverse bind matrix")?;
        Ok(world * DAffine3::from_mat4(DMat4::from_cols_array(&matrices.get(place))))
    };
    skin.joints.iter().enumerate().map(matrix).collect()
}

fn check_count(found: usize, vertices: usize) -> Result<()> {
    if found < vertices {
        return Err(malformed(format_args!(
            "it has {vertices} vertices, but a skin or a morph target for {found}"
        )));
    }
    Ok(())
}
