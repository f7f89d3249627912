//! A character that is steered by the keyboard and the mouse.

use bevy_app::{App, RunFixedMainLoop};
use bevy_ecs::prelude::*;
use bevy_input::ButtonInput;
use bevy_input::keyboard::KeyCode;
use bevy_input::mouse::{AccumulatedMouseMotion, MouseButton};
use bevy_math::vec2;
use bevy_reflect::prelude::*;
use bevy_window::{CursorGrabMode, CursorOptions, PrimaryWindow};

use crate::controller::{Button, Gait, Status, Wish};
use crate::{Character, CharacterInput, CharacterSettings, CharacterState, Look, OctostepSystems};

/// Steers a [`Character`] by the keyboard and the mouse. A click in the window captures the cursor, and Escape frees it.
///
/// It sets the wish, the gait and the jump button, and leaves the rest of the input to the game. For a gamepad or an
/// input crate, leave it out, and write the [`CharacterInput`] and the [`Look`] yourself.
#[derive(Component, Clone, Copy, Debug, PartialEq, Reflect)]
#[reflect(Component, Default, Clone, PartialEq)]
#[require(Character)]
pub struct Player {
    /// What each key does.
    pub keys: Keys,
    /// Radians of turn for each pixel that the mouse moves; 0.002.
    pub sensitivity: f32,
}

/// A player's keys. They are places on the keyboard, so the defaults suit any layout.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Reflect)]
#[reflect(Default, Clone, PartialEq)]
pub struct Keys {
    /// W.
    pub forward: KeyCode,
    /// S.
    pub back: KeyCode,
    /// A.
    pub left: KeyCode,
    /// D.
    pub right: KeyCode,
    /// Space. It also swims and flies up.
    pub jump: KeyCode,
    /// The left Shift.
    pub sprint: KeyCode,
    /// C. It also swims and flies down.
    pub crouch: KeyCode,
}

impl Default for Player {
    fn default() -> Self {
        Self { keys: Keys::default(), sensitivity: 0.002 }
    }
}

impl Default for Keys {
    fn default() -> Self {
        use KeyCode::{KeyA, KeyC, KeyD, KeyS, KeyW, ShiftLeft, Space};
        Self {
            forward: KeyW,
            back: KeyS,
            left: KeyA,
            right: KeyD,
            jump: Space,
            sprint: ShiftLeft,
            crouch: KeyC,
        }
    }
}

pub fn plugin(app: &mut App) {
    // A server has no input, and may still spawn its players from the same code as its clients.
    let can_steer = any_with_component::<Player>.and_then(resource_exists::<ButtonInput<KeyCode>>);
    let systems = (capture_cursor, look, steer).chain().run_if(can_steer);
    app.register_type::<Player>()
        .add_systems(RunFixedMainLoop, systems.in_set(OctostepSystems::Controls));
}

fn capture_cursor(
    mut cursor: Single<&mut CursorOptions, With<PrimaryWindow>>,
    (keys, mouse): (Res<ButtonInput<KeyCode>>, If<Res<ButtonInput<MouseButton>>>),
) {
    if keys.just_pressed(KeyCode::Escape) {
        (cursor.grab_mode, cursor.visible) = (CursorGrabMode::None, true);
    } else if mouse.just_pressed(MouseButton::Left) {
        (cursor.grab_mode, cursor.visible) = (CursorGrabMode::Locked, false);
    }
}

fn look(
    mut players: Query<(&Player, &mut Look)>,
    cursor: Option<Single<&CursorOptions, With<PrimaryWindow>>>,
    motion: If<Res<AccumulatedMouseMotion>>,
) {
    if cursor.is_none_or(|cursor| cursor.grab_mode != CursorGrabMode::None) {
        for (player, mut look) in &mut players {
            look.turn(-motion.delta.x * player.sensitivity, -motion.delta.y * player.sensitivity);
        }
    }
}

fn steer(
    mut players: Query<(&Player, &Look, &CharacterSettings, &CharacterState, &mut CharacterInput)>,
    keyboard: Res<ButtonInput<KeyCode>>,
) {
    let axis = |more, less| f32::from(keyboard.pressed(more)) - f32::from(keyboard.pressed(less));
    for (Player { keys, .. }, look, settings, state, mut input) in &mut players {
        let (walk, up) =
            (vec2(axis(keys.right, keys.left), axis(keys.forward, keys.back)), settings.body.up);
        let is_afloat =
            state.motor.noclip || matches!(state.status(), Status::Swimming | Status::Flying);
        input.wish = Wish::Direction(match is_afloat {
            true => {
                look.flying_wish(walk, up) + up.normalize_or_zero() * axis(keys.jump, keys.crouch)
            }
            false => look.wish(walk, up),
        });
        input.gait =
            match (keyboard.pressed(keys.crouch) && !is_afloat, keyboard.pressed(keys.sprint)) {
                (true, _) => Gait::Crouch,
                (_, true) => Gait::Sprint,
                _ => Gait::Run,
            };
        // A press waits for a tick, or a tap in a frame that has none would be lost.
        input.jump = match keyboard.pressed(keys.jump) {
            _ if keyboard.just_pressed(keys.jump) || input.jump == Button::Pressed => {
                Button::Pressed
            }
            true => Button::Held,
            false => Button::Released,
        };
    }
}
