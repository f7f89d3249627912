use super::contact::Contact;
use crate::glam::DVec3;
use crate::mover::shape::CharacterShape;
use crate::mover::tolerance::CONTACT_GAP;

/// All that the capsule touches at one place.
#[derive(Clone, Debug, Default)]
pub struct ContactSet {
    /// The flattest is first, and the rest are in no set order.
    pub all: Vec<Contact>,
    /// The least of their gaps, or [`CONTACT_GAP`] if there are none.
    pub least_gap: f64,
    /// `None` if they are out of date.
    pub(super) feet: Option<DVec3>,
}

impl ContactSet {
    #[inline(always)]
    pub(super) fn restart_at(&mut self, feet: DVec3) {
        self.all.clear();
        (self.least_gap, self.feet) = (CONTACT_GAP, Some(feet));
    }

    #[inline(always)]
    pub(super) fn add(&mut self, contact: Contact, shape: &CharacterShape) {
        self.least_gap = if contact.gap < self.least_gap { contact.gap } else { self.least_gap };
        self.all.push(contact);
        if let [first, .., last] = &mut self.all[..]
            && last.compare_flatness(first, shape).is_lt()
        {
            std::mem::swap(first, last);
        }
    }

    /// One of the contacts that are wanted: a face if any is, and then the nearest. A seam beside the
    /// true contact has a slanted normal, and would turn a move sideways.
    #[inline(always)]
    pub fn pick(&self, is_wanted: impl Fn(&Contact) -> bool) -> Option<&Contact> {
        let rank = |contact: &Contact| (!contact.is_on_face, contact.gap, contact.target);
        let mut picked: Option<&Contact> = None;
        for contact in &self.all {
            if is_wanted(contact) && picked.is_none_or(|other| rank(contact) < rank(other)) {
                picked = Some(contact);
            }
        }
        picked
    }
}
