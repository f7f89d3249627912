//! The window.

mod app;
mod controls;
mod draw;
mod dropped;
mod input;
mod notice;
mod overlays;
mod page;
mod playthrough;
mod preferences;
mod remarks;
#[cfg(test)]
mod tests;
mod ui;
mod watch;
mod window;

use std::path::PathBuf;

use macroquad::prelude::{
    get_dropped_files, get_frame_time, is_quit_requested, next_frame, prevent_quit,
};
use octostep_controller::{Mantle, Settings, View};

use crate::cli::Play;
use crate::spawn;
use crate::stage::Stage;
use app::App;
use draw::Painter;
use input::Devices;
use playthrough::Playthrough;
use preferences::{Pace, Preferences};
use remarks::Remarks;
use ui::{Backend, Hud};

pub fn run(options: &Play) -> anyhow::Result<()> {
    // All that can fail is done before there is a window.
    window::open(show_frames(start(options)?, options.screenshot.clone()))
}

fn start(options: &Play) -> anyhow::Result<App> {
    let mut settings = Settings::default();
    // The course has a station for it.
    settings.motor.mantle = options.level.is_none().then(Mantle::default);
    let stage = Stage::load(options.level.as_deref(), &options.loading)?;
    let settings = options.stepping.settings(stage.suited(settings))?;
    let remarks = Remarks::on(&stage);
    let mut start = spawn::choose(&stage, &settings.body, options.start.spawn)?;
    if let Some(look) = options.look {
        start.view = View::default();
        start.view.turn(look.x, look.y);
    }
    let play =
        Playthrough::new(stage, settings, start, options.stepping.hz(), options.record.clone())?;
    Ok(App::new(play, remarks, Preferences::new(&options.overlay)))
}

async fn show_frames(mut app: App, screenshot: Option<PathBuf>) -> anyhow::Result<()> {
    let mut painter = Painter::new()?;
    let mut backend = Backend::new()?;
    let mut hud = Hud::new();
    let mut devices = Devices::new();
    prevent_quit();
    while !is_quit_requested() && !devices.wants_to_quit {
        let pointer_events = devices.read(&mut app, |point| hud.takes_clicks_at(point));
        let dropped = get_dropped_files();
        if !dropped.is_empty() {
            app.take_drop(dropped);
        }
        if screenshot.is_some() {
            // One tick, so that the read-out and the overlays have something to show.
            app.play.advance(0.0, Pace::OneTick, &mut app.controls)?;
        } else {
            app.advance(get_frame_time());
        }
        let output = hud.run(Backend::input(pointer_events), &mut app, devices.scheme());
        if std::mem::take(&mut app.has_new_level) {
            painter.load(&app.play.stage);
        }
        painter.draw(&app);
        backend.paint(&hud.context, output);
        if let Some(path) = &screenshot {
            return window::save_screenshot(path);
        }
        page::describe(|| ui::description(&app));
        next_frame().await;
    }
    app.play.save_recording()
}
