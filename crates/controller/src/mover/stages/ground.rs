//! What, of all that a capsule touches, it can stand on.

use octostep_shapes::internal::precise::DRay;

use crate::glam::DVec3;
use crate::mover::collide::{Collision, Contact, ContactKind};
use crate::mover::shape::CharacterShape;
use crate::mover::solve::ClipPlanes;
use crate::mover::tolerance::{HEIGHT_ROUNDING, LEANING, LONGEST_RUN, TREAD, VERTICAL};

/// What holds a capsule up.
#[derive(Clone, Copy, Debug)]
pub enum GroundState {
    Supported(Contact),
    /// It leans on something too steep to stand on.
    Sliding(Contact),
    Airborne,
}

impl GroundState {
    #[inline]
    pub fn support(self) -> Option<Contact> {
        if let Self::Supported(contact) = self { Some(contact) } else { None }
    }
}

#[inline(always)]
pub fn find_ground(world: &mut Collision, feet: DVec3) -> GroundState {
    let shape = *world.shape();
    match *world.contacts_at(feet) {
        [] => GroundState::Airborne,
        [only]
            if only.kind == ContactKind::Solid
                && only.is_on_face()
                && shape.is_walkable(only.normal) =>
        {
            GroundState::Supported(only)
        }
        _ => choose_ground(world, feet),
    }
}

fn is_real(contact: &Contact, all: &[Contact]) -> bool {
    contact.kind != ContactKind::Bisector
        && !all.iter().any(|other| contact.is_internal_edge_of(other))
}

#[inline(never)]
fn choose_ground(world: &mut Collision, feet: DVec3) -> GroundState {
    let shape = *world.shape();
    let mut flattest = None;
    for index in 0..world.contacts_at(feet).len() {
        let contacts = world.contacts_at(feet);
        let contact = contacts[index];
        if shape.vertical(contact.normal) > VERTICAL && is_real(&contact, contacts) {
            if supports(world, feet, &contact) {
                return GroundState::Supported(contact);
            }
            flattest.get_or_insert(contact);
        }
    }
    let Some(flattest) = flattest else { return GroundState::Airborne };
    match wedge_normal(&shape, world.contacts_at(feet)) {
        Some(normal) => GroundState::Supported(Contact { normal, face_normal: normal, ..flattest }),
        None if shape.vertical(flattest.normal) > LEANING => GroundState::Sliding(flattest),
        None => GroundState::Airborne,
    }
}

#[inline]
fn supports(world: &mut Collision, feet: DVec3, contact: &Contact) -> bool {
    let shape = *world.shape();
    let has_top = shape.is_walkable(contact.face_normal) || shape.is_walkable(contact.normal);
    if contact.is_on_face() && (has_top || contact.kind != ContactKind::Solid) {
        return has_top;
    }
    if has_top {
        let mut overhang = shape.horizontal(feet - contact.point).length();
        if shape.is_walkable(contact.normal) && shape.is_walkable(contact.face_normal) {
            // On a slope the axis is off to one side before it reaches any edge.
            overhang = overhang.min(
                shape.horizontal(contact.normal - contact.face_normal).length()
                    * (shape.radius + contact.gap),
            );
        }
        let stair = shape.step_height.max(shape.snap_distance).max(TREAD);
        return overhang <= shape.ledge_overhang
            || floor_below(world, feet, contact, stair).is_some();
    }
    // The bevel of a stair, or a steep kerb.
    let depth = floor_below(world, feet, contact, shape.step_height);
    depth.is_some_and(|depth| is_low(world, feet, contact, depth, room_over(&shape, depth)))
}

/// How far below the touched point there is walkable floor on the capsule's side, within `limit`.
fn floor_below(world: &mut Collision, feet: DVec3, contact: &Contact, limit: f64) -> Option<f64> {
    let shape = *world.shape();
    let to_axis = shape.horizontal(feet - contact.point);
    let just_outside = to_axis.normalize_or_zero() * (TREAD / 2.0);
    [to_axis, just_outside, to_axis * 1.5].into_iter().find_map(|offset| {
        let origin = contact.point + offset;
        let hit = world.cast_ray(
            feet,
            &DRay { origin, direction: -shape.up, length: limit + HEIGHT_ROUNDING },
        )?;
        shape.is_walkable(hit.normal).then_some(hit.distance)
    })
}

/// Whether, at step height, there is `room` beyond a point touched `height` over the floor.
pub fn is_low(
    world: &mut Collision,
    feet: DVec3,
    contact: &Contact,
    height: f64,
    room: f64,
) -> bool {
    let shape = world.shape();
    let to_axis = shape.horizontal(feet - contact.point);
    let Some(outward) = to_axis.try_normalize() else { return false };
    let origin =
        contact.point + to_axis + shape.up * (shape.step_height + HEIGHT_ROUNDING - height);
    !world.blocks_ray(feet, &DRay { origin, direction: -outward, length: to_axis.length() + room })
}

/// The room that tells a low obstacle from the foot of a slope that is too steep.
pub fn room_over(shape: &CharacterShape, height: f64) -> f64 {
    (shape.step_height - height).max(0.0) * shape.run_per_rise.min(LONGEST_RUN) + TREAD
}

/// The way that several steep surfaces push together, if they hold a body as walkable ground would.
fn wedge_normal(shape: &CharacterShape, contacts: &[Contact]) -> Option<DVec3> {
    let mut planes = ClipPlanes::new();
    for contact in contacts.iter().filter(|contact| is_real(contact, contacts)) {
        // One finely cut wall mustn't fill the planes.
        if planes.normals().iter().all(|known| known.dot(contact.normal) < 1.0 - VERTICAL) {
            planes.add(contact.normal);
        }
    }
    let normal = (planes.clip(-shape.up) + shape.up).try_normalize()?;
    let is_shared = planes.normals().iter().all(|one| one.dot(normal) < 1.0 - VERTICAL);
    (is_shared && shape.is_walkable(normal)).then_some(normal)
}
