//! What the demo, the tests and the benchmarks share.

pub mod check;
pub mod course;
pub mod hash;
pub mod kit;
pub mod random;
pub mod terrain;
pub mod walk;

use octostep_level::{Kind, Level, Triangle};

/// The triangles of a level that are solid and never move.
pub fn static_triangles(level: &Level) -> Vec<Triangle> {
    let nodes = level.nodes.iter().zip(level.classes());
    let solid = nodes.filter(|(_, class)| class.kind == Kind::Static);
    solid.flat_map(|(node, _)| node.triangles.iter().copied()).collect()
}
