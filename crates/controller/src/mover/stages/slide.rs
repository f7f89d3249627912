//! Collide and slide: sweep, stop at the first hit, turn what is left of the move, and sweep again.

use crate::glam::DVec3;
use crate::mover::collide::{Collision, Contact, QueryFilter};
use crate::mover::solve::ClipPlanes;
use crate::mover::tolerance::{MAX_SLIDES, MAX_SUBSTEPS, NO_MOVE};

/// A move in progress. Its caller takes the hits one at a time, and decides what each one means.
pub struct Slide {
    pub feet: DVec3,
    /// The share of the move that is still to make.
    pub unspent: f64,
    wanted: DVec3,
    filter: QueryFilter,
    sweeps: usize,
}

impl Slide {
    #[inline]
    pub fn new(feet: DVec3, wanted: DVec3, filter: QueryFilter) -> Self {
        Self { feet, unspent: 1.0, wanted, filter, sweeps: 0 }
    }

    /// Moves by what `solve` leaves of the rest, up to the next hit. `None` once the move is over.
    ///
    /// `solve` always gets a share of the original move, never of one that was already turned.
    /// Otherwise a character could be turned back against its wish.
    #[inline(always)]
    pub fn next_hit(
        &mut self,
        world: &mut Collision,
        solve: impl Fn(DVec3) -> DVec3,
    ) -> Option<Contact> {
        let by = solve(self.wanted * self.unspent);
        if self.sweeps < MAX_SLIDES && by.length_squared() >= NO_MOVE * NO_MOVE {
            self.sweeps += 1;
            if let Some(hit) = world.sweep(self.feet, by, self.filter) {
                self.feet += by * hit.fraction;
                self.unspent *= 1.0 - hit.fraction;
                return Some(hit.contact);
            }
            self.feet += by;
        }
        self.unspent = 0.0;
        None
    }
}

/// Where the feet get to if every surface simply deflects the move.
pub fn slide(world: &mut Collision, feet: DVec3, wanted: DVec3, filter: QueryFilter) -> DVec3 {
    let mut slide = Slide::new(feet, wanted, filter);
    let mut planes = ClipPlanes::new();
    while let Some(contact) = slide.next_hit(world, |rest| planes.clip(rest)) {
        planes.add(contact.normal);
    }
    slide.feet
}

/// Into how many equal substeps a move is cut, so that none is longer than `longest`.
#[inline]
pub fn count_substeps(wanted: DVec3, longest: f64) -> u32 {
    match wanted.length_squared() {
        0.0 => 0,
        squared if squared <= longest * longest => 1,
        squared => (squared.sqrt() / longest).ceil().min(MAX_SUBSTEPS) as u32,
    }
}
