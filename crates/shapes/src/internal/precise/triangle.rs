use glam::DVec3;

use super::segment::{unit_cross, unit_ratio};
use super::{Segment, Separation, polytope};
use crate::Triangle;
use crate::tolerance::{PARALLEL, TOUCH};

/// A triangle and its unit normal, which is zero if it has no area.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct DTriangle {
    pub corners: [DVec3; 3],
    pub normal: DVec3,
}

impl DTriangle {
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

    /// The separation of a capsule's `axis` from this triangle.
    #[inline(always)]
    pub fn separation(&self, axis: &Segment) -> Separation {
        self.separation_from_face(axis)
            .unwrap_or_else(|edge| self.separation_from_edges(axis, edge))
    }

    /// If the end of the axis that is nearer to the plane is over the inside, the face is nearest.
    /// Otherwise an edge is, and the error has the index of the likeliest.
    #[inline(always)]
    pub fn separation_from_face(&self, axis: &Segment) -> Result<Separation, usize> {
        let start = self.normal.dot(axis.start - self.corners[0]);
        let rise = self.normal.dot(axis.along);
        let side = 1.0_f64.copysign(start + rise * 0.5);
        let (end, height) =
            if rise * side < -TOUCH { (axis.end(), start + rise) } else { (axis.start, start) };
        let areas = self.areas(end);
        if (areas[0] > 0.0) & (areas[1] > 0.0) & (areas[2] > 0.0) & (height * side > TOUCH) {
            let point = end - self.normal * height;
            return Ok(Separation { gap: height * side, normal: self.normal * side, point });
        }
        let least = usize::from(areas[1] < areas[0]);
        Err(if areas[2] < areas[least] { 2 } else { least })
    }

    /// Whether `point` is over the inside.
    #[inline]
    pub fn is_under(&self, point: DVec3) -> bool {
        let areas = self.areas(point);
        (areas[0] > 0.0) & (areas[1] > 0.0) & (areas[2] > 0.0)
    }

    /// Twice the area that `point` makes with each edge, as seen along the normal. It is negative
    /// outside that edge.
    #[inline(always)]
    fn areas(&self, point: DVec3) -> [f64; 3] {
        let [a, b, c] = self.corners;
        let (to_a, to_b, to_c) = (a - point, b - point, c - point);
        let around_b = self.normal.cross(to_b);
        [-around_b.dot(to_a), around_b.dot(to_c), self.normal.dot(to_c.cross(to_a))]
    }

    /// Tries the edges in turn. One is the nearest if the opposite corner is behind its separating
    /// plane, so the `likeliest` is often the only one tried.
    #[inline(always)]
    pub fn separation_from_edges(&self, axis: &Segment, likeliest: usize) -> Separation {
        let [a, b, c] = &self.corners;
        let (a, b, c) = match likeliest {
            0 => (a, b, c),
            1 => (b, c, a),
            _ => (c, a, b),
        };
        match separation_from_edge(a, b, c, axis) {
            Some(separation) => separation,
            None => self.separation_from_other_edges([a, b, c], axis),
        }
    }

    #[inline(never)]
    fn separation_from_other_edges(&self, [a, b, c]: [&DVec3; 3], axis: &Segment) -> Separation {
        separation_from_edge(b, c, a, axis)
            .or_else(|| separation_from_edge(c, a, b, axis))
            .unwrap_or_else(|| self.separation_when_close(axis))
    }

    /// For an axis that pierces the triangle, or is so near that the direction to it is noise.
    /// An overlap's depth comes from the separating axis test.
    #[cold]
    fn separation_when_close(&self, axis: &Segment) -> Separation {
        let edges = self.edges();
        let mut on_edge = edges[0].separation(axis);
        for other in edges[1..].iter().map(|edge| edge.separation(axis)) {
            on_edge = if other.gap < on_edge.gap { other } else { on_edge };
        }
        if !self.has_area() {
            return on_edge;
        }
        let height = |point: DVec3| (point - self.corners[0]).dot(self.normal);
        let lowest = axis.at(unit_ratio(-height(axis.start), axis.along.dot(self.normal)));
        let is_inside =
            |edge: &Segment| edge.along.cross(lowest - edge.start).dot(self.normal) > 0.0;
        let mut nearest = on_edge;
        if edges.iter().all(is_inside) {
            let gap = height(lowest).abs();
            let side = 1.0_f64.copysign(height(lowest));
            nearest = Separation {
                gap,
                normal: self.normal * side,
                point: lowest - self.normal * (gap * side),
            };
        }
        if nearest.gap > TOUCH {
            return nearest;
        }
        let across = edges.iter().filter_map(|edge| unit_cross(edge.along, axis.along));
        let directions = std::iter::once(self.normal).chain(across);
        let (gap, normal) =
            polytope::widest_gap(&[axis.start, axis.end()], &self.corners, directions);
        Separation { gap, normal, point: nearest.point }
    }
}

/// The separation from the edge between `start` and `end`, if that is the triangle's nearest part.
#[inline(always)]
fn separation_from_edge(
    start: &DVec3,
    end: &DVec3,
    opposite: &DVec3,
    axis: &Segment,
) -> Option<Separation> {
    let (point, on_axis) = Segment::between(*start, *end).nearest_pair(axis);
    let (offset, to_opposite) = (on_axis - point, opposite - point);
    let (gap_squared, ahead) = (offset.length_squared(), offset.dot(to_opposite));
    let noise = PARALLEL * PARALLEL * gap_squared * to_opposite.length_squared();
    ((ahead * ahead.abs() <= noise) & (gap_squared > TOUCH * TOUCH)).then(|| {
        let gap = gap_squared.sqrt();
        Separation { gap, normal: offset * gap.recip(), point }
    })
}

impl From<&Triangle> for DTriangle {
    #[inline]
    fn from(triangle: &Triangle) -> Self {
        Self::new([triangle.a.as_dvec3(), triangle.b.as_dvec3(), triangle.c.as_dvec3()])
    }
}
