use glam::DVec3;

use super::segment::{unit_cross, unit_ratio};
use super::tolerance::{PARALLEL, TOUCH};
use super::{Segment, Separation, polytope};
use crate::Triangle;

/// A triangle and its unit normal, which is zero if it has no area.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Facet {
    pub corners: [DVec3; 3],
    pub normal: DVec3,
}

impl Facet {
    #[inline]
    pub fn new(corners @ [a, b, c]: [DVec3; 3]) -> Self {
        Self { corners, normal: unit_cross(b - a, c - a).unwrap_or(DVec3::ZERO) }
    }

    #[inline]
    pub fn has_area(&self) -> bool {
        self.normal != DVec3::ZERO
    }

    #[inline]
    pub fn edges(&self) -> [Segment; 3] {
        let [a, b, c] = self.corners;
        [Segment::between(a, b), Segment::between(b, c), Segment::between(c, a)]
    }

    /// How `axis` lies against this triangle.
    pub fn separation(&self, axis: &Segment) -> Separation {
        // Distance is convex along the axis, so an end is nearest if it grows inward from there.
        let level = PARALLEL * axis.along.abs().element_sum();
        for (end, inward) in [(axis.start, axis.along), (axis.end(), -axis.along)] {
            if self.corners.iter().any(|&corner| (end - corner).dot(inward) >= 0.0) {
                let from_end = self.separation_from_point(end);
                if from_end.gap <= TOUCH {
                    return self.penetration(axis);
                }
                if from_end.normal.dot(inward) >= -level {
                    return from_end;
                }
            }
        }
        self.separation_from_middle(axis)
    }

    /// The normal means nothing where the gap is zero.
    #[inline]
    fn separation_from_point(&self, point: DVec3) -> Separation {
        let edges = self.edges();
        if surrounds(&edges, point, self.normal) {
            let height = (point - self.corners[0]).dot(self.normal);
            return Separation {
                gap: height.abs(),
                normal: self.normal * 1.0_f64.copysign(height),
                point: point - self.normal * height,
            };
        }
        let [a, b, c] = edges;
        nearest([a.nearest_to(point), b.nearest_to(point), c.nearest_to(point)], |on_edge| {
            point - on_edge
        })
    }

    /// Where neither end is nearest the axis might as well be endless, so look along it.
    #[inline]
    fn separation_from_middle(&self, axis: &Segment) -> Separation {
        let edges = self.edges();
        let per_length = axis.along * axis.along.length_squared().recip();
        let flatten = |vector: DVec3| vector - per_length * vector.dot(axis.along);
        let nearest_on = |edge: &Segment| {
            let along = flatten(edge.along);
            edge.at(unit_ratio((axis.start - edge.start).dot(along), along.length_squared()))
        };
        let on_edges = [nearest_on(&edges[0]), nearest_on(&edges[1]), nearest_on(&edges[2])];
        let separation = nearest(on_edges, |on_edge| flatten(axis.start - on_edge));
        // Seen along the axis, a triangle that it pierces lies on both sides of it.
        let beyond = |corner: &DVec3| (*corner - axis.start).dot(separation.normal) > 0.0;
        if separation.gap > TOUCH && !self.corners.iter().any(beyond) {
            separation
        } else {
            self.penetration(axis)
        }
    }

    #[cold]
    fn penetration(&self, axis: &Segment) -> Separation {
        let edges = self.edges();
        let mut on_edge = edges[0].separation(axis);
        for other in edges[1..].iter().map(|edge| edge.separation(axis)) {
            on_edge = if other.gap < on_edge.gap { other } else { on_edge };
        }
        if !self.has_area() {
            return on_edge;
        }
        let across = edges.iter().filter_map(|edge| unit_cross(edge.along, axis.along));
        let directions = std::iter::once(self.normal).chain(across);
        let (gap, normal) =
            polytope::widest_gap(&[axis.start, axis.end()], &self.corners, directions);
        let height = (self.corners[0] - axis.start).dot(self.normal);
        let rise = axis.along.dot(self.normal);
        let pierced = self.separation_from_point(axis.at(unit_ratio(height, rise)));
        let point = if pierced.gap < on_edge.gap { pierced.point } else { on_edge.point };
        Separation { gap, normal, point }
    }
}

/// Whether `point` is strictly over the face. Never, if `normal` is zero.
#[inline]
fn surrounds([a, b, c]: &[Segment; 3], point: DVec3, normal: DVec3) -> bool {
    let inside = |edge: &Segment| edge.along.cross(point - edge.start).dot(normal) > 0.0;
    inside(a) & inside(b) & inside(c)
}

#[inline]
fn nearest(points: [DVec3; 3], offset_from: impl Fn(DVec3) -> DVec3) -> Separation {
    let offsets = [offset_from(points[0]), offset_from(points[1]), offset_from(points[2])];
    let squares =
        [offsets[0].length_squared(), offsets[1].length_squared(), offsets[2].length_squared()];
    let best = usize::from(squares[1] < squares[0]);
    let best = if squares[2] < squares[best] { 2 } else { best };
    let gap = squares[best].sqrt();
    Separation { gap, normal: offsets[best] * gap.recip(), point: points[best] }
}

impl From<&Triangle> for Facet {
    #[inline]
    fn from(triangle: &Triangle) -> Self {
        Self::new([triangle.a.as_dvec3(), triangle.b.as_dvec3(), triangle.c.as_dvec3()])
    }
}
