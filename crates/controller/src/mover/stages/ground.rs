//! Finding the ground: which of the capsule's contacts it stands on, here or a little lower.

use super::slide::Slide;
use super::surface::{Surface, classify};
use crate::glam::DVec3;
use crate::mover::collide::{Collision, Contact, ContactKind};
use crate::mover::shape::CharacterShape;
use crate::mover::solve::ClipPlanes;
use crate::mover::tolerance::{ANGLE_ROUNDING, GRAZING, MAX_GROUND_TRIES};

/// What holds a capsule up.
#[derive(Clone, Copy, Debug)]
pub enum GroundState {
    /// It stands on this.
    Supported(Contact),
    /// It leans on this, which is too steep to stand on.
    Sliding(Contact),
    Airborne,
}

impl GroundState {
    #[inline(always)]
    pub fn support(self) -> Option<Contact> {
        if let Self::Supported(contact) = self { Some(contact) } else { None }
    }
}

/// The flattest floor or step under the capsule at `feet`, or else what it leans on.
pub fn find_ground(world: &mut Collision, feet: DVec3) -> GroundState {
    let (mut steep, mut tries) = (None, 0);
    for index in 0..world.sorted_contacts_at(feet).len() {
        let all = world.last_contacts().real();
        let contact = all[index];
        // Copies of one triangle mustn't use up the tries.
        if index > 0 && contact.coincides_with(&all[index - 1]) || !is_underfoot(&contact) {
            continue;
        }
        match classify(world, feet, &contact, None) {
            Surface::Floor | Surface::Step => return GroundState::Supported(contact),
            Surface::Steep => _ = steep.get_or_insert(contact),
            Surface::Wall | Surface::Ceiling => {}
        }
        tries += 1;
        if tries == MAX_GROUND_TRIES {
            break;
        }
    }
    steep.map_or(GroundState::Airborne, |steep| wedged_or_sliding(world, feet, steep))
}

/// Whether the flattest of the last contacts, which are at `feet`, is one that the capsule stands on.
#[inline(always)]
pub fn stands_on_flattest(world: &mut Collision, feet: DVec3) -> bool {
    let Some(flattest) = world.last_contacts().all.first() else { return false };
    if flattest.is_floor_face(world.shape()) {
        return true;
    }
    let flattest = *flattest;
    is_underfoot(&flattest) && classify(world, feet, &flattest, None).is_ground()
}

/// Where the capsule first finds support, if it is lowered from `feet` by up to `depth`. It slides
/// off anything steep on the way, but no further sideways than `max_drift`.
pub fn find_ground_below(
    world: &mut Collision,
    feet: DVec3,
    depth: f64,
    max_drift: f64,
) -> Option<(DVec3, Contact)> {
    let shape = *world.shape();
    let mut slide = Slide::new(feet, shape.up * -depth.max(0.0));
    let mut planes = ClipPlanes::new();
    let within_drift = |by: DVec3| by * (max_drift / shape.horizontal(by).length()).min(1.0);
    while let Some(contact) = slide.next_hit(world, |rest| within_drift(planes.clip(rest))) {
        if shape.horizontal(slide.feet - feet).length() > max_drift {
            break;
        }
        if let Some(ground) = find_ground(world, slide.feet).support() {
            return Some((slide.feet, ground));
        }
        planes.add(contact.normal);
    }
    None
}

fn is_underfoot(contact: &Contact) -> bool {
    contact.cos_slope > ANGLE_ROUNDING && contact.kind != ContactKind::Bisector
}

/// Steep faces that meet in a gully or a funnel hold a capsule between them. That counts as ground,
/// or a character could never walk or jump out.
#[cold]
fn wedged_or_sliding(world: &mut Collision, feet: DVec3, steep: Contact) -> GroundState {
    let shape = *world.shape();
    match combined_normal(&shape, world.sorted_contacts_at(feet))
        .filter(|&normal| shape.is_walkable(normal))
    {
        Some(normal) => {
            let cos_slope = shape.vertical(normal);
            GroundState::Supported(Contact {
                normal,
                face_normal: normal,
                is_on_face: true,
                is_sheer: false,
                cos_slope,
                ..steep
            })
        }
        None => GroundState::Sliding(steep),
    }
}

/// The direction in which the contacts together push back against gravity, if it takes more than one.
fn combined_normal(shape: &CharacterShape, contacts: &[Contact]) -> Option<DVec3> {
    let is_new = |planes: &ClipPlanes, normal: DVec3| {
        planes.normals().iter().all(|known| known.distance(normal) > GRAZING)
    };
    let mut planes = ClipPlanes::new();
    for contact in contacts {
        // One finely cut wall mustn't take up all the planes.
        if is_new(&planes, contact.normal) && contact.kind != ContactKind::Bisector {
            planes.add(contact.normal);
        }
    }
    let normal = (planes.clip(-shape.up) + shape.up).try_normalize()?;
    is_new(&planes, normal).then_some(normal)
}
