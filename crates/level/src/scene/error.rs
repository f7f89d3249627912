use octostep_spatial::{BuildError, FlatRegion, HullError, SceneError};

/// A node that can't be a collider. The scene is then as it was.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the collider of {node:?}: {cause}")]
#[non_exhaustive]
pub struct BuildSceneError {
    /// The node's name; for merged nodes, the first one's.
    pub node: String,
    /// What is wrong with it.
    pub cause: ColliderCause,
}

/// Why a node can't be a collider.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ColliderCause {
    /// Its triangles can't be indexed.
    #[error(transparent)]
    Mesh(#[from] BuildError),
    /// It is a volume, but encloses no space.
    #[error(transparent)]
    Volume(#[from] FlatRegion),
    /// The scene refused its pose or its keyframes.
    #[error(transparent)]
    Scene(#[from] SceneError),
    /// Its [class](crate::Class::layer) names a layer that doesn't exist.
    #[error("its layer is {0}, but must be from 0 to 31")]
    Layer(u8),
    /// It is a solid hull, but a corner isn't finite or is out of range.
    #[error(transparent)]
    Hull(#[from] HullError),
}
