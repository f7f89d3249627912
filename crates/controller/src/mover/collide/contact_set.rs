use super::contact::{Contact, ContactKind};
use crate::glam::DVec3;
use crate::mover::shape::CharacterShape;
use crate::mover::tolerance::{CONTACT_GAP, DEEPEST_CONTACTS, FLATTEST_CONTACTS, TOO_CLOSE};

/// The most contacts in a finished set.
const MAX_CONTACTS: usize = DEEPEST_CONTACTS + FLATTEST_CONTACTS;

/// All that the capsule touches at one place.
#[derive(Clone, Debug, Default)]
pub struct ContactSet {
    /// The flattest that isn't a ghost is first, and the ghosts are last.
    pub all: Vec<Contact>,
    /// How many aren't ghosts: contacts with the internal edges of a surface that another is on.
    real: usize,
    /// Whether some have been dropped already.
    is_thinned: bool,
    /// The least of their gaps, or [`CONTACT_GAP`] if there are none.
    pub least_gap: f64,
    /// The rise that clears each that is [`TOO_CLOSE`], if the capsule can rest on all of those.
    pub rise: Option<f64>,
    /// `None` if they are out of date.
    pub(super) feet: Option<DVec3>,
    /// Whether any may be with a bisector plane, which lasts for only one tick.
    pub(super) has_characters: bool,
}

impl ContactSet {
    #[inline(always)]
    pub(super) fn restart_at(&mut self, feet: DVec3) {
        self.all.clear();
        (self.real, self.least_gap, self.rise) = (0, CONTACT_GAP, Some(0.0));
        (self.feet, self.has_characters, self.is_thinned) = (Some(feet), false, false);
    }

    #[inline(always)]
    pub(super) fn add(&mut self, contact: Contact, shape: &CharacterShape) {
        self.least_gap = if contact.gap < self.least_gap { contact.gap } else { self.least_gap };
        self.has_characters |= contact.kind != ContactKind::Solid;
        if contact.gap < TOO_CLOSE {
            self.rise = self.rise.and_then(|most| Some(contact.rise_to_rest(shape)?.max(most)));
        }
        self.all.push(contact);
    }

    /// Thins them now and then in a long search, so that memory is bounded.
    #[inline(always)]
    pub(super) fn keep_small(&mut self, shape: &CharacterShape) {
        if self.all.len() >= 4 * MAX_CONTACTS {
            self.thin(shape);
        }
    }

    /// Puts the contacts in order. Call it once they are all in.
    #[inline(always)]
    pub(super) fn finish(&mut self, shape: &CharacterShape) {
        self.real = self.all.len();
        if self.real > 1 {
            self.arrange(shape);
        }
    }

    #[inline(never)]
    fn arrange(&mut self, shape: &CharacterShape) {
        // Otherwise the last few to be found would stay, and so the order of the search would matter.
        if self.is_thinned || self.all.len() > MAX_CONTACTS {
            self.thin(shape);
        }
        let all = &mut self.all[..];
        // The nearest gives most ghosts away, so trying it first keeps this from being quadratic.
        let nearest =
            (1..all.len()).fold(0, |best, at| if all[at].gap < all[best].gap { at } else { best });
        let nearest = all[nearest];
        let (mut real, mut flattest) = (0, 0);
        for index in 0..all.len() {
            let contact = &all[index];
            if !contact.is_on_face
                && std::iter::once(&nearest)
                    .chain(&*all)
                    .any(|other| contact.is_internal_edge_of(other))
            {
                continue;
            }
            if real > 0 && contact.compare_flatness(&all[flattest], shape).is_lt() {
                flattest = real;
            }
            if index != real {
                all.swap(index, real);
            }
            real += 1;
        }
        if flattest != 0 {
            all.swap(0, flattest);
        }
        self.real = real;
    }

    /// Keeps only the deepest and the flattest few. In detailed art there may be thousands. Those
    /// that are dropped still stop a sweep.
    #[cold]
    fn thin(&mut self, shape: &CharacterShape) {
        let deeper =
            |a: &Contact, b: &Contact| a.gap.total_cmp(&b.gap).then(a.target.cmp(&b.target));
        let flatter = |a: &Contact, b: &Contact| a.compare_flatness(b, shape);
        let deep = *self.all.select_nth_unstable_by(DEEPEST_CONTACTS - 1, deeper).1;
        let flat = *self.all.select_nth_unstable_by(FLATTEST_CONTACTS - 1, flatter).1;
        self.all.retain(|it| deeper(it, &deep).is_le() || flatter(it, &flat).is_le());
        self.is_thinned = true;
    }

    /// Those that aren't ghosts.
    #[inline(always)]
    pub fn real(&self) -> &[Contact] {
        &self.all[..self.real]
    }

    /// Sorts those from the flattest to the steepest.
    pub(super) fn sort(&mut self, shape: &CharacterShape) {
        self.all[..self.real].sort_unstable_by(|a, b| a.compare_flatness(b, shape));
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

#[cfg(test)]
mod tests {
    use octostep_spatial::internal::PlacedInternals;
    use octostep_spatial::{Aabb, Collider, Scene};

    use super::*;
    use crate::glam::Vec3;
    use crate::{BodySettings, Stance};

    #[test]
    fn the_same_contacts_are_kept_in_whatever_order_they_are_found() {
        let shape = CharacterShape::new(&BodySettings::default(), Stance::Standing);
        let mut scene = Scene::new();
        let id =
            scene.insert(Collider::solid(Aabb::new(Vec3::ZERO, Vec3::ONE)), Vec3::ZERO).unwrap();
        let target = |index| {
            let mut target = scene.get(id).unwrap().target(None);
            target.triangle = Some(index);
            target
        };
        let contact = |index: u32| Contact {
            gap: f64::from(index) * 1e-6,
            normal: DVec3::X,
            point: DVec3::ZERO,
            face_normal: DVec3::X,
            is_on_face: true,
            is_sheer: false,
            cos_slope: 0.0,
            target: target(index),
            kind: ContactKind::Solid,
        };
        let kept = |order: Vec<u32>| {
            let mut set = ContactSet::default();
            set.restart_at(DVec3::ZERO);
            for index in order {
                set.add(contact(index), &shape);
                set.keep_small(&shape);
            }
            set.finish(&shape);
            set.sort(&shape);
            Vec::from_iter(set.all.iter().map(|contact| contact.target))
        };
        for count in [60, 70, 260, 1000] {
            assert_eq!(kept((0..count).collect()), kept((0..count).rev().collect()));
        }
    }
}
