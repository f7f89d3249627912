//! Capturing the mouse, and how far it moves while it is captured.

use glam::Vec2;
use macroquad::input::{mouse_position, set_cursor_grab, show_mouse};
use macroquad::window::screen_dpi_scale;

use crate::play::page;

#[derive(Default)]
pub struct Mouse {
    is_captured: bool,
    /// Where the captured mouse was a frame ago.
    last: Option<Vec2>,
}

impl Mouse {
    pub fn is_captured(&self) -> bool {
        self.is_captured
    }

    /// A page answers later, or not at all.
    pub fn ask_for_capture(&mut self, is_wanted: bool) {
        page::lock_pointer(is_wanted);
        self.follow(page::has_pointer_lock().unwrap_or(is_wanted));
    }

    /// Once a frame: the mouse's own counts, right and down.
    pub fn take_motion(&mut self) -> Vec2 {
        // A browser lets the mouse go on Esc without passing the key on.
        self.follow(page::has_pointer_lock().unwrap_or(self.is_captured));
        if !self.is_captured {
            return Vec2::ZERO;
        }
        let position = Vec2::from(mouse_position()) * screen_dpi_scale();
        self.last.replace(position).map_or(Vec2::ZERO, |last| position - last)
    }

    fn follow(&mut self, is_captured: bool) {
        if self.is_captured != is_captured {
            // The position jumps when the grab changes.
            *self = Self { is_captured, last: None };
            set_cursor_grab(is_captured);
            show_mouse(!is_captured);
        }
    }
}
