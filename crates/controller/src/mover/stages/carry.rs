//! Entering the carrier's frame at the start of a step, and leaving it at the end.

use octostep_shapes::internal::with_avx2;
use octostep_spatial::{ColliderId, Ray, Role, Scene, VolumeKind};

use super::crowd::ride_clear_of_others;
use super::moving_surface::ground_velocity;
use super::progress::Progress;
use super::slide::slide;
use crate::glam::{DMat3, DVec3, Vec3};
use crate::mover::collide::{Collision, Frame, Platform, QueryFilter, Surroundings};
use crate::mover::tolerance::{CARRIER_REACH, HEIGHT_ROUNDING, MAX_SPEED};
use crate::swing::swing;
use crate::{Body, BodySettings, Carrier, Footing, PlatformMomentum};

/// Whether the scene has anything but still solids, or had in the body's last step. If not, a step
/// skips the stages for frames, pushers, crowds and volumes.
#[inline(always)]
pub fn is_needed(world: &Collision, body: &Body) -> bool {
    !world.is_all_static() || body.frame_velocity() != Vec3::ZERO || !body.volumes.is_empty()
}

/// Takes the character along with its carrier, and returns how far that turned it about its up.
///
/// Nothing holds it back yet. What doesn't move with the carrier pushes it next.
#[inline(always)]
pub fn enter_frame(world: &mut Collision, body: &Body, now: &mut Progress, dt: f64) -> f32 {
    let Some(carrier) = static_carrier(world, body) else {
        return with_avx2(
            world.simd(),
            #[inline(always)]
            || enter_moving_frame(world, body, now, dt),
        );
    };
    let still = Frame::still(Some(carrier), body, world.shape().cap(body.position), world.tick());
    world.enter(still.into_static(), None);
    world.look_around(now.feet);
    0.0
}

/// The body's carrier, if that is a lone solid that has never moved. Most steps in a scene with
/// moving parts are still on such ground, and so need no frame worked out.
#[inline(always)]
fn static_carrier(world: &mut Collision, body: &Body) -> Option<ColliderId> {
    let (id, seen_at) = body.carrier_and_pose()?;
    // One who is grounded and has a carrier too stands on another character.
    let is_at_rest = |carrier: Carrier| carrier.velocity == Vec3::ZERO && body.ground().is_none();
    let is_static = body.carrier.is_none_or(is_at_rest)
        && world.static_pose(id) == Some(seen_at)
        && world.vehicle_of(id).is_none();
    is_static.then_some(id)
}

#[inline(always)]
fn enter_moving_frame(world: &mut Collision, body: &Body, now: &mut Progress, dt: f64) -> f32 {
    let cap = world.shape().axis(body.position).start;
    let known = body.carrier_and_pose().and_then(|(id, pose)| Some((world.platform(id)?, pose)));
    // One in free flight mustn't be flung by a platform that has leapt across the level.
    let known =
        known.filter(|(it, _)| body.is_held() || it.velocity_at(cap).length() < MAX_SPEED.into());
    let carrier = known.or_else(|| {
        let found = likeliest_carrier(world, body, cap)?;
        Some((found, found.previous_pose()))
    });
    let frame = Frame::new(carrier, body, cap, world.tick());
    now.feet += frame.carry;

    if let Some(ground) = body.ground() {
        let belt = carrier.map(|(belt, _)| belt).filter(|belt| belt.id() == ground.target.collider);
        // A belt's run joins the character's own move, so walls, stairs and queues all bear on it.
        now.remaining += belt.map_or(DVec3::ZERO, |belt| belt.belt_motion_since(body.tick));
    } else if !frame.is_held {
        // In free flight it keeps its momentum when the carrier changes speed. A change that is only
        // the rounding of poses is followed, or a jump far from the origin would drift.
        let left_over = body.frame_velocity().as_dvec3() - frame.velocity;
        if left_over.abs().max_element() * world.tick_length() > frame.rounding {
            now.remaining += left_over * dt;
            now.velocity += left_over;
            now.inherited += world.shape().horizontal(left_over);
        }
    }
    world.enter(frame, vehicle_around(world, &frame, body, cap));
    world.expect_move(now.remaining);
    world.look_around(now.feet);
    follow_mount(world, body, now);
    frame.turn.filter(|_| frame.is_held).map_or(0.0, |turn| yaw(world, body, turn))
}

/// The frame of the vehicle that the carrier is attached to, unless it is the same as `frame`.
fn vehicle_around(world: &Collision, frame: &Frame, body: &Body, cap: DVec3) -> Option<Frame> {
    let vehicle = world.vehicle_of(frame.carrier?)?;
    let seen = body.vehicle.filter(|seen| seen.collider == vehicle.id());
    let seen_at = seen.map_or(vehicle.previous_pose(), |seen| seen.pose);
    let outer = Frame::new(Some((vehicle, seen_at)), body, cap, world.tick());
    let is_apart = !outer.carry.abs_diff_eq(frame.carry, frame.rounding.max(outer.rounding));
    // A part that is crushing its own rider must go on losing to the vehicle once it has stopped.
    (is_apart || !frame.holds(vehicle) || body.crushed_by == frame.carrier).then_some(outer)
}

/// For a character in the air that has no carrier: the solid near by, or under a neighbour, whose
/// velocity is most like its own, unless that is one that stands still.
fn likeliest_carrier<'a>(
    world: &mut Collision<'a>,
    body: &Body,
    cap: DVec3,
) -> Option<Platform<'a>> {
    let still = Frame::still(None, body, cap, world.tick());
    if body.ground().is_some() || !still.is_first_in_tick {
        return None;
    }
    world.enter(still, None);
    world.look_around(body.position);
    let velocity = body.velocity.as_dvec3();
    let difference = |solid: &Platform| solid.velocity_at(cap).distance(velocity);
    let Surroundings { pushers, neighbors, .. } = world.surroundings();
    let carriers = neighbors.iter().filter_map(|it| world.platform(it.target.collider)?.carrier());
    let solids = pushers.iter().filter_map(|&id| world.platform(id));
    let moving = solids.chain(carriers.filter(Platform::is_moving));
    let best = moving.min_by(|a, b| difference(a).total_cmp(&difference(b)))?;
    let has_rival = world.surroundings().has_still_solid || world.is_near_static(body.position);
    (!has_rival || difference(&best) < velocity.length()).then_some(best)
}

/// Gives a body that was placed with a velocity the collider below it as its carrier, if it moves
/// more like that collider than like the still world.
#[cold]
pub fn board_what_is_below(settings: &BodySettings, body: &mut Body, scene: &Scene) {
    if body.carrier.is_some() || body.velocity == Vec3::ZERO {
        return;
    }
    body.up = body.axis(settings);
    let center = body.position + (body.up * settings.radius).as_dvec3();
    // A vehicle has made this tick's move already, so it is sought first where the body is going.
    let origins = [center.as_vec3() + body.velocity * scene.dt(), center.as_vec3()];
    let cast = |origin| scene.cast_ray(Ray::new(origin, -body.up), &body.filter(settings));
    let hit = origins.into_iter().find_map(cast);
    let Some(below) = hit.and_then(|hit| Platform::get(scene, hit.target.collider)) else { return };
    let below = below.carrier().unwrap_or(below);
    let velocity = below.velocity_at(center).as_vec3();
    if body.velocity.distance(velocity) < body.velocity.length() {
        // A velocity that differs only by the rounding of poses is meant to be the same.
        let is_at_rest = f64::from(body.velocity.distance(velocity) * scene.dt()) < HEIGHT_ROUNDING;
        let velocity = if is_at_rest { body.velocity } else { velocity };
        body.carrier = Some(Carrier::new(below.id(), below.previous_pose(), velocity));
        body.tick = scene.tick().wrapping_sub(1);
        if body.inherited == Vec3::ZERO {
            body.inherited = velocity.reject_from_normalized(body.up);
        }
    }
}

/// Moves one who stands on another character by as much as that one has moved within the frame.
#[inline]
fn follow_mount(world: &mut Collision, body: &Body, now: &mut Progress) {
    let Some(ground) = body.ground().filter(|_| body.carrier.is_some()) else { return };
    let Some(mount) = world.platform(ground.target.collider) else { return };
    let cap = world.shape().axis(body.position).start;
    let moved = mount.carry_since(ground.pose, body.tick, cap) + mount.pending_carry(cap);
    let within_frame = moved - world.frame().carry;
    if within_frame.abs().max_element() > world.frame().rounding {
        let ride = ride_clear_of_others(world, mount.id(), now.feet, within_frame);
        now.feet = world.only(QueryFilter::Still, |world| slide(world, now.feet, ride));
        world.look_around(now.feet);
    }
}

/// Chooses the carrier for the next step. Off the ground, makes the velocities the world's again.
///
/// The step was from `start`, and lasted `dt`.
#[inline(always)]
pub fn leave_frame(world: &Collision, body: &mut Body, now: &Progress, start: DVec3, dt: f64) {
    if body.collider.is_some() && dt > 0.0 {
        let velocity = (now.feet - start - world.frame().carry) / dt;
        body.intent.velocity = velocity.clamp_length_max(MAX_SPEED.into()).as_vec3();
    }
    let frame = world.frame();
    let is_still_on_static_ground = frame.is_static
        && body.carried_by() == frame.carrier
        && now.departed.is_none_or(|left| Some(left) == frame.carrier)
        && body.volumes.is_empty()
        && (body.ground().is_some() || world.tick_length() > 0.0);
    if is_still_on_static_ground {
        body.vehicle = None;
    } else {
        choose_carrier(world, body, now);
        choose_vehicle(world, body, now);
    }
}

/// Where nothing moves, takes the place of [`leave_frame`]. The ground that the body has left may
/// have been teleported, and that mustn't pass for a move if it starts to move later.
#[inline(always)]
pub fn watch_carrier(world: &mut Collision, body: &mut Body) {
    if let Some(carrier) = &mut body.carrier
        && let Some(pose) = world.static_pose(carrier.collider)
    {
        carrier.pose = pose;
    }
}

#[inline(never)]
fn choose_vehicle(world: &Collision, body: &mut Body, now: &Progress) {
    let vehicle = body.carried_by().and_then(|id| world.vehicle_of(id));
    let velocity = |vehicle: Platform| vehicle.velocity_at(now.feet).as_vec3();
    body.vehicle = vehicle.map(|it| Carrier::new(it.id(), it.pose(), velocity(it)));
}

/// Makes the ground that the body has left its carrier, even where nothing moves: that ground may yet
/// start to move while the body is in the air.
pub fn remember_ground(world: &Collision, body: &mut Body, now: &Progress) {
    if body.ground().is_some() {
        body.carrier = None;
    } else if let Some(left) = now.departed.and_then(|id| world.platform(id)) {
        body.carrier = Some(Carrier::new(left.id(), left.pose(), Vec3::ZERO));
    }
}

#[inline(never)]
fn choose_carrier(world: &Collision, body: &mut Body, now: &Progress) {
    let (shape, frame) = (world.shape(), world.frame());
    let cap = shape.axis(now.feet).start;
    let carrier_of = |platform: Platform| {
        let velocity = frame.velocity + frame.velocity_of(platform, cap);
        Carrier::new(platform.id(), platform.pose(), velocity.as_vec3())
    };
    if let Footing::Grounded(ground) = &mut body.footing {
        // One who stands on another character shares that one's carrier.
        let mut neighbors = world.surroundings().neighbors.iter();
        let mount = neighbors.find(|neighbor| neighbor.target.collider == ground.target.collider);
        let mount = mount.and_then(|mount| world.platform(mount.target.collider));
        body.carrier = mount.and_then(|mount| mount.carrier()).map(carrier_of);
        if let Some(mount) = mount {
            // It stood on the mount where the carrier is about to put that, not where it was published.
            ground.pose.translation += mount.pending_carry(cap).as_vec3();
        }
        return;
    }

    let holder = holding_volume(world, body);
    // Its frame will have turned as much again by the next step.
    let turn = if holder.is_some() { frame.rotation() } else { DMat3::IDENTITY };
    let handed_over = frame.velocity - momentum_left_behind(world, now, holder);
    let velocity = turn * now.velocity + handed_over;
    body.velocity = velocity.as_vec3();
    body.inherited = shape.horizontal(turn * now.inherited + handed_over).as_vec3();

    let last = now.departed.or(frame.carrier).and_then(|id| world.platform(id));
    let last =
        last.and_then(|it| if it.role() == Role::Character { it.carrier() } else { Some(it) });
    // One who has fallen far behind a vehicle is better off in the world's frame.
    let is_still_near = |platform: &Platform| {
        velocity.distance(carrier_of(*platform).velocity.as_dvec3()) <= velocity.length()
            || now.departed.is_some()
            || world.is_near_frame(now.feet, CARRIER_REACH)
    };
    // A scene whose ticks have no length has no velocities, so a carrier would drag it along.
    let last = last.filter(|_| world.tick_length() > 0.0).filter(is_still_near);
    body.carrier = holder.or(last).map(carrier_of);
}

/// The part of the velocity of the ground that it has just left which its settings don't let it keep.
fn momentum_left_behind(world: &Collision, now: &Progress, holder: Option<Platform>) -> DVec3 {
    let (shape, kept) = (world.shape(), world.settings().platform_momentum);
    let Some(ground) = now.departed.filter(|_| kept != PlatformMomentum::ALL) else {
        return DVec3::ZERO;
    };
    let around = holder.or(world.vehicle_of(ground));
    let around = around.map_or(-world.frame().velocity, |it| world.velocity_of(it, now.feet));
    let velocity = ground_velocity(world, ground, now.feet) - around;
    let rise = shape.vertical(velocity);
    let vertical = if rise > 0.0 { kept.upward } else { kept.downward };
    shape.horizontal(velocity) * f64::from(1.0 - kept.horizontal)
        + shape.up * (rise * f64::from(1.0 - vertical))
}

/// The ladder, or else the interior, or else the water that the body touches.
fn holding_volume<'a>(world: &Collision<'a>, body: &Body) -> Option<Platform<'a>> {
    const HOLDERS: [VolumeKind; 3] = [VolumeKind::Ladder, VolumeKind::Interior, VolumeKind::Water];
    let ranked = body.volumes.iter().filter_map(|&id| {
        let volume = world.platform(id)?;
        let rank = HOLDERS.iter().position(|&kind| volume.role() == Role::Volume(kind))?;
        Some(((rank, Some(id) != world.frame().carrier), volume))
    });
    ranked.min_by_key(|(rank, _)| *rank).map(|(_, volume)| volume)
}

/// The angle by which a carrier's `turn` turns the character about its up.
///
/// The heading is laid onto the deck, turned with it, and stood up again. Measuring the turn itself
/// about up would add up to a slow spin on a deck that only rolls and pitches.
fn yaw(world: &Collision, body: &Body, turn: DMat3) -> f32 {
    let up = world.shape().up;
    let next_up = world.pending_up().unwrap_or(up);
    let ahead = up.any_orthonormal_vector();
    let turned = if turn * up == up && next_up == up {
        turn * ahead
    } else {
        let deck = body.ground().map(|ground| ground.face_normal.as_dvec3().normalize());
        let deck = deck.filter(|&normal| world.shape().is_walkable(normal)).unwrap_or(up);
        let on_deck = turn * swing(up, deck, ahead);
        swing(next_up, up, swing(turn * deck, next_up, on_deck))
    };
    libm::atan2(ahead.cross(turned).dot(up), ahead.dot(turned)) as f32
}
