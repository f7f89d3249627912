//! The triangles of a Bevy mesh.

use bevy_math::Vec3;
use bevy_mesh::{Mesh, MeshAccessError, PrimitiveTopology};

use crate::spatial::Triangle;

/// Why a mesh gives no triangles.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum MeshError {
    /// The entity has no `Mesh3d`, and isn't a glTF node that has a mesh.
    #[error("it has no `Mesh3d`: for the meshes under it, use a `ColliderHierarchy`")]
    Missing,
    /// Its asset failed to load, for this reason.
    #[error("its mesh didn't load: {0}")]
    NotLoaded(String),
    /// The renderer has taken its data.
    #[error("its mesh is only on the GPU: give it `RenderAssetUsages::MAIN_WORLD` too")]
    OnlyOnTheGpu,
    /// It has no positions, or they are compressed.
    #[error("its mesh has no positions in the format `Float32x3`")]
    NoPositions,
    /// It is drawn as lines or points.
    #[error("its mesh is lines or points, not triangles")]
    NotTriangles,
    /// An index names a vertex that isn't there.
    #[error("its mesh uses vertex {index}, but has only {vertices}")]
    BadIndex {
        /// The first such index.
        index: usize,
        /// How many vertices there are.
        vertices: usize,
    },
}

/// `Mesh::triangles` refuses a mesh that has no indices, and skips a bad index in silence, which would leave a hole.
pub fn triangles_of(mesh: &Mesh) -> Result<Vec<Triangle>, MeshError> {
    let unreadable = |error| match error {
        MeshAccessError::ExtractedToRenderWorld => MeshError::OnlyOnTheGpu,
        MeshAccessError::NotFound => MeshError::NoPositions,
    };
    let positions = mesh.try_attribute(Mesh::ATTRIBUTE_POSITION).map_err(unreadable)?;
    let positions = positions.as_float3().ok_or(MeshError::NoPositions)?;
    let corner = |index: usize| {
        let vertices = positions.len();
        positions.get(index).copied().map(Vec3::from).ok_or(MeshError::BadIndex { index, vertices })
    };
    let corners: Vec<Vec3> = match mesh.try_indices_option().map_err(unreadable)? {
        Some(indices) => indices.iter().map(corner).collect::<Result<_, _>>()?,
        None => positions.iter().copied().map(Vec3::from).collect(),
    };
    // Every other triangle of a strip is listed clockwise.
    let of_strip = |(index, &[a, b, c]): (usize, &[Vec3; 3])| match index % 2 {
        0 => Triangle::new(a, b, c),
        _ => Triangle::new(b, a, c),
    };
    match mesh.primitive_topology() {
        PrimitiveTopology::TriangleList => {
            Ok(corners.as_chunks().0.iter().copied().map(Triangle::from).collect())
        }
        PrimitiveTopology::TriangleStrip => {
            Ok(corners.array_windows().enumerate().map(of_strip).collect())
        }
        _ => Err(MeshError::NotTriangles),
    }
}
