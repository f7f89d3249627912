//! Distances by the textbook's cases, sharing no code with the libraries.

use glam::DVec3;

pub type Corners = [DVec3; 3];

fn nearest_on_segment(point: DVec3, a: DVec3, b: DVec3) -> DVec3 {
    let length_squared = a.distance_squared(b);
    if length_squared == 0.0 {
        a
    } else {
        a.lerp(b, ((point - a).dot(b - a) / length_squared).clamp(0.0, 1.0))
    }
}

fn edges([a, b, c]: Corners) -> [(DVec3, DVec3); 3] {
    [(a, b), (b, c), (c, a)]
}

fn normal([a, b, c]: Corners) -> DVec3 {
    (b - a).cross(c - a)
}

fn is_over(point: DVec3, triangle: Corners) -> bool {
    let normal = normal(triangle);
    normal.length_squared() > 1e-30
        && edges(triangle).iter().all(|&(a, b)| (b - a).cross(point - a).dot(normal) >= 0.0)
}

pub fn nearest_on_triangle(point: DVec3, triangle: Corners) -> DVec3 {
    if is_over(point, triangle) {
        return point - (point - triangle[0]).project_onto(normal(triangle));
    }
    let on_edges = edges(triangle).map(|(a, b)| nearest_on_segment(point, a, b));
    let nearer = |a: DVec3, b: DVec3| {
        if a.distance_squared(point) <= b.distance_squared(point) { a } else { b }
    };
    nearer(nearer(on_edges[0], on_edges[1]), on_edges[2])
}

pub fn passes_through(from: DVec3, to: DVec3, triangle: Corners) -> bool {
    let [start, end] = [from, to].map(|point| (point - triangle[0]).dot(normal(triangle)));
    start * end <= 0.0 && start != end && is_over(from.lerp(to, start / (start - end)), triangle)
}

pub fn segment_to_segment((a, b): (DVec3, DVec3), (c, d): (DVec3, DVec3)) -> f64 {
    let ends = [(a, c, d), (b, c, d), (c, a, b), (d, a, b)];
    let by_ends = ends.map(|(point, from, to)| point.distance(nearest_on_segment(point, from, to)));
    let across = (b - a).cross(d - c);
    let share = (c - a).cross(d - c).dot(across) / across.length_squared();
    let middle = a.lerp(b, share);
    let by_middles = if (0.0..=1.0).contains(&share) {
        middle.distance(nearest_on_segment(middle, c, d))
    } else {
        f64::MAX
    };
    by_ends.into_iter().fold(by_middles, f64::min)
}

pub fn segment_to_triangle((a, b): (DVec3, DVec3), triangle: Corners) -> f64 {
    if passes_through(a, b, triangle) {
        return 0.0;
    }
    let by_ends = [a, b].map(|end| end.distance(nearest_on_triangle(end, triangle)));
    let by_edges = edges(triangle).map(|edge| segment_to_segment((a, b), edge));
    by_ends.into_iter().chain(by_edges).fold(f64::MAX, f64::min)
}

/// The least distance as the segment moves by `motion`, which sweeps out two triangles.
pub fn swept_segment_to_triangle((a, b): (DVec3, DVec3), motion: DVec3, triangle: Corners) -> f64 {
    let swept = [[a, b, b + motion], [a, b + motion, a + motion]];
    let pairs = swept.into_iter().flat_map(|half| [(half, triangle), (triangle, half)]);
    pairs
        .flat_map(|(one, other)| edges(one).map(|edge| segment_to_triangle(edge, other)))
        .fold(f64::MAX, f64::min)
}
