//! Making way for other characters: those who overlap, those who shove, and those who are driven.

use arrayvec::ArrayVec;
use octostep_shapes::internal::precise::Separation;
use octostep_spatial::ColliderId;
use octostep_spatial::internal::Presence;

use super::progress::Progress;
use crate::glam::{DVec3, Vec3};
use crate::mover::collide::Collision;
use crate::mover::solve::{ClipPlanes, Contender, Retreat, make_way, shove_speed};
use crate::mover::tolerance::{LEANING, MAX_NEIGHBORS, MAX_SPEED, SKIN};
use crate::{Event, Intent};

/// A character that makes less than this share of its wish is jammed.
const JAMMED: f32 = 0.25;

/// What the neighbours ask of a character.
#[derive(Default)]
pub struct Demands {
    /// The move that would open its share of every overlap.
    pub parting: DVec3,
    /// From those whom something solid drives, or carries, into it.
    forced: ArrayVec<Retreat, MAX_NEIGHBORS>,
    /// From those who shove it by their mass.
    shoved: ArrayVec<Retreat, MAX_NEIGHBORS>,
    /// The greatest mass behind those shoves.
    shove_mass: f32,
    /// Whether it is shoved while it is getting nowhere.
    is_jammed: bool,
}

/// Adds what the neighbours, at these `separations`, ask of the character to `demands`, and their
/// shoves to `events`.
pub fn weigh_neighbors(
    world: &Collision,
    (own_id, own): &(Option<ColliderId>, Presence),
    separations: &[Separation],
    dt: f64,
    demands: &mut Demands,
    events: &mut Vec<Event>,
) {
    for (neighbor, at) in world.surroundings().neighbors.iter().zip(separations) {
        let (other, id) = (&neighbor.presence, neighbor.target.collider);
        if at.gap < 0.0 {
            let share =
                own.mass.zip(other.mass).map_or(0.5, |(ours, theirs)| theirs / (ours + theirs));
            demands.parting += at.normal * ((SKIN - at.gap) * f64::from(share));
        }
        // In free flight nobody is carried into anyone: the bisector plane stops a flight.
        let drift =
            if other.is_held && world.frame().is_held { neighbor.drift } else { DVec3::ZERO };
        let is_driven = drift != DVec3::ZERO || other.forced != Vec3::ZERO;
        let has_masses = own.mass.is_some() && other.mass.is_some();
        if !(is_driven || has_masses) || dt == 0.0 {
            continue;
        }
        let (away, slant) = world.shape().horizontal(at.normal).normalize_and_length();
        if slant < LEANING {
            continue;
        }
        let room = (at.gap - SKIN) / slant;

        // Where two frames close on each other, each character takes half. Aiming for a tick's room
        // keeps them apart even if one of them can't move.
        let closing = drift.dot(at.normal) / slant;
        let carried_into = ((closing - room / dt) / 2.0).min(closing);
        let driven = Retreat::before(away, other.forced.as_dvec3().dot(away), room, dt);
        let speed = driven.map_or(0.0, |driven| driven.speed).max(carried_into);
        demands.forced.extend((speed > 0.0).then_some(Retreat { away, speed }));

        if let (Some(ours), Some(theirs)) = (contender(*own_id, own), contender(Some(id), other)) {
            if let Some(retreat) =
                Retreat::before(away, shove_speed(&theirs, &ours, away), room, dt)
            {
                demands.shoved.push(retreat);
                demands.shove_mass = demands.shove_mass.max(other.shove_mass);
                events.push(Event::ShovedBy(id));
            }
            if Retreat::before(-away, shove_speed(&ours, &theirs, -away), room, dt).is_some() {
                events.push(Event::Shoved(id));
            }
        }
    }
    demands.is_jammed = !demands.shoved.is_empty()
        && own.velocity.dot(own.wish) < JAMMED * own.wish.length_squared();
}

fn contender(id: Option<ColliderId>, presence: &Presence) -> Option<Contender> {
    Some(Contender {
        rank: id?.0,
        mass: presence.mass?.into(),
        wish: presence.wish.as_dvec3(),
        shove: presence.shove.as_dvec3(),
        shove_mass: presence.shove_mass.into(),
    })
}

/// Changes the move to meet the demands, and the intent to pass them on. Returns the forced part of
/// the move.
pub fn meet_demands(
    world: &mut Collision,
    demands: &Demands,
    now: &mut Progress,
    intent: &mut Intent,
    dt: f64,
) -> DVec3 {
    if demands.forced.is_empty() && intent.shove_mass == 0.0 {
        return DVec3::ZERO;
    }
    let mut walls = ClipPlanes::new();
    for contact in world.sorted_contacts_at(now.feet) {
        if contact.cos_slope.abs() < LEANING {
            walls.add(contact.normal);
        }
    }
    let forced = make_way(DVec3::ZERO, &demands.forced, &walls);
    intent.forced = (intent.forced + forced.as_vec3()).clamp_length_max(MAX_SPEED);
    let mut wish = intent.wish.as_dvec3();
    // An arch of characters holds for as long as all of them press on.
    if demands.is_jammed {
        (wish, now.remaining) =
            (DVec3::ZERO, now.remaining.project_onto_normalized(world.shape().up));
    }
    if intent.shove_mass > 0.0 {
        intent.shove = make_way(wish, &demands.shoved, &walls).as_vec3();
        intent.shove_mass = intent.shove_mass.max(demands.shove_mass);
    }
    for retreats in [&demands.shoved, &demands.forced].into_iter().filter(|all| !all.is_empty()) {
        now.remaining = make_way(now.remaining / dt, retreats, &walls) * dt;
        for Retreat { away, .. } in retreats {
            now.velocity -= away * now.velocity.dot(*away).min(0.0);
        }
    }
    forced * dt
}
