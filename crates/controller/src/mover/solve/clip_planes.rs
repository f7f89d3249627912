use arrayvec::ArrayVec;

use crate::glam::DVec3;
use crate::mover::tolerance::{CLIP_ROUNDING, MAX_PLANES};

/// Planes through the origin, which a move may run along or leave, but not go into.
#[derive(Clone, Debug, Default)]
pub struct ClipPlanes(ArrayVec<DVec3, MAX_PLANES>);

impl ClipPlanes {
    #[inline]
    pub fn new() -> Self {
        Self(ArrayVec::new())
    }

    #[inline]
    pub fn normals(&self) -> &[DVec3] {
        &self.0
    }

    /// Adds a plane by its unit normal. When there is no room, it replaces the last one.
    #[inline]
    pub fn add(&mut self, normal: DVec3) {
        self.0.truncate(MAX_PLANES - 1);
        self.0.push(normal);
    }

    /// The allowed move that is nearest to `wanted`: its projection onto the cone that the planes bound.
    ///
    /// All planes are solved at once. Clipping by each in turn would bounce between the walls of a
    /// sharp corner, which shakes.
    #[inline(always)]
    pub fn clip(&self, wanted: DVec3) -> DVec3 {
        match self.0[..] {
            [] => wanted,
            [normal] => wanted - normal * normal.dot(wanted).min(0.0),
            _ => project_onto_cone(&self.0, wanted),
        }
    }
}

/// The nearest point of a cone is the point itself, on a face, on a crease, or the apex.
#[inline(never)]
fn project_onto_cone(normals: &[DVec3], wanted: DVec3) -> DVec3 {
    let slack = -CLIP_ROUNDING * wanted.abs().element_sum();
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
            // Parallel planes have no crease. They give NaN here, which fails both comparisons.
            let along = crease * (crease.dot(wanted) / crease.length_squared());
            if along.length_squared() > longest.length_squared() && is_allowed(&along) {
                longest = along;
            }
        }
    }
    longest
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::glam::dvec3;

    fn planes(normals: &[DVec3]) -> ClipPlanes {
        let mut planes = ClipPlanes::new();
        normals.iter().for_each(|normal| planes.add(normal.normalize()));
        planes
    }

    #[test]
    fn a_move_that_leaves_every_plane_is_kept() {
        let wanted = dvec3(1.0, 2.0, -3.0);
        assert_eq!(planes(&[]).clip(wanted), wanted);
        assert_eq!(planes(&[DVec3::X, DVec3::Y]).clip(wanted), wanted);
    }

    #[test]
    fn one_two_and_three_planes_leave_a_face_a_crease_and_nothing() {
        let wanted = dvec3(-1.0, -2.0, -3.0);
        assert_eq!(planes(&[DVec3::X]).clip(wanted), dvec3(0.0, -2.0, -3.0));
        assert_eq!(planes(&[DVec3::X, DVec3::Y]).clip(wanted), dvec3(0.0, 0.0, -3.0));
        assert_eq!(planes(&DVec3::AXES).clip(wanted), DVec3::ZERO);
    }

    #[test]
    fn a_sharp_corner_stops_a_move_into_it_and_lets_one_out() {
        let corner = planes(&[dvec3(1.0, 0.0, 0.1), dvec3(-1.0, 0.0, 0.1)]);
        assert_eq!(corner.clip(dvec3(0.05, 0.0, -1.0)), DVec3::ZERO);
        assert_eq!(corner.clip(DVec3::Z), DVec3::Z);
    }

    #[test]
    fn parallel_and_opposite_planes_give_no_nan() {
        let slot = planes(&[DVec3::X, DVec3::X, DVec3::NEG_X, DVec3::Y]);
        assert_eq!(slot.clip(dvec3(-1.0, -1.0, 2.0)), dvec3(0.0, 0.0, 2.0));
    }

    /// The projection onto a convex cone is allowed, and is square to what it takes away.
    /// No other allowed move has a positive share of that remainder.
    #[test]
    fn the_result_is_the_nearest_allowed_move() {
        let lattice = (0..125).map(|index| {
            dvec3((index % 5).into(), (index / 5 % 5).into(), (index / 25).into()) - 2.0
        });
        let vectors: Vec<_> = lattice.filter(|vector| *vector != DVec3::ZERO).collect();
        for start in 0..vectors.len() {
            let normals =
                [1, 7, 31].map(|stride| vectors[(start * stride + stride) % vectors.len()]);
            let planes = planes(&normals);
            let is_allowed =
                |motion: DVec3| normals.iter().all(|normal| normal.dot(motion) > -1e-9);
            for &wanted in &vectors {
                let clipped = planes.clip(wanted);
                let removed = wanted - clipped;
                assert!(is_allowed(clipped) && removed.dot(clipped).abs() < 1e-9);
                assert!(
                    vectors.iter().all(|&other| !is_allowed(other) || removed.dot(other) < 1e-9)
                );
            }
        }
    }
}
