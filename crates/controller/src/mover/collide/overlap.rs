//! Finds the primitives that the capsule is within some gap of, at one place.

use octostep_shapes::internal::precise::Separation;
use octostep_shapes::internal::with_avx2;
use octostep_spatial::internal::{SceneInternals, Search};

use super::candidates::Candidates;
use super::contact::Contact;
use super::contact_set::ContactSet;
use super::dense::{STOP, search_meshes};
use super::nearby::Nearby;
use super::owner::QueryContext;
use super::primitive::{Primitive, QueryFilter};
use crate::glam::DVec3;
use crate::mover::shape::CharacterShape;
use crate::mover::tolerance::{CONTACT_GAP, SWEEP_TOLERANCE};

/// Visits each primitive whose exact gap to the capsule at `feet` is under `max_gap`. `visit` returns
/// the gap that matters from then on, and minus infinity ends the search.
#[inline(always)]
pub fn for_each_within(
    nearby: &mut Nearby,
    context: QueryContext,
    feet: DVec3,
    mut max_gap: f64,
    mut visit: impl FnMut(&Primitive, &Separation) -> f64,
) {
    let shape = &context.owner.shape;
    // Planes and boxes say nothing of how deep the axis pierces, so they don't cull by more than a radius.
    let from_axis = |gap: f64| if gap.is_finite() { (shape.radius + gap).max(0.0) } else { STOP };
    nearby.for_each_list(|list| {
        list.for_each_near(
            feet,
            from_axis(max_gap) - shape.radius,
            #[inline(always)]
            |list, index| {
                if !max_gap.is_finite() || list.least_gap(index, feet) > max_gap.max(-shape.radius)
                {
                    return;
                }
                let at = list.measure(index, shape, feet);
                if at.gap < max_gap && context.filter.admits(&list.primitives[index]) {
                    max_gap = visit(&list.primitives[index], &at);
                }
            },
        );
        if !list.dense.is_empty() {
            let search = Search::Near(shape.axis(feet));
            search_meshes(&list.dense, context, &search, from_axis(max_gap), &mut |primitive| {
                let at = primitive.separation(shape, feet);
                if at.gap < max_gap {
                    max_gap = visit(primitive, &at);
                }
                from_axis(max_gap)
            });
        }
    });
}

/// The contact with the least gap, if that is under `max_gap`.
pub fn deepest_contact(
    nearby: &mut Nearby,
    context: QueryContext,
    feet: DVec3,
    max_gap: f64,
) -> Option<Contact> {
    let mut deepest = None::<(Separation, Primitive)>;
    for_each_within(nearby, context, feet, max_gap, |primitive, at| {
        let is_deeper = |(rival, other): &(Separation, Primitive)| {
            (at.gap, primitive.target) < (rival.gap, other.target)
        };
        if deepest.as_ref().is_none_or(is_deeper) {
            deepest = Some((*at, *primitive));
        }
        // One that is just as deep may yet win the tie.
        at.gap.next_up()
    });
    let ((mut at, primitive), shape) = (deepest?, &context.owner.shape);
    // An axis that pierces a triangle has no nearest point, and its shortest way out may be
    // through the floor. The side that the centre is on is the safe one.
    if at.gap < SWEEP_TOLERANCE - shape.radius
        && let Some(face) = primitive.face_plane(shape, feet)
    {
        (at.normal, at.gap) = face;
    }
    Some(primitive.contact(shape, feet, &at))
}

/// What a search for contacts does once they have no [`ContactSet::rise`].
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum IfBlocked {
    GoOn,
    Stop,
}

/// Replaces `contacts` with those of the capsule at `feet`.
#[inline(always)]
pub fn find_contacts(
    nearby: &mut Nearby,
    context: QueryContext,
    feet: DVec3,
    if_blocked: IfBlocked,
    contacts: &mut ContactSet,
) {
    let shape = &context.owner.shape;
    contacts.restart_at(feet);
    if matches!(context.filter, QueryFilter::All)
        && let Some(list) = nearby.only_list()
    {
        add_contacts(list, QueryFilter::All, shape, feet, contacts);
    } else {
        with_avx2(
            context.scene.simd(),
            #[inline(always)]
            || add_any_contacts(nearby, context, feet, if_blocked, contacts),
        );
    }
    contacts.finish(shape);
}

/// Adds the contacts with one list of candidates. It is the innermost loop of a step.
#[inline(always)]
fn add_contacts(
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

/// The same for all lists and any filter.
#[inline(always)]
fn add_any_contacts(
    nearby: &mut Nearby,
    context: QueryContext,
    feet: DVec3,
    if_blocked: IfBlocked,
    contacts: &mut ContactSet,
) {
    let shape = &context.owner.shape;
    let reach = shape.radius + CONTACT_GAP;
    nearby.for_each_list(
        #[inline(always)]
        |list| {
            add_contacts(list, *context.filter, shape, feet, contacts);
            if list.dense.is_empty() {
                return;
            }
            search_meshes(
                &list.dense,
                context,
                &Search::Near(shape.axis(feet)),
                reach,
                &mut |primitive| {
                    if let Ok(contact) = primitive.contact_within(shape, feet, CONTACT_GAP) {
                        contacts.add(contact, shape);
                    }
                    if contacts.rise.is_none() && if_blocked == IfBlocked::Stop {
                        contacts.feet = None;
                        return STOP;
                    }
                    contacts.keep_small(shape);
                    reach
                },
            );
        },
    );
}
