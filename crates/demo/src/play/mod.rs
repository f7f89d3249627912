//! The window.

mod controls;
mod draw;
mod hud;
mod notice;
mod overlays;
mod panel;
mod playthrough;
mod sliders;
mod watch;
mod window;

use macroquad::prelude::{get_frame_time, is_quit_requested, next_frame, prevent_quit};
use octostep_controller::{Mantle, Settings, View};
use octostep_spatial::OctreeOptions;

pub use overlays::Overlay;

use crate::cli::Play;
use crate::files::warn;
use crate::spawn;
use crate::stage::Stage;
use controls::Controls;
use draw::{Camera, Painter};
use playthrough::Playthrough;

pub fn run(options: &Play) -> anyhow::Result<()> {
    // All that can fail is done before there is a window.
    let mut settings = Settings::default();
    // The course has a station for it.
    settings.motor.mantle = options.level.is_none().then(Mantle::default);
    let stage = Stage::load(options.level.as_deref(), &options.loading)?;
    let settings = options.stepping.settings(stage.suited(settings))?;
    stage.warnings().for_each(warn);
    let mut start = spawn::choose(&stage, &settings.body, options.start.spawn)?;
    if let Some(look) = options.look {
        start.view = View::default();
        start.view.turn(look.x, look.y);
    }
    let play =
        Playthrough::new(stage, settings, start, options.stepping.hz(), options.record.clone())?;
    let controls = Controls::new(start.view, &options.overlay);
    window::open(show_frames(play, controls, options.screenshot.clone()))
}

async fn show_frames(
    mut play: Playthrough,
    mut controls: Controls,
    screenshot: Option<std::path::PathBuf>,
) -> anyhow::Result<()> {
    let mut painter = Painter::new(&play.stage)?;
    prevent_quit();
    while !is_quit_requested() && !controls.wants_to_quit {
        if play.take_new_level(&mut controls.view) {
            painter.load(&play.stage);
            if controls.octree != OctreeOptions::default() {
                panel::rebuild_octrees(&mut play.game.scene, &controls.octree)?;
            }
        }
        controls.read(&play.game);
        if screenshot.is_none() {
            play.advance(get_frame_time(), &mut controls);
        } else {
            // One tick, so that the read-out and the overlays have something to show.
            play.tick(&mut controls);
        }
        let camera = Camera::new(&play, &controls);
        painter.draw(&play, &camera, &controls);
        overlays::draw(&play, &camera, &controls);
        hud::draw(&play, &controls);
        if let Some(path) = &screenshot {
            return window::save_screenshot(path);
        }
        panel::show(&mut play, &mut controls);
        next_frame().await;
    }
    play.save_recording()
}
