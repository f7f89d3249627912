//! Triangles as JavaScript has them: arrays of positions and of indices.

use octostep_spatial::glam::{DAffine3, DVec3};
use octostep_spatial::{Aabb, BuildError, Octree, OctreeOptions, Tag, Triangle};
use wasm_bindgen::prelude::*;

use crate::error::{Code, Coded, Result};

/// The most triangles that are indexed in one call.
const MAX_TRIANGLES: u64 = 10_000_000;
/// Bytes that each of them may take until the tree is built.
const BYTES_TO_BUILD: u64 = 200;

/// Running out of memory would stop the module in mid-call, so a large job asks first.
#[wasm_bindgen]
pub fn make_room(triangles: f64) -> Result {
    let (triangles, mut trial) = (triangles as u64, Vec::<u8>::new());
    let refuse = |why| Err(Code::Limit.because(&format_args!("{triangles} triangles are {why}")));
    if triangles > MAX_TRIANGLES {
        return refuse("over the limit of 10 million");
    }
    let reserved = trial.try_reserve_exact((triangles * BYTES_TO_BUILD) as usize);
    std::hint::black_box(&trial);
    reserved.or_else(|_| refuse("too many for the memory that is left: dispose of something"))
}

#[wasm_bindgen]
pub struct Mesh {
    /// They are rounded once, after they are placed, as a file's are. So a quantized mesh has the bits that it has in Rust.
    vertices: Vec<DVec3>,
    /// Three for each triangle.
    indices: Vec<u32>,
    /// One for each triangle, or none.
    tags: Vec<Tag>,
}

#[wasm_bindgen]
impl Mesh {
    /// With no `indices`, every three positions make a triangle.
    #[wasm_bindgen(constructor)]
    pub fn new(positions: &[f64], indices: Option<Vec<u32>>, tags: Vec<u16>) -> Result<Mesh> {
        let vertices =
            Vec::from_iter(positions.as_chunks().0.iter().copied().map(DVec3::from_array));
        let indices = indices.unwrap_or_else(|| (0..vertices.len() as u32).collect());
        let mesh = Self { vertices, indices, tags };
        mesh.validate().coded(Code::Geometry)?;
        Ok(mesh)
    }
}

impl Mesh {
    fn validate(&self) -> std::result::Result<(), BuildError> {
        let vertices = self.vertices.len();
        if let Some(at) = self.indices.iter().position(|&index| index as usize >= vertices) {
            return Err(BuildError::BadIndex {
                triangle: at / 3,
                index: self.indices[at],
                vertices,
            });
        }
        if !self.tags.is_empty() && self.tags.len() != self.count() {
            return Err(BuildError::TagCount { tags: self.tags.len(), triangles: self.count() });
        }
        Ok(())
    }

    pub fn count(&self) -> usize {
        self.indices.len() / 3
    }

    pub fn bounds(&self) -> Aabb {
        Aabb::from_points(self.vertices.iter().map(|vertex| vertex.as_vec3()))
    }

    pub fn tags(&self) -> impl Iterator<Item = Tag> {
        self.tags.iter().copied().chain(std::iter::repeat(0)).take(self.count())
    }

    /// Adds its triangles to `triangles`, where `transform` puts them.
    pub fn place(&self, transform: &DAffine3, triangles: &mut Vec<Triangle>) {
        let place = |vertex: &DVec3| transform.transform_point3(*vertex).as_vec3();
        let placed = Vec::from_iter(self.vertices.iter().map(place));
        let triangle = |corners: &[u32; 3]| Triangle::from(corners.map(|at| placed[at as usize]));
        triangles.extend(self.indices.as_chunks().0.iter().map(triangle));
    }

    pub fn to_octree(&self) -> std::result::Result<Octree, BuildError> {
        let mut triangles = Vec::new();
        self.place(&DAffine3::IDENTITY, &mut triangles);
        Octree::with_options(&triangles, &self.tags, &OctreeOptions::default())
    }
}
