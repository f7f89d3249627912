//! Changing the capsule itself: crouching, standing up, and turning to a new up.

use super::depenetrate::push_out;
use crate::Stance;
use crate::bisect::bisect;
use crate::glam::DVec3;
use crate::mover::collide::{Collision, QueryFilter};
use crate::mover::tolerance::{BISECTIONS, EDGE_CLEARANCE, SKIN, SWEEP_TOLERANCE};

/// Turns the capsule about its centre toward the settings' up, as far as there is room. Returns how
/// far that moves the feet.
#[inline(always)]
pub fn turn(world: &mut Collision, feet: DVec3) -> DVec3 {
    world.pending_up().map_or(DVec3::ZERO, |wanted| turn_where_it_fits(world, feet, wanted))
}

/// A turn that left no room would leave depenetration no way out but through a wall.
#[cold]
fn turn_where_it_fits(world: &mut Collision, feet: DVec3, wanted: DVec3) -> DVec3 {
    let old = *world.shape();
    let turn_by = |world: &mut Collision, share: f64| {
        let up =
            if share == 1.0 { wanted } else { old.up.lerp(wanted, share).normalize_or(old.up) };
        let shift = (old.up - up) * (old.radius + old.axis_length / 2.0);
        world.set_shape(old.with_up(up), feet + shift);
        shift
    };
    let fits = |world: &mut Collision, share: f64, gap: f64| {
        let turned = feet + turn_by(world, share);
        push_out(world, turned, gap, QueryFilter::All).is_some()
    };
    let mut share = 1.0;
    if !fits(world, share, SKIN) {
        // In a slot that has no room for the skin anyway, it is enough not to overlap.
        let gap = if fits(world, 0.0, SKIN) { SKIN } else { 0.0 };
        if !fits(world, share, gap) {
            share = bisect(0.0, 1.0, BISECTIONS, |share| fits(world, share, gap));
        }
    }
    turn_by(world, share)
}

/// Takes on `stance` with the feet where they are, unless there is no room to grow.
#[inline(always)]
pub fn resize(world: &mut Collision, feet: DVec3, stance: Stance) {
    if stance != world.shape().stance {
        try_stance(world, feet, stance);
    }
}

#[cold]
fn try_stance(world: &mut Collision, feet: DVec3, stance: Stance) {
    let (old, new) = (*world.shape(), world.shape_in(stance));
    let (solid_gap, neighbor_gap) = least_gaps(world, feet);
    world.set_shape(new, feet);
    if new.axis_length > old.axis_length {
        // What was already too close doesn't stop it growing, as long as it gets no closer.
        let (to_solids, to_neighbors) = least_gaps(world, feet);
        let fits = to_solids > solid_gap.min(EDGE_CLEARANCE) - SWEEP_TOLERANCE
            && to_neighbors > neighbor_gap.min(0.0) - SWEEP_TOLERANCE;
        if !fits {
            world.set_shape(old, feet);
        }
    }
}

/// The least gaps to any solid and to any other character, up to the skin.
fn least_gaps(world: &mut Collision, feet: DVec3) -> (f64, f64) {
    let solid = world.deepest_contact(feet, SKIN, QueryFilter::All);
    let neighbors = world.neighbors().iter();
    let to_neighbors = neighbors.map(|neighbor| neighbor.separation(world.shape(), feet).gap);
    (solid.map_or(SKIN, |contact| contact.gap), to_neighbors.fold(SKIN, f64::min))
}
