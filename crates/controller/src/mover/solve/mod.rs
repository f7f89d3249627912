//! The solver: the normals of the surfaces met go in, and what is left of a move comes out.
//!
//! It is pure, and knows nothing of the scene or of the capsule.

mod air;
mod clip_planes;
mod crowd;
mod ground;

pub use air::AirConstraints;
pub use clip_planes::ClipPlanes;
pub use crowd::{Contender, Retreat, gap_share, make_way, shove_speed};
pub use ground::{GroundConstraints, climb};
