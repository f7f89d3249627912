//! The index behind the stand-in for three.js's `Octree`, whose triangles have one side.

mod forest;
mod push;

use octostep_spatial::glam::Vec3;
use octostep_spatial::{self as spatial, Aabb, Face, Hit, OctreeOptions, Ray, Side, Triangle};
use wasm_bindgen::prelude::*;

use common::error::{Code, Coded, Result};
use common::mesh::{Mesh, make_room};
use common::wire::{Wire, answer};
use forest::Forest;
use push::Body;

#[wasm_bindgen]
#[derive(Default)]
pub struct Octree {
    /// In the order in which they were added. Those after the forest's wait for a build.
    triangles: Vec<Triangle>,
    forest: Forest,
    /// The last query's, by their index in `triangles`.
    hits: Vec<Hit<u32>>,
    buffer: Vec<Hit<Face>>,
}

#[wasm_bindgen]
impl Octree {
    #[wasm_bindgen(constructor)]
    pub fn new() -> Octree {
        Self::default()
    }

    pub fn count(&self) -> usize {
        self.triangles.len()
    }

    /// Takes a matrix. If it fails, some triangles are left to be [truncated](Self::truncate).
    pub fn add_mesh(&mut self, mesh: Mesh) -> Result {
        let first = self.triangles.len();
        make_room((first + mesh.count()) as f64)?;
        mesh.place(&Wire::default().matrix(), &mut self.triangles);
        spatial::Octree::check_range(&self.triangles[first..]).coded(Code::Geometry)
    }

    /// Drops triangles that have been added since the last build.
    pub fn truncate(&mut self, count: usize) {
        self.triangles.truncate(count.max(self.forest.len()));
    }

    /// Gives the box around the triangles that it has indexed.
    pub fn build(&mut self, leaf_size: u32, max_depth: u8) -> Result {
        let options = OctreeOptions::default().with_leaf_size(leaf_size).with_max_depth(max_depth);
        self.forest.grow(&self.triangles, &options).coded(Code::Geometry)?;
        let trees = self.forest.trees().map(|(_, tree)| tree.bounds());
        Wire::default().put_bounds(trees.fold(Aabb::EMPTY, |all, bounds| all.union(bounds)));
        Ok(())
    }

    pub fn triangle(&self, index: usize) {
        let wire = &mut Wire::default();
        self.triangles[index].corners().into_iter().for_each(|corner| _ = wire.put_vector(corner));
    }

    /// Takes a body, and gives the sum of the pushes that take it out of each triangle in turn, the deepest first.
    pub fn push_out(&mut self) -> bool {
        let body = Body::take(&mut Wire::default());
        self.find_contacts(body);
        let mut total = None;
        for hit in &self.hits {
            let offset = total.unwrap_or(Vec3::ZERO);
            if let Some(push) =
                body.translated(offset).push_from(self.triangles[hit.target as usize])
            {
                total = Some(offset + push.normal * push.depth);
            }
        }
        answer(total)
    }

    /// Takes a body.
    pub fn touched_by_body(&mut self) -> Vec<u32> {
        self.find_contacts(Body::take(&mut Wire::default()));
        self.hits.iter().map(|hit| hit.target).collect()
    }

    /// Takes a ray.
    pub fn crossed_by_ray(&mut self) -> Vec<u32> {
        self.find_crossings(take_ray());
        self.hits.iter().map(|hit| hit.target).collect()
    }

    /// Takes a ray, and gives the distance to the first front that it meets. Returns that triangle, or -1.
    pub fn cast_ray(&mut self) -> i32 {
        let (ray, mut nearest) = (take_ray(), None::<Hit<u32>>);
        for (first, tree) in self.forest.trees() {
            if let Some(hit) = first_front(tree, ray, &mut self.buffer)
                && nearest.is_none_or(|nearest| hit.distance < nearest.distance)
            {
                nearest = Some(hit.with_target(first + hit.target.index));
            }
        }
        let Some(hit) = nearest else { return -1 };
        Wire::default().put(hit.distance).put_vector(hit.point);
        hit.target as i32
    }

    /// For each cell its box and its depth, each before its children.
    pub fn cells(&self) -> Vec<f32> {
        let mut numbers = Vec::new();
        for cell in self.forest.trees().flat_map(|(_, tree)| tree.cells()) {
            numbers.extend([cell.bounds.min.to_array(), cell.bounds.max.to_array()].as_flattened());
            numbers.push(cell.depth.into());
        }
        numbers
    }
}

impl Octree {
    fn find_contacts(&mut self, body: Body) {
        self.gather(&|tree, hits| tree.contacts(body.probe(), hits));
    }

    fn find_crossings(&mut self, ray: Ray) {
        self.gather(&|tree, hits| tree.cast_ray_all(ray, hits));
    }

    /// Runs a query on each tree, and orders the hits as one tree would.
    fn gather(&mut self, query: &dyn Fn(&spatial::Octree, &mut Vec<Hit<Face>>)) {
        self.hits.clear();
        for (first, tree) in self.forest.trees() {
            query(tree, &mut self.buffer);
            for hit in &self.buffer {
                let is_before =
                    |old: &Hit<u32>| (old.distance, -old.depth) <= (hit.distance, -hit.depth);
                let place = self.hits.partition_point(is_before);
                self.hits.insert(place, hit.with_target(first + hit.target.index));
            }
        }
    }
}

fn take_ray() -> Ray {
    let wire = &mut Wire::default();
    Ray::new(wire.vector(), wire.vector())
}

/// Most rays meet a front first, and only the rest need all their hits.
fn first_front(tree: &spatial::Octree, ray: Ray, buffer: &mut Vec<Hit<Face>>) -> Option<Hit<Face>> {
    let is_front = |hit: &Hit<Face>| hit.side == Side::Front;
    Some(tree.cast_ray(ray)?).filter(is_front).or_else(|| {
        tree.cast_ray_all(ray, buffer);
        buffer.iter().copied().find(is_front)
    })
}
