use std::collections::HashMap;

use glam::Vec3;
use octostep_level::{Level, LoadOptions};
use octostep_spatial::{Octree, Scene, Triangle};
use testbed::walk::{Plan, WalkOptions};

/// A level, in the forms that the engines take.
pub struct Subject {
    pub name: String,
    pub triangles: Vec<Triangle>,
    /// Welded, because the peers need shared vertices to find internal edges and to save memory.
    pub vertices: Vec<Vec3>,
    pub indices: Vec<[u32; 3]>,
    pub scene: Scene,
    pub plan: Plan,
}

impl Subject {
    pub fn load(argument: &str) -> anyhow::Result<Self> {
        let (path, scale) = argument.rsplit_once(':').unwrap_or((argument, "1"));
        let mut triangles = match path {
            "course" => testbed::static_triangles(&testbed::course::course()),
            "terrain" => testbed::terrain::terrain(1_000_000),
            _ => testbed::static_triangles(&Level::load_with(
                path,
                &LoadOptions::default().with_scale(scale.parse()?),
            )?),
        };
        triangles.retain(|triangle| triangle.area() > 0.0);
        let mut vertices = Vec::new();
        let mut known = HashMap::new();
        let mut index_of = |corner: Vec3| {
            *known.entry(corner.to_array().map(f32::to_bits)).or_insert_with(|| {
                vertices.push(corner);
                vertices.len() as u32 - 1
            })
        };
        let indices =
            triangles.iter().map(|triangle| triangle.corners().map(&mut index_of)).collect();
        let scene = Scene::from(Octree::new(&triangles)?);
        let plan = Plan::new(&scene, &triangles, &WalkOptions::default())?;
        let name = path.rsplit('/').next().unwrap_or(path).to_owned();
        Ok(Self { name, triangles, vertices, indices, scene, plan })
    }

    pub fn parry_mesh(&self) -> anyhow::Result<parry3d::shape::TriMesh> {
        Ok(parry3d::shape::TriMesh::new(self.vertices.clone(), self.indices.clone())?)
    }
}
