//! What each key does. Keys are named by their place on a US keyboard.

use std::collections::HashSet;

use glam::vec2;
use macroquad::miniquad::KeyCode;
use octostep_spatial::OctreeOptions;

use crate::game::{Action, MOST_NPCS};
use crate::overlay::Overlay;
use crate::play::app::App;
use crate::play::controls::Controls;
use crate::play::preferences::Pace;

pub fn hold(held: &HashSet<KeyCode>, controls: &mut Controls) {
    use KeyCode::*;
    let any = |keys: [KeyCode; 2]| keys.iter().any(|key| held.contains(key));
    let axis = |more, less| f32::from(any(more)) - f32::from(any(less));
    controls.walk = vec2(axis([D, Right], [A, Left]), axis([W, Up], [S, Down]));
    controls.holds_sprint = any([LeftShift, RightShift]);
    controls.holds_jump = held.contains(&Space);
    controls.holds_crouch = held.contains(&C);
}

pub fn press(key: KeyCode, app: &mut App) {
    use KeyCode::*;
    let App { controls, preferences, .. } = app;
    let crowd = app.play.game.crowd_size();
    match key {
        Space => controls.has_pressed_jump = true,
        X => controls.has_pressed_drop = true,
        E => controls.actions.push(Action::Use),
        B => controls.actions.push(Action::Throw),
        N => controls.actions.push(Action::ToggleNoclip),
        F => controls.actions.push(Action::ToggleFlying),
        R => controls.actions.push(Action::Respawn),
        Equal | KpAdd => controls.actions.push(Action::SetCrowd((crowd * 2).clamp(16, MOST_NPCS))),
        Minus | KpSubtract => controls.actions.push(Action::SetCrowd(crowd / 2)),
        H => preferences.shows_help ^= true,
        P => preferences.toggle_pace(Pace::Paused),
        M => preferences.toggle_pace(Pace::Slow),
        Period => preferences.pace = Pace::OneTick,
        LeftBracket => preferences.shown_depth = preferences.shown_depth.saturating_sub(1),
        RightBracket => {
            preferences.shown_depth = (preferences.shown_depth + 1).min(OctreeOptions::DEPTH_LIMIT);
        }
        Key1 => preferences.toggle_overlay(Overlay::Octree),
        Key2 => preferences.toggle_overlay(Overlay::Near),
        Key3 => preferences.toggle_overlay(Overlay::Dynamic),
        Key4 => preferences.toggle_overlay(Overlay::Tested),
        Key5 => preferences.toggle_overlay(Overlay::Contacts),
        Key6 => preferences.toggle_overlay(Overlay::Volumes),
        Key7 => preferences.toggle_overlay(Overlay::Walkable),
        V => preferences.toggle_overlay(Overlay::Capsule),
        Enter | KpEnter => app.accept_remarks(),
        _ => {}
    }
}
