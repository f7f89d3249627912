//! Finds the primitives that the capsule is within some gap of, at one place.

use octostep_shapes::internal::precise::Separation;

use super::candidates::Candidates;
use super::contact_set::ContactSet;
use super::primitive::{Primitive, QueryFilter};
use crate::glam::DVec3;
use crate::mover::shape::CharacterShape;
use crate::mover::tolerance::CONTACT_GAP;

/// Visits each primitive whose exact gap to the capsule at `feet` is under `max_gap`.
#[inline(always)]
pub fn for_each_within(
    lists: [&mut Candidates; 2],
    filter: QueryFilter,
    shape: &CharacterShape,
    feet: DVec3,
    max_gap: f64,
    mut visit: impl FnMut(&Primitive, &Separation),
) {
    for list in lists {
        list.for_each_near(
            feet,
            max_gap,
            #[inline(always)]
            |list, index| {
                let primitive = &list.primitives[index];
                let at = primitive.separation(shape, feet);
                if at.gap >= max_gap {
                    list.keep_plane(index, &at, feet);
                } else if filter.admits(primitive) {
                    visit(primitive, &at);
                }
            },
        );
    }
}

/// Adds the contacts with one list of candidates. It is the innermost loop of a step.
#[inline(always)]
pub fn add_contacts(
    list: &mut Candidates,
    filter: QueryFilter,
    shape: &CharacterShape,
    feet: DVec3,
    contacts: &mut ContactSet,
) {
    list.for_each_near(
        feet,
        CONTACT_GAP,
        #[inline(always)]
        |list, index| {
            let primitive = &list.primitives[index];
            match primitive.contact_within(shape, feet, CONTACT_GAP) {
                Ok(contact) if filter.admits(primitive) => {
                    contacts.add(contact, shape);
                    list.note_touched(index);
                }
                Ok(_) => {}
                Err(apart) => list.keep_plane(index, &apart, feet),
            }
        },
    );
}

/// The same for both lists and any filter, out of line so that a still level doesn't pay for it.
#[inline(never)]
pub fn add_any_contacts(
    lists: [&mut Candidates; 2],
    filter: QueryFilter,
    shape: &CharacterShape,
    feet: DVec3,
    contacts: &mut ContactSet,
) {
    lists.into_iter().for_each(|list| add_contacts(list, filter, shape, feet, contacts));
}
