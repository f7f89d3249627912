//! Gives Recast's polygons to polyanya, which searches them as seen from above.

use std::collections::HashSet;

use octostep_controller::glam::{Vec2, Vec3Swizzles};
use polyanya::{Coords, Mesh, MeshError, Polygon, Vertex};
use rerecast::PolygonNavmesh;

use crate::navmesh::Place;

/// The shares of the way to its polygon's middle by which a point is moved, until it is inside.
const INSETS: [f32; 3] = [0.001, 0.05, 1.0];

pub struct Search {
    mesh: Mesh,
    /// The mesh's corner in the world. polyanya's tolerances only suit small coordinates.
    origin: Vec2,
}

impl Search {
    /// polyanya can import Recast's detail mesh itself, but in quadratic time.
    pub fn new(recast: &PolygonNavmesh) -> Result<Self, MeshError> {
        let (mut vertices, mut taken) = (Vec::new(), HashSet::new());
        for cell in &recast.vertices {
            let mut point = cell.as_vec3().xz() * recast.cell_size;
            // polyanya knows corners by position, so it would take one that is right above another
            // for the same, and miss paths between storeys. The least change tells them apart.
            while !taken.insert((point.x.to_bits(), cell.z)) {
                point.x = point.x.next_up();
            }
            vertices.push(Vertex::new(point, Vec::new()));
        }
        let mut polygons = Vec::new();
        for (index, corners) in (0..).zip(recast.polygons()) {
            let mut corners: Vec<_> = corners.map(u32::from).collect();
            // The two crates wind their polygons in opposite ways.
            corners.reverse();
            for &corner in &corners {
                vertices[corner as usize].polygons.push(index);
            }
            polygons.push(Polygon::new(corners, false));
        }
        let mut mesh = Mesh::new(vertices, polygons)?;
        mesh.reorder_neighbors_ccw_and_fix_corners();
        Ok(Self { mesh, origin: recast.aabb.min.xz() })
    }

    /// The corners of the shortest path, in X and Z. The last is the goal.
    pub fn corners(&self, from: Place, to: Place) -> Option<Vec<Vec2>> {
        let path = self.mesh.path(self.coords(from)?, self.coords(to)?)?;
        Some(path.path.into_iter().map(|corner| corner + self.origin).collect())
    }

    /// Of the storeys that polyanya finds at a place, picks the one with the place's polygon.
    fn coords(&self, place: Place) -> Option<Coords> {
        let layer = &self.mesh.layers[0];
        let corners = &layer.polygons[place.polygon].vertices;
        let sum: Vec2 = corners.iter().map(|&corner| layer.vertices[corner as usize].coords).sum();
        let (point, middle) = (place.position.xz() - self.origin, sum / corners.len() as f32);
        // Rounding can leave a point of the polygon's edge just outside it.
        INSETS
            .into_iter()
            .flat_map(|inset| self.mesh.get_closest_points(point.lerp(middle, inset)))
            .find(|coords| coords.polygon() as usize == place.polygon)
    }
}
