//! Collide and slide: sweep, stop at the first hit, turn what is left of the move, and sweep again.

use crate::glam::DVec3;
use crate::mover::collide::{Collision, Contact};
use crate::mover::solve::ClipPlanes;
use crate::mover::tolerance::{MAX_SLIDES, MAX_SUBSTEPS, NO_MOVE};

/// A move in progress. Its caller takes the hits one at a time, and decides what each one means.
pub struct Slide {
    pub feet: DVec3,
    /// What is left of the move as it was asked for, before any surface turned it.
    rest: DVec3,
    hits: usize,
    /// Whether to try what it touches before it sweeps. That ends once it has moved.
    tries_contacts: bool,
}

impl Slide {
    #[inline]
    pub fn new(feet: DVec3, wanted: DVec3) -> Self {
        Self { feet, rest: wanted, hits: 0, tries_contacts: false }
    }

    /// A slide whose first hits are what the capsule already touches. Pressing against a
    /// wall then takes one sweep and not two.
    #[inline]
    pub fn from_contacts(feet: DVec3, wanted: DVec3) -> Self {
        Self { tries_contacts: true, ..Self::new(feet, wanted) }
    }

    #[inline]
    pub fn rest(&self) -> DVec3 {
        self.rest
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
        let by = solve(self.rest);
        if self.hits < MAX_SLIDES && by.length_squared() >= NO_MOVE * NO_MOVE {
            self.hits += 1;
            if self.tries_contacts {
                world.contacts_at(self.feet);
                let blocker =
                    world.last_contacts().pick(|contact| contact.blocks(by, world.shape()));
                if blocker.is_some() {
                    return blocker.copied();
                }
            }
            if let Some(hit) = world.sweep(self.feet, by) {
                self.skip_to(self.feet + by * hit.fraction, hit.fraction);
                return Some(hit.contact);
            }
            self.feet += by;
        }
        self.rest = DVec3::ZERO;
        None
    }

    /// Goes on from `feet`, where a `share` of the rest has taken it.
    #[inline]
    pub fn skip_to(&mut self, feet: DVec3, share: f64) {
        self.feet = feet;
        self.rest *= 1.0 - share;
        self.tries_contacts = false;
    }
}

/// Where the feet get to if every surface simply deflects the move.
pub fn slide(world: &mut Collision, feet: DVec3, wanted: DVec3) -> DVec3 {
    slide_within(world, feet, wanted, &mut ClipPlanes::new())
}

/// The same, within `planes` too. Those of the surfaces that it meets are added to them.
pub fn slide_within(
    world: &mut Collision,
    feet: DVec3,
    wanted: DVec3,
    planes: &mut ClipPlanes,
) -> DVec3 {
    let mut slide = Slide::new(feet, wanted);
    while let Some(contact) = slide.next_hit(world, |rest| planes.clip(rest)) {
        planes.add(contact.normal);
    }
    slide.feet
}

/// Cuts a move into equal substeps whose length is at most `longest`. Returns their number, and
/// one of them.
#[inline(always)]
pub fn count_substeps(wanted: DVec3, longest: f64) -> (u32, DVec3) {
    let squared = wanted.length_squared();
    if squared <= longest * longest {
        return (u32::from(squared >= NO_MOVE * NO_MOVE), wanted);
    }
    let count = (squared.sqrt() / longest).ceil().min(MAX_SUBSTEPS);
    (count as u32, wanted / count)
}
