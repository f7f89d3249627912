//! The solver. It knows planes, and nothing of the world.

use arrayvec::ArrayVec;

use super::tolerance::{MAX_SLIDES, PROJECTION};
use crate::glam::DVec3;

/// The moves that go into none of up to `N` planes.
#[derive(Clone, Debug, Default)]
pub struct Cone<const N: usize = MAX_SLIDES>(ArrayVec<DVec3, N>);

impl<const N: usize> Cone<N> {
    #[inline]
    pub fn open() -> Self {
        Self(ArrayVec::new())
    }

    #[inline]
    pub fn normals(&self) -> &[DVec3] {
        &self.0
    }

    /// Adds a plane by its unit normal. When full, it replaces the last one.
    #[inline]
    pub fn add(&mut self, normal: DVec3) {
        self.0.truncate(N - 1);
        self.0.push(normal);
    }

    /// The allowed move nearest to `wanted`: itself, along a face, along a crease, or none.
    #[inline]
    pub fn project(&self, wanted: DVec3) -> DVec3 {
        if self.0.is_empty() { wanted } else { project(&self.0, wanted) }
    }
}

fn project(normals: &[DVec3], wanted: DVec3) -> DVec3 {
    let slack = -PROJECTION * wanted.abs().element_sum();
    let is_allowed = |motion: &DVec3| normals.iter().all(|normal| normal.dot(*motion) >= slack);
    if is_allowed(&wanted) {
        return wanted;
    }
    let opposed = normals.iter().filter(|normal| normal.dot(wanted) < 0.0);
    if let Some(along_face) =
        opposed.map(|&normal| wanted - normal * normal.dot(wanted)).find(is_allowed)
    {
        return along_face;
    }
    let mut longest = DVec3::ZERO;
    for (index, first) in normals.iter().enumerate() {
        for crease in normals[..index].iter().map(|second| first.cross(*second)) {
            let along = crease * (crease.dot(wanted) / crease.length_squared());
            if along.length_squared() > longest.length_squared() && is_allowed(&along) {
                longest = along;
            }
        }
    }
    longest
}
