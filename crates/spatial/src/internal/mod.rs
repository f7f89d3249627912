//! What the controller builds on. It is no part of the API, and any release may change it.

#[cfg(feature = "serde")]
mod format;

#[cfg(feature = "serde")]
pub use format::{Format, Migrate};

pub use crate::scene::inside::{
    Census, Inside, exit, for_each_along, may_be_near_rim, winding_number, winding_ray,
};
pub use crate::scene::{
    Appearance, CharacterBoxes, CharacterColliders, CharacterHandle, Journal, Journals,
    MeshToWorld, PlacedInternals, PlacedMesh, Presence, Publication, Publishing, RegionInternals,
    Revision, SceneInternals, Search,
};
