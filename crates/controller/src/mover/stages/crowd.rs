//! Keeping clear of other characters.

use octostep_shapes::internal::precise::Convex;
use octostep_spatial::ColliderId;

use crate::glam::DVec3;
use crate::mover::collide::Collision;
use crate::mover::tolerance::{EDGE_CLEARANCE, PARTING_SPEED, SKIN, SWEEP_TOLERANCE};

/// Puts a bisector plane between the capsule and each neighbour, and returns the move that backs
/// away from those that it already overlaps.
///
/// Neighbours move in the same tick, and if both of a pair used the whole gap they would overlap.
/// With a plane halfway, each has its own side, as in a Voronoi diagram.
#[inline(always)]
pub fn keep_apart(world: &mut Collision, own: Option<ColliderId>, feet: DVec3, dt: f32) -> DVec3 {
    if world.neighbors().is_empty() { DVec3::ZERO } else { add_bisectors(world, own, feet, dt) }
}

#[inline(never)]
fn add_bisectors(world: &mut Collision, own: Option<ColliderId>, feet: DVec3, dt: f32) -> DVec3 {
    let shape = *world.shape();
    let mut parting = DVec3::ZERO;
    for index in 0..world.neighbors().len() {
        let neighbor = world.neighbors()[index];
        let mut real = neighbor.separation(&shape, feet);
        let shares_its_axis = matches!(neighbor.solid(), Some(Convex::Capsule { radius, .. }) if real.gap + shape.radius + radius < SWEEP_TOLERANCE);
        if shares_its_axis {
            real.normal = way_apart(own, neighbor.target.collider, shape.up);
        }
        if real.gap < 0.0 {
            parting += real.normal * (SKIN - real.gap) / 2.0;
        }
        let gap = ((real.gap + SKIN) / 2.0).max(EDGE_CLEARANCE);
        world.add_bisector(feet, gap, real, neighbor.target);
    }
    parting.clamp_length_max(PARTING_SPEED * f64::from(dt))
}

/// A horizontal direction for one of two characters in one place. The other gets its opposite, and
/// another pair gets another, so that a heap of them opens out.
#[cold]
fn way_apart(own: Option<ColliderId>, other: ColliderId, up: DVec3) -> DVec3 {
    let (east, north) = up.any_orthonormal_pair();
    let pair = own.map_or(0, |id| id.0).wrapping_add(other.0) as u16;
    let (sin, cos) = libm::sincos(pair.into());
    (east * cos + north * sin.abs()) * if own < Some(other) { -1.0 } else { 1.0 }
}
