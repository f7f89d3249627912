//! Mantling: straight up beside a ledge, and then across onto it.
//!
//! The goal is kept in the ledge's own coordinates, so the ledge may move. The way there is an
//! ordinary move, so nothing that gets in the way is passed through.

use octostep_spatial::Placed;
use octostep_spatial::internal::PlacedInternals;

use super::Movement;
use crate::glam::DVec3;
use crate::motor::context::MotorContext;
use crate::motor::jump::{is_dropping, wants_to_jump};
use crate::motor::trajectory::Trajectory;
use crate::{Blend, Button, Event, Mantle, MantleState, Mode, Stance};

/// A mantle that takes this many times as long as it should is blocked, and lets go.
const PATIENCE: f64 = 2.0;

pub fn plan(motor: &mut MotorContext) -> Option<Movement> {
    let settings = motor.settings.mantle?;
    if motor.knockback_speed() > 0.0 || motor.input.ability.is_some_and(|it| it.blend != Blend::Add)
    {
        return None;
    }
    let mut mantle = motor.state.mantle.or_else(|| start(motor, &settings))?;
    let ledge = motor.scene.get(mantle.collider).filter(|ledge| ledge.is_enabled())?;
    let was_teleported = ledge.teleported_at().is_some_and(|tick| tick >= motor.body.tick);
    if motor.state.mantle.is_some() && was_teleported || mantle.timer <= 0.0 {
        return None;
    }

    let goal = ledge.transform().point(mantle.goal.into());
    let with_ledge = goal.as_vec3().as_dvec3() - mantle.seen_at.as_dvec3();
    let to_goal = goal - (motor.body.position + with_ledge);
    let (below, across) = (to_goal.dot(motor.up), motor.horizontal(to_goal));
    // It goes across with what the rise leaves of the step. Waiting to be level first would never
    // end on a lift that speeds up, which leaves it a little behind in each step.
    let stride = f64::from(settings.speed) * motor.dt;
    let rise = below.clamp(0.0, stride);
    let own = motor.up * rise + across.clamp_length_max(stride - rise);
    let is_last = below.max(0.0) + across.length() <= stride;

    (mantle.seen_at, mantle.timer) = (goal.as_vec3(), mantle.timer - motor.dt as f32);
    motor.state.mantle = Some(mantle).filter(|_| !is_last);
    motor.event = Some(Event::Mantling { rise: rise as f32 });

    // The carrier has made a part of the ledge's move already, or all of it if they are one vehicle.
    let drift = with_ledge - motor.pending_carry();
    let (tick, tick_length) = (motor.scene.tick(), motor.scene.dt().into());
    let velocity_of = |placed: &Placed| placed.velocity_at(goal, tick, tick_length);
    let carrier = motor.body.carried_by().and_then(|id| motor.scene.get(id));
    let relative = velocity_of(ledge) - carrier.map_or(DVec3::ZERO, velocity_of);
    // It arrives at rest on the ledge, or it would overshoot a narrow one.
    let velocity = if is_last { relative } else { relative + own / motor.dt };
    let movement =
        Movement::new(Mode::Mantling, Trajectory { displacement: drift + own, velocity });
    let stance = (mantle.stance == Stance::Crouched).then_some(Stance::Crouched);
    Some(Movement { stance, inherited: motor.horizontal(relative), ..movement })
}

/// Takes hold of the ledge that the character wishes toward: on a press of jump, or while jump is
/// held in the air.
fn start(motor: &mut MotorContext, settings: &Mantle) -> Option<MantleState> {
    let is_reaching = motor.input.jump == Button::Held && motor.body.ground().is_none();
    let is_asked = is_reaching || motor.input.jump == Button::Pressed || wants_to_jump(motor);
    // A jump that rises faster than a mantle would is left to rise.
    let is_busy = motor.velocity.dot(motor.up) > settings.speed.into() || motor.has_jumped();
    if !is_asked || is_busy || is_dropping(motor) {
        return None;
    }
    let direction = motor.wish.as_vec3();
    let (body, scene) = (motor.body, motor.scene);
    let ledge = body.find_ledge(motor.body_settings, scene, direction, &settings.search)?;
    let placed = scene.get(ledge.target.collider)?;

    let over = ledge.feet + motor.up * f64::from(ledge.clearance);
    let goal = placed.transform().inverse().point(over).as_vec3();
    let seen_at = (over - motor.pending_carry()).as_vec3();
    let way = over - motor.feet();
    let length = way.dot(motor.up).abs() + motor.horizontal(way).length();
    let timer = (PATIENCE * (length / f64::from(settings.speed) + 2.0 * motor.dt)) as f32;
    (motor.state.buffer_timer, motor.state.coyote_timer) = (0.0, 0.0);
    Some(MantleState { collider: placed.id(), goal, seen_at, stance: ledge.stance, timer })
}
