//! The records that say what a character is doing, and what happened to it.

use octostep_controller::{Contact, Event, Ground, Mode, Report, Stance, State};

use common::wire::Wire;

/// All that is read after every step.
pub fn give_summary(state: &State, report: &Report) {
    let (wire, body) = (&mut Wire::default(), &state.body);
    wire.put_vector(body.position).put_vector(body.velocity).put(state.status() as u8);
    wire.put(body.stance == Stance::Crouched).put_id(body.collider);
    wire.put(report.turn).put(report.events.len() as u32);
}

pub fn give_details(State { body, motor, .. }: &State) {
    let wire = &mut Wire::default();
    wire.put_vector(body.up).put_vector(body.relative_velocity()).put_id(body.carried_by());
    wire.put(motor.mode == Mode::Flying).put(motor.noclip);
}

/// Its type, its speed or rise, and its collider. `false` for one that JavaScript has no name for.
pub fn give_event(event: &Event) -> bool {
    let (kind, amount, collider) = match *event {
        Event::Jumped => (0, 0.0, None),
        Event::Landed { speed } => (1, speed, None),
        Event::Stepped { rise } => (2, rise, None),
        Event::HitCeiling => (3, 0.0, None),
        Event::Stuck => (4, 0.0, None),
        Event::Crushed { pusher } => (5, 0.0, Some(pusher)),
        Event::Entered(volume) => (6, 0.0, Some(volume)),
        Event::Exited(volume) => (7, 0.0, Some(volume)),
        Event::Shoved(other) => (8, 0.0, Some(other)),
        Event::ShovedBy(other) => (9, 0.0, Some(other)),
        Event::Mantling { rise } => (10, rise, None),
        _ => return false,
    };
    Wire::default().put(kind).put(amount).put_id(collider);
    true
}

pub fn give_contact(contact: &Contact) {
    let wire = &mut Wire::default();
    wire.put_vector(contact.point).put_vector(contact.normal).put_vector(contact.face_normal);
    wire.put_target(&contact.target).put(contact.speed);
}

pub fn give_ground(ground: &Ground) {
    let wire = &mut Wire::default();
    wire.put_vector(ground.point).put_vector(ground.normal).put_vector(ground.face_normal);
    wire.put_target(&ground.target);
}
