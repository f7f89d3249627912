//! A column of sliders down the right of the window. macroquad's own have no room for their names.

use std::ops::Range;

use macroquad::prelude::*;

const WIDTH: f32 = 370.0;
/// Where the track starts and ends, from the column's left.
const TRACK: Range<f32> = 140.0..300.0;

pub struct Sliders<'a> {
    row: u8,
    row_height: f32,
    dragged: &'a mut Option<u8>,
}

impl<'a> Sliders<'a> {
    pub fn is_under_the_mouse() -> bool {
        mouse_position().0 > screen_width() - WIDTH
    }

    /// `dragged` remembers the row being dragged from one frame to the next.
    pub fn begin(rows: usize, dragged: &'a mut Option<u8>) -> Self {
        draw_rectangle(
            screen_width() - WIDTH,
            0.0,
            WIDTH,
            screen_height(),
            Color::new(0.03, 0.05, 0.08, 0.82),
        );
        dragged.take_if(|_| !is_mouse_button_down(MouseButton::Left));
        Self { row: 0, row_height: (screen_height() / (rows + 1) as f32).min(26.0), dragged }
    }

    pub fn heading(&mut self, text: &str) {
        self.next_row(text, GOLD);
    }

    pub fn switch(&mut self, name: &str, is_on: &mut bool) {
        let mut value = f32::from(*is_on);
        self.slider(name, 0.0..1.0, &mut value);
        *is_on = value >= 0.5;
    }

    pub fn slider(&mut self, name: &str, range: Range<f32>, value: &mut f32) {
        let row = self.next_row(name, WHITE);
        let mouse = Vec2::from(mouse_position());
        let left = row.x + TRACK.start;
        let length = TRACK.end - TRACK.start;
        let y = row.center().y;
        if is_mouse_button_pressed(MouseButton::Left)
            && row.contains(mouse)
            && mouse.x > left - row.h
        {
            *self.dragged = Some(self.row);
        }
        if *self.dragged == Some(self.row) {
            *value = range.start.lerp(range.end, ((mouse.x - left) / length).clamp(0.0, 1.0));
        }
        // `--set` can give a value beyond the track.
        let share = f32::inverse_lerp(range.start, range.end, *value).clamp(0.0, 1.0);
        let knob = left + length * share;
        draw_line(left, y, left + length, y, 3.0, DARKGRAY);
        draw_line(left, y, knob, y, 3.0, SKYBLUE);
        draw_circle(knob, y, 5.0, WHITE);
        draw_text(format!("{value:.2}"), left + length + 14.0, y.round() + 4.0, 16.0, LIGHTGRAY);
    }

    fn next_row(&mut self, name: &str, color: Color) -> Rect {
        let height = self.row_height;
        let row =
            Rect::new(screen_width() - WIDTH, height * (f32::from(self.row) + 0.5), WIDTH, height);
        draw_text(name, row.x + 10.0, row.center().y.round() + 4.0, 16.0, color);
        self.row += 1;
        row
    }
}
