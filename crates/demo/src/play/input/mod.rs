//! Keys, mouse and fingers, shared out between the game and the panels.

mod events;
mod keys;
mod mouse;
pub mod touch;
#[cfg(target_os = "linux")]
mod x11;

use std::collections::HashSet;

use egui::{Modifiers, MouseWheelUnit, PointerButton, Pos2};
use glam::vec2;
use macroquad::miniquad::{KeyCode, MouseButton, TouchPhase};

use super::app::App;
use super::page;
use super::window;
use crate::game::Action;
use events::{Edge, Event, Events};
use mouse::Mouse;
use touch::Touch;

/// Radians for each count of the mouse, and for each point that a finger drags, at a sensitivity of 1.
const MOUSE_TURN: f32 = 0.002;
const FINGER_TURN: f32 = 0.006;

/// How the player is steering, which decides the hints on screen.
#[derive(Clone, Copy)]
pub enum Scheme<'a> {
    FreeMouse,
    CapturedMouse,
    Touch(&'a Touch),
}

pub struct Devices {
    pub wants_to_quit: bool,
    events: Events,
    #[cfg(target_os = "linux")]
    positions: Option<x11::Positions>,
    held: HashSet<KeyCode>,
    mouse: Mouse,
    /// `None` until a finger is used, and again once the mouse is.
    touch: Option<Touch>,
    /// The finger that came down on a panel.
    pointing_finger: Option<u64>,
    for_panels: Vec<egui::Event>,
}

impl Devices {
    pub fn new() -> Self {
        Self {
            wants_to_quit: false,
            events: Events::subscribe(),
            #[cfg(target_os = "linux")]
            positions: x11::Positions::of_window(&window::class()),
            held: HashSet::new(),
            mouse: Mouse::default(),
            touch: page::has_touch_screen().then(Touch::default),
            pointing_finger: None,
            for_panels: Vec::new(),
        }
    }

    pub fn scheme(&self) -> Scheme<'_> {
        match &self.touch {
            Some(touch) => Scheme::Touch(touch),
            None if self.mouse.is_captured() => Scheme::CapturedMouse,
            None => Scheme::FreeMouse,
        }
    }

    /// Once a frame, so that looking doesn't wait for a tick. Returns what is meant for the panels.
    pub fn read(
        &mut self,
        app: &mut App,
        is_on_a_panel: impl Fn(Pos2) -> bool,
    ) -> Vec<egui::Event> {
        let mut turn = self.mouse.take_motion() * MOUSE_TURN;
        for event in self.take_events() {
            self.handle(event, app, &is_on_a_panel);
        }
        keys::hold(&self.held, &mut app.controls);
        if let Some(touch) = &mut self.touch {
            let drag = touch.take_drag();
            turn += vec2(drag.x, drag.y) * FINGER_TURN;
            if let Some((_, push)) = touch.stick() {
                app.controls.walk = vec2(push.x, -push.y);
                app.controls.holds_sprint = push.length() > 2.0;
                // The hint has done its job, and a phone has little room.
                app.preferences.shows_help = false;
            }
        }
        let looking = app.preferences.looking;
        let turn = -turn * looking.sensitivity;
        app.controls.view.turn(turn.x, if looking.inverts_y { -turn.y } else { turn.y });
        std::mem::take(&mut self.for_panels)
    }

    fn take_events(&mut self) -> Vec<Event> {
        let events = self.events.take();
        #[cfg(target_os = "linux")]
        if let Some(positions) = &self.positions {
            return positions.corrected(events);
        }
        events
    }

    fn handle(&mut self, event: Event, app: &mut App, is_on_a_panel: impl Fn(Pos2) -> bool) {
        match event {
            Event::Key(key, edge) => self.key(key, edge, app),
            Event::FocusLost => {
                self.held.clear();
                self.touch.iter_mut().for_each(|touch| *touch = Touch::default());
                self.mouse.ask_for_capture(false);
            }
            Event::Touch(finger, phase, at) => {
                if phase == TouchPhase::Started && is_on_a_panel(at) {
                    self.pointing_finger = Some(finger);
                }
                self.finger(finger, phase, at, app);
            }
            Event::Click(button, Edge::Down, _) if self.mouse.is_captured() => match button {
                MouseButton::Left => app.controls.actions.push(Action::Shoot),
                MouseButton::Right => app.controls.actions.push(Action::Throw),
                _ => {}
            },
            _ if self.mouse.is_captured() => {}
            Event::Click(MouseButton::Left, Edge::Down, at) if !is_on_a_panel(at) => {
                self.capture(app)
            }
            Event::Click(MouseButton::Left, edge, at) => self.for_panels.push(click(edge, at)),
            Event::Click(..) => {}
            Event::Motion(at) => self.for_panels.push(egui::Event::PointerMoved(at)),
            Event::Wheel(delta) => {
                let (unit, modifiers) = (MouseWheelUnit::Point, Modifiers::NONE);
                self.for_panels.push(egui::Event::MouseWheel { unit, delta, modifiers });
            }
        }
    }

    fn key(&mut self, key: KeyCode, edge: Edge, app: &mut App) {
        let is_fresh_press = match edge {
            Edge::Down => self.held.insert(key),
            Edge::Up => {
                self.held.remove(&key);
                false
            }
        };
        match key {
            _ if !is_fresh_press => {}
            KeyCode::Escape => self.mouse.ask_for_capture(false),
            KeyCode::Tab if app.preferences.shows_settings => self.capture(app),
            KeyCode::Tab => {
                app.preferences.shows_settings = true;
                self.mouse.ask_for_capture(false);
            }
            KeyCode::F10 => self.wants_to_quit = !page::IS_IN_A_PAGE,
            _ => keys::press(key, app),
        }
    }

    fn finger(&mut self, finger: u64, phase: TouchPhase, at: Pos2, app: &mut App) {
        let touch = self.touch.get_or_insert_default();
        if self.pointing_finger != Some(finger) {
            if let Some((key, edge)) = touch.feel(finger, phase, at, window::screen()) {
                self.key(key, edge, app);
            }
            return;
        }
        self.for_panels.push(egui::Event::PointerMoved(at));
        match phase {
            TouchPhase::Started => self.for_panels.push(click(Edge::Down, at)),
            TouchPhase::Moved => {}
            TouchPhase::Ended | TouchPhase::Cancelled => {
                self.pointing_finger = None;
                self.for_panels.extend([click(Edge::Up, at), egui::Event::PointerGone]);
            }
        }
    }

    fn capture(&mut self, app: &mut App) {
        app.preferences.shows_settings = false;
        self.touch = None;
        self.for_panels.push(egui::Event::PointerGone);
        self.mouse.ask_for_capture(true);
    }
}

fn click(edge: Edge, pos: Pos2) -> egui::Event {
    let (button, modifiers) = (PointerButton::Primary, Modifiers::NONE);
    egui::Event::PointerButton { pos, button, pressed: edge == Edge::Down, modifiers }
}
