//! The separating axis test (SAT), for shapes made of flat faces.

use glam::DVec3;

use super::segment::unit_cross;
use super::{Convex, Cuboid, Separation};
use crate::tolerance::TOUCH;

/// Projects two sets of points onto each of the unit `directions`. Returns the widest gap between
/// them, and the direction in which it runs from `obstacle` to `shape`. Of equal gaps the first counts.
pub(super) fn widest_gap(
    shape: &[DVec3],
    obstacle: &[DVec3],
    directions: impl Iterator<Item = DVec3>,
) -> (f64, DVec3) {
    let mut widest = (f64::NEG_INFINITY, DVec3::Y);
    for direction in directions {
        let span = |points: &[DVec3]| {
            let heights = points.iter().map(|&point| (point - shape[0]).dot(direction));
            heights.fold((f64::INFINITY, f64::NEG_INFINITY), |(low, high), height| {
                (if height < low { height } else { low }, if height > high { height } else { high })
            })
        };
        let (ours, theirs) = (span(shape), span(obstacle));
        for (gap, way) in [(ours.0 - theirs.1, direction), (theirs.0 - ours.1, -direction)] {
            if gap > widest.0 + TOUCH {
                widest = (gap, way);
            }
        }
    }
    widest
}

/// The separation of `cuboid` from `obstacle`. While they are apart the gap is only a lower bound,
/// and the point is rough. That is all that a cast needs.
pub(super) fn box_separation(cuboid: &Cuboid, obstacle: &Convex) -> Separation {
    let at @ Separation { gap, normal, .. } = box_separating_plane(cuboid, obstacle);
    if gap > TOUCH || matches!(obstacle, Convex::Capsule { .. }) {
        return at;
    }
    let touching = Cuboid { center: cuboid.center - normal * gap, ..*cuboid };
    Separation { point: touching_point(&touching, obstacle), ..at }
}

/// The same with a rough point even where they touch, which is several times less work.
#[inline]
pub(super) fn box_separating_plane(cuboid: &Cuboid, obstacle: &Convex) -> Separation {
    let axes = cuboid.axis_list();
    let widest = |corners: &[DVec3], faces: &[DVec3], edges: [DVec3; 3]| {
        let across = edges.into_iter().flat_map(|edge| axes.map(|axis| unit_cross(axis, edge)));
        let directions = faces.iter().chain(&axes).copied().filter(|&face| face != DVec3::ZERO);
        widest_gap(&cuboid.corners(), corners, directions.chain(across.flatten()))
    };
    let (gap, normal) = match obstacle {
        Convex::Triangle(triangle) => {
            widest(&triangle.corners, &[triangle.normal], triangle.edges().map(|edge| edge.along))
        }
        Convex::Cuboid(other) => widest(&other.corners(), &other.axis_list(), other.axis_list()),
        Convex::Capsule { axis, radius } => {
            let Separation { gap, normal, point } = cuboid.separation(axis).inflated(*radius);
            return Separation { gap, normal: -normal, point: point + normal * gap };
        }
    };
    Separation { gap, normal, point: cuboid.center }
}

/// A point where two polytopes touch. There is always one on an edge of one of them.
fn touching_point(cuboid: &Cuboid, obstacle: &Convex) -> DVec3 {
    let mut nearest = (f64::INFINITY, cuboid.center);
    let mut consider = |at: Separation| {
        if at.gap < nearest.0 {
            nearest = (at.gap, at.point);
        }
    };
    match obstacle {
        Convex::Triangle(triangle) => {
            triangle.edges().iter().for_each(|edge| consider(cuboid.separation(edge)))
        }
        Convex::Cuboid(other) => other.edges().for_each(|edge| consider(cuboid.separation(&edge))),
        Convex::Capsule { .. } => {}
    }
    cuboid.edges().for_each(|edge| consider(obstacle.separation(&edge)));
    nearest.1
}
