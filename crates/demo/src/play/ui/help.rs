//! The keys, or the touch controls.

use egui::text::LayoutJob;
use egui::{Align2, Color32, Painter, Rect, Stroke, TextFormat, Ui, vec2};

use super::style::{BODY, FAINT, GOLD, TEXT};
use crate::play::input::Scheme;
use crate::play::input::touch::{BUTTONS, STICK_RADIUS, Touch};
use crate::play::page::IS_IN_A_PAGE;

type Row<'a> = &'a [(&'a str, &'a str)];

const MOVES: Row = &[
    ("WASD or arrows", "move"),
    ("Space", "jump"),
    ("Shift", "sprint"),
    ("C", "crouch"),
    ("E", "use"),
    ("X", "drop"),
    ("Click", "shoot"),
    ("B or right click", "throw a ball"),
    ("F", "fly"),
    ("N", "noclip"),
    ("R", "respawn"),
];
const TOOLS: Row = &[
    ("Tab", "settings"),
    ("1–7", "overlays"),
    ("V", "third person"),
    ("+ –", "crowd"),
    ("P", "pause"),
    (".", "one tick"),
    ("M", "slow motion"),
    ("H", "help"),
];

pub fn show(ui: &mut Ui, scheme: Scheme) {
    let mouse = match scheme {
        Scheme::Touch(_) => {
            ui.label("Drag on the left to walk, and on the right to look.");
            return;
        }
        Scheme::FreeMouse => ("Click the view", "to look around."),
        Scheme::CapturedMouse => ("Esc", "frees the mouse."),
    };
    let quit: Row = if IS_IN_A_PAGE { &[] } else { &[("F10", "quit")] };
    let mut job = LayoutJob::default();
    let mut write = |text: &str, color| job.append(text, 0.0, TextFormat::simple(BODY, color));
    write(mouse.0, GOLD);
    write(&format!(" {} ", mouse.1), TEXT);
    write("Keys go by their place on a US keyboard.", FAINT);
    for row in [MOVES, &[TOOLS, quit].concat()] {
        for (index, (keys, effect)) in row.iter().enumerate() {
            write(if index == 0 { "\n" } else { "    " }, TEXT);
            // No-break spaces, so that a line never ends between a key and what it does.
            write(&keys.replace(' ', "\u{a0}"), GOLD);
            write(&format!(" {effect}").replace(' ', "\u{a0}"), TEXT);
        }
    }
    ui.label(job);
}

pub fn paint_touch_controls(painter: &Painter, touch: &Touch, screen: Rect) {
    let rim = Stroke::new(1.5, Color32::from_white_alpha(170));
    let shade = Color32::from_black_alpha(110);
    let at_rest = (screen.left_bottom() + vec2(1.6, -1.6) * STICK_RADIUS, vec2(0.0, 0.0));
    let (middle, push) = touch.stick().unwrap_or(at_rest);
    painter.circle(middle, STICK_RADIUS, shade, rim);
    let knob = middle + push / push.length().max(1.0) * STICK_RADIUS;
    painter.circle_filled(knob, STICK_RADIUS * 0.45, Color32::from_white_alpha(150));
    for button in &BUTTONS {
        let fill = if touch.is_held(button) { Color32::from_white_alpha(90) } else { shade };
        painter.circle(button.center(screen), button.radius, fill, rim);
        painter.text(button.center(screen), Align2::CENTER_CENTER, button.name, BODY, TEXT);
    }
}
