//! Moving along the ground, a substep at a time.

use arrayvec::ArrayVec;

use super::ground::{find_ground, is_low, room_over};
use super::slide::{Slide, count_substeps};
use super::step::{snap_down, step_up};
use super::travel::Progress;
use crate::glam::DVec3;
use crate::mover::collide::{Collision, Contact, ContactKind, QueryFilter};
use crate::mover::shape::CharacterShape;
use crate::mover::solve::{GroundConstraints, climb};
use crate::mover::tolerance::{
    HEIGHT_ROUNDING, MAX_SLIDES, NO_MOVE, STEEPEST_WAY_DOWN, TREAD, VERTICAL,
};
use crate::{Event, Motion, Report, Snap};

/// One way to make a substep. Nothing comes of it unless it is chosen.
pub struct Trial {
    pub feet: DVec3,
    pub constraints: GroundConstraints,
    pub contacts: ArrayVec<Contact, MAX_SLIDES>,
    /// The last floor met, from which heights are measured.
    floor: Contact,
    pub has_met_a_step: bool,
    /// The greatest height over the feet at which an obstacle was met.
    pub highest_obstacle: f64,
}

impl Trial {
    #[inline]
    pub fn new(feet: DVec3, constraints: GroundConstraints, floor: Contact) -> Self {
        Self {
            feet,
            constraints,
            contacts: ArrayVec::new(),
            floor,
            has_met_a_step: false,
            highest_obstacle: 0.0,
        }
    }
}

/// Walks the rest of the move, or as much of it as there is ground for.
#[inline]
pub fn walk(
    world: &mut Collision,
    now: &mut Progress,
    mut ground: Contact,
    motion: &Motion,
    report: &mut Report,
) -> Option<Contact> {
    let shape = *world.shape();
    now.remaining = shape.horizontal(now.remaining);
    now.velocity = shape.horizontal(now.velocity);
    // Short enough that no substep can pass over a stair without resting on it.
    let substeps = count_substeps(now.remaining, shape.radius / 2.0);
    let wish = if substeps > 1 { now.remaining / f64::from(substeps) } else { now.remaining };
    let mut stepped = 0.0;
    let mut is_grounded = true;
    for _ in 0..substeps {
        let before = now.feet;
        let (trial, support) = substep(world, before, &ground, wish, motion);
        now.velocity = trial.constraints.clip(now.velocity);
        (now.feet, now.remaining) = (trial.feet, now.remaining - wish);
        report.contacts.extend(
            trial.contacts.iter().map(|contact| contact.to_report(motion.velocity.as_dvec3())),
        );
        report.path.push(now.feet);
        let Some(support) = support else {
            is_grounded = false;
            break;
        };
        stepped += unexplained_rise(&shape, now.feet - before, &ground, &support);
        ground = support;
        if before.distance_squared(now.feet) < NO_MOVE * NO_MOVE {
            break;
        }
    }
    if stepped.abs() > HEIGHT_ROUNDING {
        report.events.push(Event::Stepped { rise: stepped as f32 });
    }
    is_grounded.then_some(ground)
}

#[inline]
fn substep(
    world: &mut Collision,
    start: DVec3,
    ground: &Contact,
    wish: DVec3,
    motion: &Motion,
) -> (Trial, Option<Contact>) {
    let shape = *world.shape();
    let (normal, heading) = (ground.normal, motion.displacement.as_dvec3());
    let floor = if shape.is_walkable(normal) { normal } else { shape.up };
    let mut trial = Trial::new(start, GroundConstraints::on(floor, shape.up), *ground);
    slide_along_ground(world, &mut trial, wish, heading);
    let has_met_a_ceiling =
        trial.constraints.obstacles().iter().any(|&normal| shape.vertical(normal) < -VERTICAL);
    if floor != normal && has_met_a_ceiling && normal.dot(wish) > 0.0 {
        // Hanging on an edge under something low, the only way on may be down.
        let way_down =
            shape.horizontal(normal) + shape.up * shape.vertical(normal).max(STEEPEST_WAY_DOWN);
        let mut constraints = GroundConstraints::on(way_down, shape.up);
        constraints.forbid_climbing(way_down);
        trial = Trial { feet: start, constraints, contacts: ArrayVec::new(), ..trial };
        slide_along_ground(world, &mut trial, wish, heading);
    }
    if trial.has_met_a_step
        && let Some((stepped, support)) =
            step_up(world, start, ground, wish, heading, (trial.feet - start).dot(wish))
    {
        return (stepped, Some(support));
    }
    let mut support = find_ground(world, trial.feet).support();
    if support.is_none()
        && motion.snap == Snap::ToGround
        && let Some((feet, found)) = snap_down(world, start, ground, trial.feet, wish)
    {
        (trial.feet, support) = (feet, Some(found));
    }
    (trial, support)
}

#[inline]
pub fn slide_along_ground(world: &mut Collision, trial: &mut Trial, wish: DVec3, heading: DVec3) {
    let shape = *world.shape();
    let mut slide = Slide::new(trial.feet, wish, QueryFilter::All);
    while let Some(contact) = slide.next_hit(world, |rest| trial.constraints.solve(rest)) {
        trial.contacts.push(contact);
        let (height, _) = trial.floor.heights_of(&shape, contact.point);
        let is_solid = contact.kind == ContactKind::Solid;
        let is_in_reach = is_solid && height <= shape.step_height + HEIGHT_ROUNDING;
        if shape.is_walkable(contact.normal) && (is_in_reach || is_solid && contact.is_on_face()) {
            trial.constraints.add_floor(contact.normal);
            trial.floor = contact;
            continue;
        }
        let falls_away = shape.horizontal(contact.normal).dot(heading) > 0.0;
        if is_solid && falls_away && shape.vertical(contact.normal) > STEEPEST_WAY_DOWN {
            trial.constraints.add_way_down(contact.normal);
            continue;
        }
        trial.constraints.add_obstacle(contact.normal);
        trial.highest_obstacle =
            trial.highest_obstacle.max(shape.vertical(contact.point - slide.feet));
        if is_in_reach && !trial.has_met_a_step {
            let room = if contact.is_on_face() { room_over(&shape, height) } else { TREAD };
            trial.has_met_a_step = is_low(world, slide.feet, &contact, height, room);
        }
    }
    trial.feet = slide.feet;
}

/// How much more or less a substep rose than the faces at its two ends would have it.
#[inline]
fn unexplained_rise(
    shape: &CharacterShape,
    moved: DVec3,
    before: &Contact,
    after: &Contact,
) -> f64 {
    if before.face_normal == after.normal && before.target == after.target {
        return 0.0;
    }
    let [first, second] = [before.face_normal, after.face_normal].map(|face| {
        if shape.is_walkable(face) { climb(face, shape.horizontal(moved), shape.up) } else { 0.0 }
    });
    let rise = shape.vertical(moved);
    rise - rise.max(first.min(second)).min(first.max(second))
}
