use std::collections::BTreeSet;

use octostep_shapes::internal::precise::DTriangle;

use crate::Aabb;
use crate::glam::{DVec3, Vec3};
use crate::tolerance::ON_HULL;

/// A face, and the points that are still outside it.
struct Face {
    corners: [usize; 3],
    triangle: DTriangle,
    outside: Vec<usize>,
}

/// The outward faces of the convex hull, by Quickhull: a tetrahedron grows by the farthest point each time.
pub fn convex_hull(points: &[Vec3]) -> Option<Vec<DTriangle>> {
    if !points.iter().all(|point| point.is_finite()) {
        return None;
    }
    let margin = Aabb::from_points(points.iter().copied()).size().as_dvec3().length() * ON_HULL;
    let points: Vec<_> = points.iter().map(|point| point.as_dvec3()).collect();
    let height = |triangle: &DTriangle, point: usize| {
        triangle.normal.dot(points[point] - triangle.corners[0])
    };
    let grow = |corners: Vec<[usize; 3]>, mut loose: Vec<usize>, faces: &mut Vec<Face>| {
        faces.extend(corners.into_iter().map(|corners| {
            let triangle = DTriangle::new(corners.map(|corner| points[corner]));
            let outside =
                loose.extract_if(.., |point| height(&triangle, *point) > margin).collect();
            Face { corners, triangle, outside }
        }));
    };
    let [a, b, c, d] = tetrahedron(&points, margin)?;
    let mut faces = Vec::new();
    grow(vec![[a, c, b], [a, b, d], [b, c, d], [c, a, d]], (0..points.len()).collect(), &mut faces);
    while let Some(face) = faces.iter().find(|face| !face.outside.is_empty()) {
        let apex = farthest(face.outside.iter().copied(), |point| height(&face.triangle, point))?;
        let lit: Vec<_> = faces.extract_if(.., |face| height(&face.triangle, apex) > 0.0).collect();
        let edges =
            lit.iter().flat_map(|&Face { corners: [a, b, c], .. }| [(a, b), (b, c), (c, a)]);
        let edges: BTreeSet<_> = edges.collect();
        let horizon = edges.iter().filter(|&&(from, to)| !edges.contains(&(to, from)));
        let loose = lit.into_iter().flat_map(|face| face.outside).filter(|&point| point != apex);
        grow(horizon.map(|&(from, to)| [from, to, apex]).collect(), loose.collect(), &mut faces);
    }
    Some(faces.into_iter().map(|face| face.triangle).filter(DTriangle::has_area).collect())
}

/// Four points far apart, the last in front of the first three.
fn tetrahedron(points: &[DVec3], margin: f64) -> Option<[usize; 4]> {
    let all = || 0..points.len();
    let a = farthest(all(), |point| points[point].distance(points[0]))?;
    let from_a = |point: usize| points[point] - points[a];
    let b = farthest(all(), |point| from_a(point).length())?;
    let c = farthest(all(), |point| from_a(point).cross(from_a(b)).length())?;
    let normal = from_a(b).cross(from_a(c)).try_normalize()?;
    let d = farthest(all(), |point| from_a(point).dot(normal).abs())?;
    let height = from_a(d).dot(normal);
    (height.abs() > margin).then_some(if height > 0.0 { [a, b, c, d] } else { [a, c, b, d] })
}

fn farthest(points: impl Iterator<Item = usize>, distance: impl Fn(usize) -> f64) -> Option<usize> {
    points.max_by(|&a, &b| distance(a).total_cmp(&distance(b)))
}
