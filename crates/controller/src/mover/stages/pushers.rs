//! Being pushed by what moves relative to the character's frame.
//!
//! Each pusher is swept in its own frame, so that no speed lets it pass through: the capsule starts
//! where it would be had it moved along, and slides back toward where it is. What it falls short by is
//! the push. That is swept in turn against all that is still in the character's frame, so a push
//! takes nobody through a wall of that frame.

use octostep_spatial::ColliderId;

use super::ground::find_ground;
use super::progress::Progress;
use super::slide::{slide, slide_within};
use super::walk::walk;
use crate::glam::{DVec3, Vec3};
use crate::mover::collide::{Collision, QueryFilter, Surroundings};
use crate::mover::solve::ClipPlanes;
use crate::mover::tolerance::{GAP_ROUNDING, LEANING, MAX_ROUNDS, NO_MOVE};
use crate::{Body, Motion, Report};

/// One collider, or all of what the frame moves through: the static world, or a vehicle.
#[derive(Clone, Copy, Debug)]
struct Pusher {
    /// The one to name in a crush. For what the frame moves through, that is the carrier.
    id: ColliderId,
    filter: QueryFilter,
    /// Where the feet would be had they moved along with it.
    origin: DVec3,
}

/// What the pushers did in one tick.
#[derive(Clone, Copy, Debug, Default)]
pub struct Pushes {
    pub displacement: DVec3,
    /// The last one that moved the character.
    pub mover: Option<ColliderId>,
    /// One whose way the character couldn't get out of.
    unresolved: Option<Pusher>,
}

impl Pushes {
    /// Names a `crusher` that has gone right through a character who ends at `feet`. A fast one, or
    /// a hollow one, may leave no overlap to show for it.
    #[inline]
    pub fn check_passage(
        &self,
        world: &mut Collision,
        feet: DVec3,
        crusher: &mut Option<ColliderId>,
    ) {
        if let Some(Pusher { id, filter, origin }) = self.unresolved
            && world.only(filter, |world| world.center_crosses(origin, feet, 0.0))
        {
            crusher.get_or_insert(id);
        }
    }
}

/// Pushes the character out of the way of every pusher. `scratch` is only a buffer.
///
/// They are solved together: no push goes back into a surface that an earlier one left or met. So the
/// capsule slips out of a closing wedge where it can, and is crushed between two where it can't.
#[inline(always)]
pub fn resolve_pushers(
    world: &mut Collision,
    body: &mut Body,
    now: &mut Progress,
    scratch: &mut Report,
) -> Pushes {
    let Surroundings { frame, vehicle, pushers, .. } = world.surroundings();
    let has_none = pushers.is_empty()
        && (frame.is_static
            || vehicle.is_none() && world.is_known_clear_of_statics(body.position, now.feet));
    if !frame.is_first_in_tick || has_none {
        return Pushes::default();
    }
    push(world, body, now, scratch)
}

#[inline(never)]
fn push(
    world: &mut Collision,
    body: &mut Body,
    now: &mut Progress,
    scratch: &mut Report,
) -> Pushes {
    let (start, mut pushes, mut planes) = (now.feet, Pushes::default(), ClipPlanes::new());
    for round in 0..MAX_ROUNDS {
        let (before, least) = (now.feet, if round == 0 { NO_MOVE } else { GAP_ROUNDING });
        pushes.unresolved = None;
        for index in 0..world.surroundings().pushers.len() + 2 {
            let Some(pusher) = pusher_at(world, body.position, index) else { continue };
            let (origin, feet) = (pusher.origin, now.feet);
            let clear = world.only(pusher.filter, |world| slide(world, origin, feet - origin));
            if clear.distance(feet) < least {
                // A face that already cuts the capsule can go on through its centre unresisted.
                if world.frame().crusher.is_some_and(|id| pusher.filter == QueryFilter::Only(id)) {
                    pushes.unresolved.get_or_insert(pusher);
                }
                continue;
            }
            let is_one_collider = matches!(pusher.filter, QueryFilter::Only(_));
            let walls = if is_one_collider { QueryFilter::Still } else { QueryFilter::InFrame };
            world.only(walls, |world| {
                give_way(world, body, now, clear - feet, &mut planes, scratch)
            });
            pushes.mover = (now.feet != feet).then_some(pusher.id).or(pushes.mover);
            pushes.unresolved = Some(pusher);
        }
        if now.feet == before {
            break;
        }
        // The push may have taken it to other pushers, or past them.
        world.expect_move(now.feet - start);
        world.look_around(now.feet);
    }
    if pushes.unresolved.is_some() {
        pushes.unresolved =
            let_the_outside_win(world, body.position, start, now).or(pushes.unresolved);
        world.look_around(now.feet);
    }
    pushes.displacement = now.feet - start;
    body.crushed_by = pushes.unresolved.map(|pusher| pusher.id).or(body.crushed_by);
    // In the air it still aims for the same place. If a pusher is really in the way of that, the move
    // meets it, and it clips the velocity or is landed on as any surface is.
    if body.ground().is_none() {
        now.remaining -= pushes.displacement;
    }
    pushes
}

/// The static world comes first, then the vehicle, then each collider. The feet were at `start` in
/// the last step.
#[inline]
fn pusher_at(world: &Collision, start: DVec3, index: usize) -> Option<Pusher> {
    let Surroundings { frame, vehicle, pushers, .. } = world.surroundings();
    let (id, filter, carry) = match index {
        0 if frame.is_still() => return None,
        0 => (frame.carrier?, QueryFilter::Static, DVec3::ZERO),
        1 => (frame.carrier?, QueryFilter::InVehicle, vehicle.as_ref()?.carry),
        _ => {
            let id = pushers[index - 2];
            let outermost = vehicle.as_ref().unwrap_or(frame);
            (id, QueryFilter::Only(id), outermost.carry_with(world.platform(id)?))
        }
    };
    Some(Pusher { id, filter, origin: start + carry })
}

/// If what the frame moves through is the [winner](Surroundings::winner) of a crush, takes the feet
/// back to its side, and returns the frame itself as the pusher. The feet were at `start` in the last
/// step, and at `carried` before any push.
#[cold]
fn let_the_outside_win(
    world: &mut Collision,
    start: DVec3,
    carried: DVec3,
    now: &mut Progress,
) -> Option<Pusher> {
    let winner = world.surroundings().winner();
    let outside =
        (0..2).filter_map(|index| pusher_at(world, start, index)).find(|it| it.filter == winner)?;
    let wanted = now.feet;
    now.feet = world.only(winner, |world| slide(world, outside.origin, wanted - outside.origin));
    (now.feet.distance(wanted) > GAP_ROUNDING).then_some(Pusher {
        filter: QueryFilter::InFrame,
        origin: carried,
        ..outside
    })
}

/// Gets as far along `push` as that is long, by a way that `planes` allow, and adds what it meets to
/// them. One who stands is walked there, and so takes stairs.
fn give_way(
    world: &mut Collision,
    body: &Body,
    now: &mut Progress,
    push: DVec3,
    planes: &mut ClipPlanes,
    scratch: &mut Report,
) {
    let (shape, (normal, depth)) = (*world.shape(), push.normalize_and_length());
    let is_walked = body.ground().is_some() && !shape.is_walkable(normal);
    let ground = is_walked.then(|| find_ground(world, now.feet).support()).flatten();
    let way = planes.clip(if ground.is_some() { shape.horizontal(normal) } else { normal });
    // Between nearly opposite surfaces, a shallow push would shoot the capsule far away.
    if way.dot(normal) < LEANING * LEANING {
        return;
    }
    let mut rest = way * (depth / way.dot(normal));
    if let Some(ground) = ground {
        let pushed = &mut Progress::at(now.feet, rest);
        scratch.clear();
        let has_ground =
            walk(world, pushed, ground, &Motion::by(Vec3::ZERO, 0.0), scratch).is_some();
        (now.feet, now.stepped) = (pushed.feet, now.stepped + pushed.stepped);
        rest = if has_ground { DVec3::ZERO } else { pushed.remaining };
        let normals = scratch.contacts.iter().map(|contact| contact.normal.as_dvec3());
        let walls = normals.filter(|&normal| !shape.is_walkable(normal));
        walls
            .filter_map(|wall| shape.horizontal(wall).try_normalize())
            .for_each(|wall| planes.add(wall));
    }
    now.feet = slide_within(world, now.feet, rest, planes);
    planes.add(normal);
}
