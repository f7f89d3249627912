//! Other characters. Each is read as it stood when the tick began, so their order can't matter.

use octostep_shapes::internal::precise::{Convex, Segment, Separation};
use octostep_spatial::internal::PlacedInternals;
use octostep_spatial::{ColliderId, Placed, Target};

use super::Trip;
use super::bound::Bound;
use super::part::{Form, History, Part};
use super::tolerance::{GLANCE, PARTING_SPEED, SKIN, WITNESS};
use crate::glam::DVec3;

#[derive(Clone, Copy, Debug)]
pub struct Neighbor {
    axis: Segment,
    radius: f64,
    target: Target,
}

impl Neighbor {
    pub fn separation(&self, axis: &Segment, radius: f64) -> Separation {
        self.axis.rounded_separation(self.radius, axis).less(radius)
    }
}

impl Trip<'_> {
    pub(super) fn add_neighbor(&mut self, placed: &Placed) {
        let target = placed.target(None);
        let shape = placed.collider().shape();
        let Some(Convex::Rounded { axis, radius }) = shape.map(Convex::from) else { return };
        let mut axis = axis.transformed(&placed.transform());
        // Its own step will carry it with its platform.
        if let Some(platform) = placed.riding().and_then(|id| self.scene.get(id)) {
            axis = axis.translated(self.ride_of(platform, axis.start));
        }
        self.near.neighbors.push(Neighbor { axis, radius, target });
    }

    /// Puts a plane halfway to each neighbour: were both to use the whole gap, they would overlap.
    /// Returns the move that backs away from those that it overlaps already.
    #[inline]
    pub(super) fn fence_off_neighbors(&mut self, feet: DVec3, dt: f64) -> DVec3 {
        if self.near.neighbors.is_empty() {
            return DVec3::ZERO;
        }
        let axis = self.figure.axis(feet);
        let radius = self.figure.radius;
        let mut parting = DVec3::ZERO;
        let near = &mut *self.near;
        near.neighbors.sort_unstable_by_key(|neighbor| neighbor.target.collider);
        for neighbor in &near.neighbors {
            let mut real = neighbor.separation(&axis, radius);
            let shares_its_axis = real.gap + radius + neighbor.radius < WITNESS;
            if shares_its_axis {
                real.normal =
                    way_apart(self.prepared.own_collider, neighbor.target.collider, self.figure.up);
            }
            if real.gap < 0.0 {
                parting += real.normal * (SKIN - real.gap) / 2.0;
            }
            let fence = Bound::at_gap(real.normal, ((real.gap + SKIN) / 2.0).max(GLANCE), feet);
            let form = Form::Fence(fence, real);
            let history = History::Moving;
            near.changing.push(fence, Part { form, target: neighbor.target, history });
        }
        parting.clamp_length_max(PARTING_SPEED * dt)
    }
}

/// A level direction for one of two characters in one place. The other gets its opposite, and
/// another pair gets another, so that a heap of them opens out.
#[cold]
fn way_apart(own: Option<ColliderId>, other: ColliderId, up: DVec3) -> DVec3 {
    let (east, north) = up.any_orthonormal_pair();
    let pair = own.map_or(0, |id| id.0).wrapping_add(other.0) as u16;
    let (sin, cos) = libm::sincos(pair.into());
    (east * cos + north * sin.abs()) * if own < Some(other) { -1.0 } else { 1.0 }
}
