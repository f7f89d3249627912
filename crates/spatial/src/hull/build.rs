//! The randomized incremental algorithm of Clarkson and Shor.
//!
//! A tetrahedron grows by one point at a time, and each face lists the points that are still outside
//! it. That takes O(n log n) time on any input, where Quickhull is quadratic on a cone. Which side of
//! a face a point is on is decided exactly, so flat sides and repeats can't fold the surface.

use robust::{Coord3D, orient3d};

use super::HullFace;
use crate::Aabb;
use crate::glam::{DVec3, Vec3};
use crate::tolerance::FLAT;

#[derive(Default)]
struct Face {
    corners: [u32; 3],
    /// The face across the edge that starts at each corner.
    neighbors: [u32; 3],
    /// The points in front of it that have yet to be added, lowest first: its conflict list.
    outside: Vec<u32>,
    is_removed: bool,
}

struct Builder {
    points: Vec<DVec3>,
    faces: Vec<Face>,
    /// For each point, the newest face that it is in front of. If that has gone, the point is inside.
    seen_face: Vec<Option<u32>>,
    /// For each point on the horizon, the new face whose first edge starts there.
    face_from: Vec<u32>,
}

/// The faces of the hull of finite `points`, and a point inside it. `None` if they are flat.
pub fn build(points: &[Vec3]) -> Option<(Box<[HullFace]>, DVec3)> {
    let bounds = Aabb::from_points(points.iter().copied());
    let rounding = bounds.min.abs().max(bounds.max.abs()).max_element() * f32::EPSILON;
    let least_height = bounds.size().as_dvec3().length() * FLAT + f64::from(rounding);
    let points = shuffled(points);
    let corners = tetrahedron(&points, least_height)?;
    let center = corners.iter().map(|&corner| points[corner as usize]).sum::<DVec3>() / 4.0;
    let mut builder = Builder::new(points, corners);
    (0..builder.points.len() as u32).for_each(|point| builder.add(point));
    Some((builder.finish(), center))
}

impl Builder {
    fn new(points: Vec<DVec3>, [a, b, c, d]: [u32; 4]) -> Self {
        let count = points.len();
        let (seen_face, face_from) = (vec![None; count], vec![0; count]);
        let mut builder = Self { points, faces: Vec::new(), seen_face, face_from };
        let all = Vec::from_iter(0..count as u32);
        builder.add_face([a, c, b], [3, 2, 1], all.clone());
        builder.add_face([a, b, d], [0, 2, 3], all.clone());
        builder.add_face([b, c, d], [0, 3, 1], all.clone());
        builder.add_face([c, a, d], [0, 1, 2], all);
        builder
    }

    /// Replaces the faces that `apex` is in front of with a cone from their horizon to it.
    fn add(&mut self, apex: u32) {
        let seen = self.seen_face[apex as usize];
        let Some(seen) = seen.filter(|&face| !self.faces[face as usize].is_removed) else { return };
        let removed = self.remove_faces_facing(apex, seen);
        let first_new = self.faces.len();
        for &old in &removed {
            (0..3).for_each(|edge| self.join_if_on_horizon(old, edge, apex));
        }
        for face in first_new..self.faces.len() {
            let next = self.face_from[self.faces[face].corners[1] as usize];
            self.faces[face].neighbors[1] = next;
            self.faces[next as usize].neighbors[2] = face as u32;
        }
        for old in removed {
            self.faces[old as usize].outside = Vec::new();
        }
    }

    /// A flood fill from one such face. The apex is the next point, so it is first in their lists.
    fn remove_faces_facing(&mut self, apex: u32, first: u32) -> Vec<u32> {
        let (mut removed, mut waiting) = (Vec::new(), vec![first]);
        while let Some(index) = waiting.pop() {
            let face = &mut self.faces[index as usize];
            if !face.is_removed && face.outside.first() == Some(&apex) {
                face.is_removed = true;
                removed.push(index);
                waiting.extend(face.neighbors);
            }
        }
        removed
    }

    /// Adds a face from an edge of the removed face `old` to `apex`, if the face beyond that edge stays.
    fn join_if_on_horizon(&mut self, old: u32, edge: usize, apex: u32) {
        let Face { corners, neighbors, outside, .. } = &self.faces[old as usize];
        let (from, to, beyond) = (corners[edge], corners[(edge + 1) % 3], neighbors[edge]);
        let kept = &self.faces[beyond as usize];
        if kept.is_removed {
            return;
        }
        // Whatever is in front of the new face was in front of one of these two.
        let mut candidates = [&outside[1..], &kept.outside].concat();
        candidates.sort();
        candidates.dedup();
        let new = self.add_face([from, to, apex], [beyond, 0, 0], candidates);
        self.face_from[from as usize] = new;
        let kept = &mut self.faces[beyond as usize];
        for (corner, neighbor) in kept.corners.iter().zip(&mut kept.neighbors) {
            if *corner == to {
                *neighbor = new;
            }
        }
    }

    fn add_face(&mut self, corners: [u32; 3], neighbors: [u32; 3], mut outside: Vec<u32>) -> u32 {
        let at = |point: u32| {
            let DVec3 { x, y, z } = self.points[point as usize];
            Coord3D { x, y, z }
        };
        let ([a, b, c], index) = (corners.map(at), self.faces.len() as u32);
        outside.retain(|&point| orient3d(a, b, c, at(point)) < 0.0);
        outside.iter().for_each(|&point| self.seen_face[point as usize] = Some(index));
        self.faces.push(Face { corners, neighbors, outside, is_removed: false });
        index
    }

    fn finish(self) -> Box<[HullFace]> {
        let kept_before = self.faces.iter().scan(0, |kept, face| {
            Some(std::mem::replace(kept, *kept + u32::from(!face.is_removed)))
        });
        let new_index = Vec::from_iter(kept_before);
        let finished = |face: &Face| HullFace {
            triangle: face.corners.map(|corner| self.points[corner as usize].as_vec3()).into(),
            neighbors: face.neighbors.map(|neighbor| new_index[neighbor as usize]),
        };
        self.faces.iter().filter(|face| !face.is_removed).map(finished).collect()
    }
}

/// The points in the order of a hash of their bits. That is as good as a random order, and is the same
/// on every machine and however they came.
fn shuffled(points: &[Vec3]) -> Vec<DVec3> {
    let mix = |hash: u64, bits: u32| {
        let spread = (hash ^ u64::from(bits)).wrapping_mul(0x9e37_79b9_7f4a_7c15);
        (spread ^ spread >> 29).wrapping_mul(0x9e37_79b9_7f4a_7c15).rotate_left(32)
    };
    // Adding zero makes a negative zero positive.
    let bits = points.iter().map(|&point| (point + 0.0).to_array().map(f32::to_bits));
    let mut keyed = Vec::from_iter(bits.map(|bits| (bits.into_iter().fold(1, mix), bits)));
    keyed.sort_unstable();
    keyed.dedup();
    keyed.into_iter().map(|(_, bits)| Vec3::from(bits.map(f32::from_bits)).into()).collect()
}

/// Four points far apart, the last in front of the first three by more than `least_height`.
fn tetrahedron(points: &[DVec3], least_height: f64) -> Option<[u32; 4]> {
    let farthest = |distance: &dyn Fn(DVec3) -> f64| {
        let indexed = (0_u32..).zip(points.iter().copied());
        indexed.max_by(|(_, first), (_, second)| distance(*first).total_cmp(&distance(*second)))
    };
    let (a, origin) = farthest(&|point| point.distance_squared(points[0]))?;
    let (b, second) = farthest(&|point| point.distance_squared(origin))?;
    let across = |point: DVec3| (second - origin).cross(point - origin);
    let (c, third) = farthest(&|point| across(point).length_squared())?;
    let normal = across(third).try_normalize()?;
    let (d, fourth) = farthest(&|point| normal.dot(point - origin).abs())?;
    let height = normal.dot(fourth - origin);
    (height.abs() > least_height).then_some(if height > 0.0 { [a, b, c, d] } else { [a, c, b, d] })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::glam::vec3;

    #[test]
    fn each_edge_joins_two_faces_and_no_point_is_left_outside() {
        // A lattice is all flat sides, straight edges and ties.
        let lattice =
            (0..343).map(|at| vec3((at % 7) as f32, (at / 7 % 7) as f32, (at / 49) as f32));
        let points = Vec::from_iter(lattice.filter(|point| point.element_sum() < 14.0));
        let (faces, center) = build(&points).unwrap();
        for (index, face) in faces.iter().enumerate() {
            let (corners, normal) = (face.triangle.corners(), face.triangle.normal().unwrap());
            assert!(points.iter().all(|point| normal.dot(point - corners[0]) < 1e-5));
            assert!(normal.dot(center.as_vec3() - corners[0]) < 0.0);
            for (edge, &neighbor) in face.neighbors.iter().enumerate() {
                let other = faces[neighbor as usize];
                let back = other.neighbors.iter().position(|&it| it as usize == index).unwrap();
                assert_eq!(other.triangle.corners()[back], corners[(edge + 1) % 3]);
            }
        }
    }
}
