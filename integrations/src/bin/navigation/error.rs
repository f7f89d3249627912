//! What can go wrong.

use octostep_controller::glam::Vec3;
use octostep_controller::spatial::{BuildError, SceneError};
use octostep_controller::{CrowdError, SettingsError};
use octostep_level::{BuildSceneError, LoadError};

/// Why no navmesh could be made.
#[derive(Debug, thiserror::Error)]
pub enum BakeError {
    #[error(transparent)]
    Settings(#[from] SettingsError),
    #[error("a navmesh needs a body whose up is Y")]
    NotUpright,
    #[error("the level has no triangles that block the body")]
    Empty,
    #[error("nothing in the level is flat, wide and tall enough to walk on: is its scale right?")]
    NothingWalkable,
    #[error(
        "the level is {:.0} by {:.0} m and {:.0} m high, which is too large for a grid of {cell_size:.2} m cells",
        size.x, size.z, size.y
    )]
    TooLarge { size: Vec3, cell_size: f32 },
    /// rerecast doesn't export the types of its errors, so only their text is kept.
    #[error("rerecast failed: {0}")]
    Recast(String),
    #[error("polyanya refused the navmesh: {0}")]
    Search(#[from] polyanya::MeshError),
    #[error(transparent)]
    Index(#[from] BuildError),
    #[error(transparent)]
    Scene(#[from] SceneError),
}

/// Why the program failed.
#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error(transparent)]
    Load(#[from] LoadError),
    #[error(transparent)]
    Level(#[from] BuildSceneError),
    #[error(transparent)]
    Bake(#[from] BakeError),
    #[error(transparent)]
    Scene(#[from] SceneError),
    #[error(transparent)]
    Step(#[from] CrowdError),
    #[error("can't print: {0}")]
    Print(#[from] std::io::Error),
    #[error("the level has no place to start on the navmesh: is its scale right?")]
    NoStart,
    #[error(
        "only {near} chasers reached the player at {player:.1}, and {cut_off} have no path to him"
    )]
    Escaped { near: usize, cut_off: usize, player: Vec3 },
}
