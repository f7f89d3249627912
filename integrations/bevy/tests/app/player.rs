//! The keyboard and the mouse.

use bevy_input::ButtonInput;
use bevy_input::keyboard::KeyCode;
use bevy_input::mouse::{AccumulatedMouseMotion, MouseButton};
use bevy_window::{CursorGrabMode, CursorOptions, PrimaryWindow};

use crate::game::*;

fn play() -> (Game, Entity) {
    let mut game = Game::on_a_floor();
    game.0.init_resource::<ButtonInput<KeyCode>>().init_resource::<ButtonInput<MouseButton>>();
    game.0
        .init_resource::<AccumulatedMouseMotion>()
        .add_systems(Last, |mut keys: ResMut<ButtonInput<KeyCode>>| keys.clear());
    let player = game.add((Player::default(), Transform::from_rotation(turn(Vec3::Y, -90.0))));
    game.run(2);
    (game, player)
}

#[test]
fn keys_walk_sprint_and_crouch_the_way_that_the_player_looks() {
    use KeyCode::{KeyC, KeyD, KeyW, ShiftLeft};
    for (keys, velocity) in [
        (&[KeyW][..], Vec3::X * 5.0),
        (&[KeyD, ShiftLeft], Vec3::Z * 8.0),
        (&[KeyW, KeyC], Vec3::X * 2.5),
    ] {
        let (mut game, player) = play();
        keys.iter().for_each(|&key| game.resource_mut::<ButtonInput<KeyCode>>().press(key));
        game.run(64);
        assert_near(game.read::<CharacterState>(player).body.velocity, velocity, 0.01);
    }
}

#[test]
fn a_tap_between_two_ticks_still_jumps() {
    let (mut game, player) = play();
    game.resource_mut::<ButtonInput<KeyCode>>().press(KeyCode::Space);
    game.frame(TICK / 4);
    game.resource_mut::<ButtonInput<KeyCode>>().release(KeyCode::Space);
    game.frame(TICK / 4);
    game.run(10);
    assert!(game.feet(player).y > 0.5);
}

#[test]
fn the_mouse_looks_only_while_the_cursor_is_captured() {
    let (mut game, player) = play();
    let window = game.add((PrimaryWindow, CursorOptions::default()));
    game.resource_mut::<AccumulatedMouseMotion>().delta.y = -100.0;
    let pitch_after_a_frame = |game: &mut Game| {
        game.run(1);
        game.resource_mut::<ButtonInput<MouseButton>>().clear();
        (
            game.read::<CursorOptions>(window).grab_mode,
            (game.read::<Look>(player).pitch * 10.0).round(),
        )
    };
    assert_eq!(pitch_after_a_frame(&mut game), (CursorGrabMode::None, 0.0));
    game.resource_mut::<ButtonInput<MouseButton>>().press(MouseButton::Left);
    assert_eq!(pitch_after_a_frame(&mut game), (CursorGrabMode::Locked, 2.0));
    game.resource_mut::<ButtonInput<KeyCode>>().press(KeyCode::Escape);
    assert_eq!(pitch_after_a_frame(&mut game), (CursorGrabMode::None, 2.0));
}
