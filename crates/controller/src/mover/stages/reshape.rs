//! Changing the capsule itself: crouching, standing up, and turning to a new up.

use crate::glam::DVec3;
use crate::mover::collide::{Collision, QueryFilter};
use crate::mover::shape::CharacterShape;
use crate::mover::tolerance::{EDGE_CLEARANCE, SKIN, SWEEP_TOLERANCE};
use crate::{Body, Footing, Stance};

/// The feet, once the capsule has turned about its centre to a new up.
#[inline]
pub fn turn(shape: &CharacterShape, body: &Body) -> DVec3 {
    if body.footing == Footing::Placed || body.up == shape.up.as_vec3() {
        return body.position;
    }
    body.position + (body.up.as_dvec3() - shape.up) * (shape.radius + shape.axis_length / 2.0)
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
