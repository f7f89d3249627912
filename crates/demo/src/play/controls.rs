//! Keys and mouse.

use std::collections::BTreeSet;

use glam::{Vec2, Vec3, vec2};
use macroquad::input::{self, KeyCode, MouseButton, is_key_down, is_key_pressed};
use octostep_controller::{Button, Gait, Input, OneWay, Status, View};
use octostep_spatial::OctreeOptions;

use super::overlays::Overlay;
use super::sliders::Sliders;
use crate::game::{Action, Command, Game, MOST_NPCS};

/// Radians a pixel, at a sensitivity of 1.
const TURN_RATE: f32 = 0.002;
const NOCLIP_SPEED: f32 = 12.0;

#[derive(Clone, Copy, PartialEq)]
pub enum Pace {
    Real,
    Slow,
    Paused,
    /// Paused, but for this frame.
    OneTick,
}

pub struct Controls {
    pub view: View,
    pub sensitivity: f32,
    pub inverts_y: bool,
    /// Degrees, from the bottom of the window to the top.
    pub field_of_view: f32,
    pub overlays: BTreeSet<Overlay>,
    /// The level of cells that the octree overlay shows.
    pub shown_depth: u8,
    pub octree: OctreeOptions,
    pub pace: Pace,
    pub shows_help: bool,
    pub shows_panel: bool,
    pub dragged_slider: Option<u8>,
    pub wants_to_quit: bool,
    /// Waiting for the next tick.
    pub actions: Vec<Action>,
    has_pressed_jump: bool,
    has_pressed_drop: bool,
    pub is_captured: bool,
    /// Where the captured mouse was a frame ago.
    mouse: Option<Vec2>,
}

impl Controls {
    pub fn new(view: View, overlays: &[Overlay]) -> Self {
        Self {
            view,
            sensitivity: 1.0,
            inverts_y: false,
            field_of_view: 70.0,
            overlays: overlays.iter().copied().collect(),
            shown_depth: 2,
            octree: OctreeOptions::default(),
            pace: Pace::Real,
            shows_help: true,
            shows_panel: false,
            dragged_slider: None,
            wants_to_quit: false,
            actions: Vec::new(),
            has_pressed_jump: false,
            has_pressed_drop: false,
            is_captured: false,
            mouse: None,
        }
    }

    /// Once a frame. Looking doesn't wait for a tick.
    pub fn read(&mut self, game: &Game) {
        self.read_mouse();
        self.has_pressed_jump |= is_key_pressed(KeyCode::Space);
        self.has_pressed_drop |= is_key_pressed(KeyCode::X);
        if self.pace == Pace::OneTick {
            self.pace = Pace::Paused;
        }
        let crowd = game.crowd_size();
        for key in input::get_keys_pressed() {
            match key {
                KeyCode::E => self.actions.push(Action::Use),
                KeyCode::N => self.actions.push(Action::ToggleNoclip),
                KeyCode::F => self.actions.push(Action::ToggleFlying),
                KeyCode::R => self.actions.push(Action::Respawn),
                KeyCode::Equal | KeyCode::KpAdd => {
                    self.actions.push(Action::SetCrowd((crowd * 2).clamp(16, MOST_NPCS)));
                }
                KeyCode::Minus | KeyCode::KpSubtract => {
                    self.actions.push(Action::SetCrowd(crowd / 2));
                }
                KeyCode::H => self.shows_help ^= true,
                KeyCode::P => {
                    self.pace = if self.pace == Pace::Paused { Pace::Real } else { Pace::Paused }
                }
                KeyCode::M => {
                    self.pace = if self.pace == Pace::Slow { Pace::Real } else { Pace::Slow }
                }
                KeyCode::Period => self.pace = Pace::OneTick,
                KeyCode::LeftBracket => self.shown_depth = self.shown_depth.saturating_sub(1),
                KeyCode::RightBracket => {
                    self.shown_depth = (self.shown_depth + 1).min(OctreeOptions::DEPTH_LIMIT);
                }
                KeyCode::Escape => self.capture(false),
                KeyCode::Tab => {
                    self.shows_panel ^= true;
                    self.capture(!self.shows_panel);
                }
                KeyCode::F10 => self.wants_to_quit = cfg!(not(target_arch = "wasm32")),
                _ => {
                    if let Some(overlay) = Overlay::of_key(key)
                        && !self.overlays.remove(&overlay)
                    {
                        self.overlays.insert(overlay);
                    }
                }
            }
        }
    }

    fn read_mouse(&mut self) {
        let is_clicked = input::is_mouse_button_pressed(MouseButton::Left);
        if !self.is_captured {
            let is_on_panel = self.shows_panel && Sliders::is_under_the_mouse();
            return self.capture(is_clicked && !is_on_panel);
        }
        let position = Vec2::from(input::mouse_position());
        if let Some(last) = self.mouse.replace(position) {
            let turn = (last - position) * self.sensitivity * TURN_RATE;
            self.view.turn(turn.x, if self.inverts_y { -turn.y } else { turn.y });
        }
        if is_clicked {
            // A browser lets the mouse go on Esc without passing the key on.
            input::set_cursor_grab(true);
            self.actions.push(Action::Shoot);
        }
        self.actions
            .extend(input::is_mouse_button_pressed(MouseButton::Right).then_some(Action::Throw));
    }

    fn capture(&mut self, is_captured: bool) {
        if self.is_captured != is_captured {
            // The position jumps when the grab changes.
            (self.is_captured, self.mouse) = (is_captured, None);
            self.shows_panel &= !is_captured;
            input::set_cursor_grab(is_captured);
            input::show_mouse(!is_captured);
        }
    }

    /// Once a tick.
    pub fn take_command(&mut self, game: &Game) -> Command {
        let axis = |more, less| f32::from(is_key_down(more)) - f32::from(is_key_down(less));
        let keys = vec2(axis(KeyCode::D, KeyCode::A), axis(KeyCode::W, KeyCode::S));
        let flying =
            self.view.flying_wish(keys, Vec3::Y) + Vec3::Y * axis(KeyCode::Space, KeyCode::C);
        let state = game.player().state;
        let is_sprinting = is_key_down(KeyCode::LeftShift);
        let input = match state.status() {
            _ if state.motor.noclip => {
                Input::at_velocity(flying * NOCLIP_SPEED * if is_sprinting { 4.0 } else { 1.0 })
            }
            Status::Flying if is_sprinting => Input::toward(flying).with_gait(Gait::Sprint),
            Status::Swimming | Status::Flying => Input::toward(flying),
            _ if is_key_down(KeyCode::C) => {
                Input::toward(self.view.wish(keys, Vec3::Y)).with_gait(Gait::Crouch)
            }
            _ => Input::toward(self.view.wish(keys, Vec3::Y)).with_gait(if is_sprinting {
                Gait::Sprint
            } else {
                Gait::Run
            }),
        };
        let jump = match (std::mem::take(&mut self.has_pressed_jump), is_key_down(KeyCode::Space)) {
            (true, _) => Button::Pressed,
            (false, true) => Button::Held,
            (false, false) => Button::Released,
        };
        let one_way = if std::mem::take(&mut self.has_pressed_drop) {
            OneWay::DropThrough
        } else {
            OneWay::Land
        };
        Command {
            input: input.with_jump(jump).with_one_way(one_way),
            view: self.view,
            actions: std::mem::take(&mut self.actions),
        }
    }
}
