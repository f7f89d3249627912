//! The one rule for what a contact is to a character: floor, step, steep slope, wall or ceiling.

use octostep_shapes::internal::precise::DRay;

use crate::glam::DVec3;
use crate::mover::collide::{Collision, Contact, ContactKind};
use crate::mover::shape::CharacterShape;
use crate::mover::tolerance::{
    ANGLE_ROUNDING, GRAZING, HEIGHT_ROUNDING, LEANING, MAX_RUN_PER_RISE, TREAD,
};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Surface {
    /// A face within the slope limit, or its edge while the axis is within the ledge overhang.
    Floor,
    /// Anything else that has floor a step's height below it and a tread behind it: the nose, riser
    /// or bevel of a stair. It holds the capsule however steep the contact is.
    Step,
    /// It leans back, but beyond the slope limit.
    Steep,
    Wall,
    Ceiling,
}

impl Surface {
    /// Whether a character can stand on it, or get on top of it to stand.
    #[inline]
    pub fn is_ground(self) -> bool {
        matches!(self, Self::Floor | Self::Step)
    }
}

/// What `contact` is to the capsule at `feet`.
///
/// If the capsule walked into it, `walking_on` is the ground that it came over, and heights are
/// measured from there. Otherwise rays look for the floor below the contact.
#[inline(always)]
pub fn classify(
    world: &mut Collision,
    feet: DVec3,
    contact: &Contact,
    walking_on: Option<&Contact>,
) -> Surface {
    if contact.is_floor_face(world.shape()) {
        return Surface::Floor;
    }
    // Most walls are known by the touched triangle alone, which spares the rays.
    if contact.is_sheer {
        return Surface::Wall;
    }
    classify_edge_or_steep(world, feet, contact, walking_on)
}

fn classify_edge_or_steep(
    world: &mut Collision,
    feet: DVec3,
    contact: &Contact,
    walking_on: Option<&Contact>,
) -> Surface {
    let shape = world.shape();
    let lean = contact.cos_slope;
    let height = walking_on.map(|ground| ground.heights_of(shape, contact.point).0);
    match contact.kind {
        // Measured from contact to contact, so that the round cap adds nothing to the step height.
        ContactKind::Solid
            if height.is_none_or(|height| height <= shape.step_height + HEIGHT_ROUNDING) =>
        {
            if has_walkable_top(shape, contact)
                && overhang(shape, feet, contact) <= shape.ledge_overhang
            {
                return Surface::Floor;
            }
            let height = height.or_else(|| height_over_floor(world, feet, contact));
            if height.is_some_and(|height| has_tread(world, feet, contact, height)) {
                return Surface::Step;
            }
        }
        // A character can land on another, but never walks up one.
        ContactKind::Character if walking_on.is_none() && contact.is_walkable(shape) => {
            return Surface::Floor;
        }
        _ => {}
    }
    if lean > LEANING {
        Surface::Steep
    } else if lean < -LEANING {
        Surface::Ceiling
    } else {
        Surface::Wall
    }
}

/// Whether the capsule is over the edge of a walkable face, or over the top of a ridge.
fn has_walkable_top(shape: &CharacterShape, contact: &Contact) -> bool {
    contact.cos_slope > ANGLE_ROUNDING
        && (shape.is_walkable(contact.face_normal) || contact.is_walkable(shape))
}

/// Whether the contact is on a wall or a riser, or on a seam in one.
fn is_vertical_face(contact: &Contact) -> bool {
    contact.cos_slope < LEANING
        && contact.normal.distance_squared(contact.face_normal) < GRAZING * GRAZING
}

/// How far the axis is beyond the edge that the capsule rests on.
fn overhang(shape: &CharacterShape, feet: DVec3, contact: &Contact) -> f64 {
    let beyond_point = shape.horizontal(feet - contact.point).length();
    if !(contact.is_walkable(shape) && shape.is_walkable(contact.face_normal)) {
        return beyond_point;
    }
    // On a slope the axis is off to one side of the contact before it reaches any edge.
    let turned = shape.horizontal(contact.normal - contact.face_normal).length();
    beyond_point.min(turned * (shape.radius + contact.gap))
}

/// How high the contact is over walkable floor on the capsule's side, if that is within a step.
fn height_over_floor(world: &mut Collision, feet: DVec3, contact: &Contact) -> Option<f64> {
    let shape = *world.shape();
    if shape.vertical(contact.point - feet) > shape.step_reach() {
        return None;
    }
    // An edge may be on the way down, so it also holds over any drop that would be snapped down.
    let deepest = if has_walkable_top(&shape, contact) {
        shape.step_height.max(shape.snap_distance).max(TREAD)
    } else {
        shape.step_height
    };
    let (floor_to_contact, normal) = find_floor_near(world, feet, contact, deepest)?;
    let over_foot = height_over_foot(&shape, contact, normal, floor_to_contact);
    Some(over_foot.unwrap_or_else(|| shape.vertical(floor_to_contact)))
}

/// Walkable floor on the capsule's side of the contact, down to `depth` under it: the offset from
/// there to the contact, and its normal.
fn find_floor_near(
    world: &mut Collision,
    feet: DVec3,
    contact: &Contact,
    depth: f64,
) -> Option<(DVec3, DVec3)> {
    let shape = *world.shape();
    let floor_along = |world: &mut Collision, ray: DRay| {
        let hit = world.cast_ray(feet, &ray).filter(|hit| shape.is_walkable(hit.normal))?;
        Some((contact.point - ray.origin - ray.direction * hit.distance, hit.normal))
    };
    let length = depth + HEIGHT_ROUNDING;
    let down = |offset| DRay { origin: contact.point + offset, direction: -shape.up, length };
    let to_axis = shape.horizontal(feet - contact.point);
    // Under the axis is the usual place. Every wall that is met in the air comes here, so a vertical
    // face gets no other.
    let under_axis = floor_along(world, down(to_axis));
    if under_axis.is_some() || is_vertical_face(contact) {
        return under_axis;
    }
    // A shallow tread is found close to the contact, and the floor beyond a gutter or a plinth further out.
    let further_out = to_axis * 1.5;
    let (outward, length) = further_out.normalize_and_length();
    let offsets = [outward * (TREAD / 2.0), further_out];
    offsets.into_iter().find_map(|offset| floor_along(world, down(offset))).or_else(|| {
        // A hillside that is too low out there may still rise to the foot of a bank, so the last ray turns inward.
        let origin = contact.point + further_out - shape.up * depth;
        let floor = floor_along(world, DRay { origin, direction: -outward, length })?;
        let is_underground = world.blocks_ray(feet, &down(further_out));
        (!is_underground).then_some(floor)
    })
}

/// How high a contact on a steep face is over the line where a floor that slopes up meets that face.
/// Measured from further down such a floor, a low bank on a hillside would seem higher than a step.
fn height_over_foot(
    shape: &CharacterShape,
    contact: &Contact,
    floor_normal: DVec3,
    floor_to_contact: DVec3,
) -> Option<f64> {
    if !contact.is_on_face || is_vertical_face(contact) {
        return None;
    }
    let uphill = shape.up.reject_from_normalized(contact.normal);
    let height =
        shape.vertical(uphill) * floor_normal.dot(floor_to_contact) / floor_normal.dot(uphill);
    (0.0..shape.vertical(floor_to_contact)).contains(&height).then_some(height)
}

/// Whether there is somewhere to stand behind a contact that is `height` over the floor: right
/// behind it, or further up within the step height.
fn has_tread(world: &mut Collision, feet: DVec3, contact: &Contact, height: f64) -> bool {
    let shape = *world.shape();
    let to_axis = shape.horizontal(feet - contact.point);
    let Some(inward) = (-to_axis).try_normalize() else { return false };
    let run_per_rise = shape.run_per_rise.min(MAX_RUN_PER_RISE);

    // From a nose, a ray climbs at the slope limit. It clears any walkable top, but hits the next
    // riser of a wall that is built of narrow ledges.
    let is_clear_behind = |world: &mut Collision, point: DVec3| {
        let origin = point + shape.up * HEIGHT_ROUNDING;
        let rise = (TREAD / run_per_rise).min(shape.step_reach());
        let (direction, length) = (inward * TREAD + shape.up * rise).normalize_and_length();
        !world.blocks_ray(feet, &DRay { origin, direction, length })
    };
    if !contact.is_on_face && is_clear_behind(world, contact.point) {
        return true;
    }

    // Otherwise a horizontal ray at step height must get a tread's depth further than a slope at
    // the limit would let it. That tells a bevel from the foot of a slope that is too steep. A
    // vertical face can't be such a slope, so a tread's depth is enough there.
    let height_left = shape.step_height - height;
    if height_left <= -HEIGHT_ROUNDING {
        return false;
    }
    let depth = TREAD + if is_vertical_face(contact) { 0.0 } else { height_left * run_per_rise };
    let origin = contact.point + to_axis + shape.up * (height_left + HEIGHT_ROUNDING);
    let ray = DRay { origin, direction: inward, length: to_axis.length() + depth };
    if is_vertical_face(contact) {
        return !world.blocks_ray(feet, &ray);
    }
    // The ray may also end on a walkable slope, or a low bank on a hillside would be a wall.
    world.cast_ray(feet, &ray).is_none_or(|hit| {
        shape.is_walkable(hit.normal) && is_clear_behind(world, origin + inward * hit.distance)
    })
}
