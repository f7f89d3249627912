//! The window.

mod controls;
mod draw;
mod hud;
mod overlays;
mod panel;
mod session;
mod sliders;
mod window;

use macroquad::prelude::{get_frame_time, is_quit_requested, next_frame, prevent_quit};
use octostep_controller::{Settings, View};

pub use overlays::Overlay;

use crate::cli::Play;
use crate::files::warn;
use crate::spawn;
use crate::stage::Stage;
use controls::Controls;
use draw::{Camera, Painter};
use session::Session;

pub fn run(options: &Play) -> anyhow::Result<()> {
    // All that can fail is done before there is a window.
    let settings = options.stepping.settings(Settings::default())?;
    let stage = Stage::load(options.level.as_deref(), &options.loading)?;
    stage.warnings().for_each(warn);
    let mut start = spawn::choose(&stage, &settings.body, options.spawn)?;
    if let Some(look) = options.look {
        start.view = View::default();
        start.view.turn(look.x, look.y);
    }
    let session =
        Session::new(stage, settings, start, options.stepping.hz(), options.record.clone())?;
    let controls = Controls::new(start.view, &options.overlay);
    window::open(play(session, controls, options.screenshot.clone()))
}

async fn play(
    mut session: Session,
    mut controls: Controls,
    screenshot: Option<std::path::PathBuf>,
) -> anyhow::Result<()> {
    let mut painter = Painter::new(&session.stage)?;
    prevent_quit();
    while !is_quit_requested() && !controls.wants_to_quit {
        if session.take_new_level(&mut controls.view) {
            painter.load(&session.stage);
        }
        controls.read(&session.game);
        if screenshot.is_none() {
            session.advance(get_frame_time(), &mut controls);
        } else {
            session.settle_for_a_picture(&mut controls);
        }
        let camera = Camera::new(&session, &controls);
        painter.draw(&session, &camera, &controls);
        overlays::draw(&session, &camera, &controls);
        hud::draw(&session, &controls);
        if let Some(path) = &screenshot {
            return window::save_screenshot(path);
        }
        panel::show(&mut session, &mut controls);
        next_frame().await;
    }
    session.save_recording()
}
