//! What the controller builds on. It is no part of the API, and any release may change it.

pub use crate::scene::{FilterInternals, PlacedInternals, RegionInternals, SceneInternals};
