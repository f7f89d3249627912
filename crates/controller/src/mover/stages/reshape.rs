//! Changing the capsule itself: crouching, standing up, and turning to a new up.

use super::depenetrate::push_out;
use crate::bisect::bisect;
use crate::glam::DVec3;
use crate::mover::collide::Collision;
use crate::mover::tolerance::{BISECTIONS, EDGE_CLEARANCE, SKIN, SWEEP_TOLERANCE};
use crate::{Body, Stance};

/// Turns the capsule toward the settings' up, as far as there is room. Moves `feet` with it, and
/// returns by how much.
#[inline(always)]
pub fn turn(world: &mut Collision, body: &Body, feet: &mut DVec3) -> DVec3 {
    let Some(wanted) = world.pending_up() else { return DVec3::ZERO };
    let shift = turn_where_it_fits(world, body, *feet, wanted);
    *feet += shift;
    shift
}

/// A turn that left no room would leave depenetration no way out but through a wall.
#[cold]
fn turn_where_it_fits(world: &mut Collision, body: &Body, feet: DVec3, wanted: DVec3) -> DVec3 {
    let old = *world.shape();
    // A carrier holds the centre of the lower cap. Turning about any other point would creep across
    // a deck that up follows. But a large turn about it would swing the head into the floor.
    let is_anchored = body.is_held() && old.is_walkable(wanted);
    let pivot = old.radius + if is_anchored { 0.0 } else { old.axis_length / 2.0 };
    let turn_by = |world: &mut Collision, share: f64| {
        let up =
            if share == 1.0 { wanted } else { old.up.lerp(wanted, share).normalize_or(old.up) };
        let shift = (old.up - up) * pivot;
        world.set_shape(old.with_up(up), feet + shift);
        shift
    };
    let fits = |world: &mut Collision, share: f64, gap: f64| {
        let turned = feet + turn_by(world, share);
        push_out(world, turned, gap).is_some()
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
    let solid = world.deepest_contact(feet, SKIN);
    let neighbors = world.surroundings().neighbors.iter();
    let to_neighbors = neighbors.map(|neighbor| neighbor.separation(world.shape(), feet).gap);
    (solid.map_or(SKIN, |contact| contact.gap), to_neighbors.fold(SKIN, f64::min))
}
