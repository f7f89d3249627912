//! The crosshair, the read-out and the help.

use macroquad::prelude::*;

use super::controls::{Controls, Pace};
use super::notice::Notice;
use super::overlays::Overlay;
use super::playthrough::Playthrough;

const LINE: f32 = 17.0;
const MARGIN: f32 = 10.0;
/// Letters.
const NOTICE_WIDTH: usize = 90;
const ERROR: Color = Color::new(1.0, 0.5, 0.45, 1.0);
const HELP: &str = "\
WASD move   Space jump   Shift sprint   C crouch   X drop   E use   F fly   N noclip
Left click shoot   Right click throw   + - crowd   V third person   Tab settings
1 octree ([ ] depth)  2 near  3 dynamic  4 tested  5 contacts  6 volumes  7 walkable
R respawn   P pause   . one tick   M slow motion   H help   Esc free the mouse   F10 quit";

pub fn draw(play: &Playthrough, controls: &Controls) {
    set_default_camera();
    let x = screen_width() / 2.0;
    let y = screen_height() / 2.0;
    if !controls.overlays.contains(&Overlay::Capsule) {
        draw_circle(x, y, 3.0, Color::new(0.0, 0.0, 0.0, 0.6));
        draw_circle(x, y, 1.8, WHITE);
    }
    card(&read_out(play, controls), 0.0, 0.0, WHITE);
    if controls.shows_help {
        let first = if controls.is_captured { "" } else { "Click to capture the mouse\n" };
        card(&format!("{first}{HELP}"), 0.0, 1.0, WHITE);
    }
    if !play.advice.is_empty() {
        card(&play.advice.join("\n"), 0.5, 0.3, GOLD);
    }
    if let Some(text) = play.notice.text() {
        let letters: Vec<_> = text.chars().collect();
        let lines: Vec<String> =
            letters.chunks(NOTICE_WIDTH).map(|line| line.iter().collect()).collect();
        let color = if matches!(play.notice, Notice::Error(_)) { ERROR } else { WHITE };
        card(&lines.join("\n"), 0.5, 0.2, color);
    }
}

fn read_out(play: &Playthrough, controls: &Controls) -> String {
    let player = play.game.player();
    let state = &player.state;
    let feet = player.state.position();
    let status = if state.motor.noclip { "noclip" } else { state.status().name() };
    let mut text = format!(
        "{status}, {:.1} m/s\nat {:.2},{:.2},{:.2}\n",
        state.body.relative_velocity().length(),
        feet.x,
        feet.y,
        feet.z
    );
    text += &format!("surfaces tested: {}\n", player.mover.surfaces_tested());
    text += &format!("{:.0} us a tick, with {} NPCs", play.tick_time * 1e6, play.game.crowd_size());
    if controls.overlays.contains(&Overlay::Octree) {
        text += &format!("\ncells at depth {}", controls.shown_depth);
    }
    text + match controls.pace {
        Pace::Real => "",
        Pace::Slow => "\nslow motion",
        Pace::Paused | Pace::OneTick => "\npaused",
    }
}

/// Text on a dark card, `across` and `down` the window as shares.
fn card(text: &str, across: f32, down: f32, color: Color) {
    let widest =
        text.lines().map(|line| measure_text(line, None, 16, 1.0).width).fold(0.0, f32::max);
    let size = vec2(widest, text.lines().count() as f32 * LINE) + 2.0 * MARGIN;
    let corner = (MARGIN
        + (vec2(screen_width(), screen_height()) - size - 2.0 * MARGIN) * vec2(across, down))
    .round();
    draw_rectangle(corner.x, corner.y, size.x, size.y, Color::new(0.03, 0.05, 0.08, 0.62));
    for (index, line) in text.lines().enumerate() {
        draw_text(
            line,
            corner.x + MARGIN,
            corner.y + MARGIN + 12.0 + index as f32 * LINE,
            16.0,
            color,
        );
    }
}
