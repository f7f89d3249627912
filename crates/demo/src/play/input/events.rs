//! The window's input, in the order that it came, with places in points.

use egui::{Pos2, Vec2, pos2, vec2};
use macroquad::input::utils::{register_input_subscriber, repeat_all_miniquad_input};
use macroquad::miniquad::{EventHandler, KeyCode, KeyMods, MouseButton, TouchPhase};
use macroquad::window::screen_dpi_scale;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Edge {
    Down,
    Up,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Event {
    Key(KeyCode, Edge),
    Motion(Pos2),
    Click(MouseButton, Edge, Pos2),
    Wheel(Vec2),
    Touch(u64, TouchPhase, Pos2),
    FocusLost,
}

pub struct Events {
    subscriber: usize,
    waiting: Vec<Event>,
}

impl Events {
    pub fn subscribe() -> Self {
        // A finger that looks around must not shoot as well.
        macroquad::input::simulate_mouse_with_touch(false);
        Self { subscriber: register_input_subscriber(), waiting: Vec::new() }
    }

    pub fn take(&mut self) -> Vec<Event> {
        repeat_all_miniquad_input(self, self.subscriber);
        std::mem::take(&mut self.waiting)
    }
}

fn point(x: f32, y: f32) -> Pos2 {
    pos2(x, y) / screen_dpi_scale()
}

impl EventHandler for Events {
    fn update(&mut self) {}

    fn draw(&mut self) {}

    fn key_down_event(&mut self, key: KeyCode, _: KeyMods, _: bool) {
        self.waiting.push(Event::Key(key, Edge::Down));
    }

    fn key_up_event(&mut self, key: KeyCode, _: KeyMods) {
        self.waiting.push(Event::Key(key, Edge::Up));
    }

    fn mouse_motion_event(&mut self, x: f32, y: f32) {
        self.waiting.push(Event::Motion(point(x, y)));
    }

    fn mouse_button_down_event(&mut self, button: MouseButton, x: f32, y: f32) {
        self.waiting.push(Event::Click(button, Edge::Down, point(x, y)));
    }

    fn mouse_button_up_event(&mut self, button: MouseButton, x: f32, y: f32) {
        self.waiting.push(Event::Click(button, Edge::Up, point(x, y)));
    }

    fn mouse_wheel_event(&mut self, x: f32, y: f32) {
        // X11 counts notches, and the others count pixels.
        let step = if cfg!(target_os = "linux") { 50.0 } else { 1.0 };
        self.waiting.push(Event::Wheel(vec2(x, y) * step));
    }

    fn touch_event(&mut self, phase: TouchPhase, finger: u64, x: f32, y: f32) {
        self.waiting.push(Event::Touch(finger, phase, point(x, y)));
    }

    fn window_minimized_event(&mut self) {
        self.waiting.push(Event::FocusLost);
    }
}
