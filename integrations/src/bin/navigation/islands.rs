//! Which polygons are connected, by Recast's adjacency alone.

use rerecast::PolygonNavmesh;

/// A set of polygons that are joined by their edges.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Island(usize);

/// The island of each polygon. polyanya keeps its own islands private.
pub fn islands(mesh: &PolygonNavmesh) -> Vec<Island> {
    let neighbours: Vec<_> =
        mesh.polygon_neighbors.chunks_exact(mesh.max_vertices_per_polygon.into()).collect();
    let mut islands = vec![None; neighbours.len()];
    for first in 0..islands.len() {
        let mut pending = vec![first];
        while let Some(polygon) = pending.pop() {
            // An edge with no neighbour has an index that is out of range.
            if let Some(island @ None) = islands.get_mut(polygon) {
                *island = Some(Island(first));
                pending.extend(neighbours[polygon].iter().copied().map(usize::from));
            }
        }
    }
    islands.into_iter().flatten().collect()
}
