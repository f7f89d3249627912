//! A navmesh, and the questions that a game asks of it.

use octostep_controller::BodySettings;
use octostep_controller::glam::{Vec2, Vec3, Vec3Swizzles};
use octostep_controller::spatial::{Aabb, Collider, Filter, Octree, Pose, Scene, Sphere, Triangle};

use crate::bake::{Baked, bake};
use crate::error::BakeError;
use crate::islands::{Island, islands};
use crate::search::Search;

/// A point on the navmesh.
#[derive(Clone, Copy, Debug)]
pub struct Place {
    pub position: Vec3,
    pub polygon: usize,
    pub island: Island,
}

/// A triangle of the navmesh's surface.
#[derive(Clone, Copy)]
pub struct Patch {
    pub triangle: Triangle,
    pub polygon: usize,
    pub island: Island,
}

pub struct Navmesh {
    search: Search,
    patches: Vec<Patch>,
    /// The patches as a collider. polyanya's own lookup is flat, and would put someone who stands
    /// by a wall on the storey above.
    surface: Scene,
    /// How far from the navmesh a point may be and still count as on it, in metres.
    reach: f32,
}

impl Navmesh {
    /// Finds where `body` can walk, in the part of `scene` that is `within` a box.
    pub fn new(scene: &Scene, body: &BodySettings, within: Aabb) -> Result<Self, BakeError> {
        let Baked { polygons, detail } = bake(scene, body, within)?;
        let mut patches = Vec::new();
        for (polygon, (part, island)) in detail.meshes.iter().zip(islands(&polygons)).enumerate() {
            let vertices = &detail.vertices[part.base_vertex_index as usize..];
            let triangles = &detail.triangles[part.base_triangle_index as usize..];
            for corners in &triangles[..part.triangle_count as usize] {
                let triangle = corners.map(|corner| vertices[usize::from(corner)]).into();
                patches.push(Patch { triangle, polygon, island });
            }
        }
        let triangles: Vec<_> = patches.iter().map(|patch| patch.triangle).collect();
        let mut surface = Scene::new();
        surface.insert(Collider::mesh(Octree::new(&triangles)?), Pose::IDENTITY)?;
        Ok(Self { search: Search::new(&polygons)?, patches, surface, reach: body.height })
    }

    pub fn patches(&self) -> &[Patch] {
        &self.patches
    }

    /// The nearest place to `feet`, if there is one within the body's height.
    pub fn locate(&self, feet: Vec3) -> Option<Place> {
        let hit = self.surface.closest_point(Sphere::new(feet, 0.0), self.reach, &Filter::ALL)?;
        let Patch { polygon, island, .. } = self.patches[hit.target.triangle? as usize];
        Some(Place { position: hit.point, polygon, island })
    }

    /// The corners of the shortest path, in X and Z. The last is the goal.
    pub fn path(&self, from: Place, to: Place) -> Option<Vec<Vec2>> {
        (from.island == to.island).then(|| self.search.corners(from, to))?
    }

    /// The length of that path as seen from above, in metres.
    pub fn distance(&self, from: Place, to: Place) -> Option<f32> {
        let mut at = from.position.xz();
        let legs = self.path(from, to)?.into_iter();
        Some(legs.map(|corner| std::mem::replace(&mut at, corner).distance(corner)).sum())
    }
}
