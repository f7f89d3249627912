//! What the demo, the tests and the benchmarks share.

pub mod check;
pub mod course;
pub mod hash;
pub mod kit;
pub mod quake;
pub mod random;
pub mod terrain;
pub mod walk;

use octostep_level::{Form, Kind, Level, Node, Triangle};
use octostep_spatial::ConvexHull;

/// The triangles of a level that are solid and never move.
pub fn static_triangles(level: &Level) -> Vec<Triangle> {
    let nodes = level.nodes.iter().zip(level.classes());
    let solid = nodes.filter(|(_, class)| class.kind == Kind::Static);
    solid.flat_map(|(node, class)| surface_of(node, class.form)).collect()
}

fn surface_of(node: &Node, form: Form) -> Vec<Triangle> {
    let hull =
        || ConvexHull::new(&Vec::from_iter(node.triangles.iter().flat_map(Triangle::corners)));
    match form {
        Form::Box => kit::placed(kit::block(-node.scale, node.scale), node.pose),
        Form::Convex if node.brushes.is_empty() => {
            hull().map_or_else(|_| node.triangles.clone(), |hull| hull.triangles().collect())
        }
        _ => node.triangles.clone(),
    }
}
