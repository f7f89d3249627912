//! Opening a window, or saying plainly that there can't be one.

use std::cell::RefCell;
use std::panic::{self, AssertUnwindSafe};
use std::path::Path;
use std::rc::Rc;
use std::sync::atomic::{AtomicBool, Ordering};

use macroquad::miniquad::conf::{Conf, Platform, WebGLVersion};

/// Runs `game` to its end. In a browser it returns at once, and the game runs on.
pub fn open(game: impl Future<Output = anyhow::Result<()>> + 'static) -> anyhow::Result<()> {
    static IS_OPEN: AtomicBool = AtomicBool::new(false);
    // The window library reports a missing display by panicking.
    let usual = panic::take_hook();
    panic::set_hook(Box::new(move |info| {
        if IS_OPEN.load(Ordering::Relaxed) {
            usual(info);
        }
    }));
    let conf = Conf {
        window_title: "Octostep".into(),
        window_width: 1280,
        window_height: 720,
        sample_count: 4,
        // WebGL 1 has no 32-bit indices.
        platform: Platform { webgl_version: WebGLVersion::WebGL2, ..Platform::default() },
        ..Conf::default()
    };
    let outcome = Rc::new(RefCell::new(Ok(())));
    let slot = Rc::clone(&outcome);
    let task = async move {
        IS_OPEN.store(true, Ordering::Relaxed);
        *slot.borrow_mut() = game.await;
    };
    match panic::catch_unwind(AssertUnwindSafe(|| macroquad::Window::from_config(conf, task))) {
        Err(panic) if IS_OPEN.load(Ordering::Relaxed) => panic::resume_unwind(panic),
        Err(_) => anyhow::bail!(
            "can't open a window: there is no display, or no OpenGL. inspect, walk and replay need neither"
        ),
        Ok(()) => outcome.replace(Ok(())),
    }
}

pub fn save_screenshot(path: &Path) -> anyhow::Result<()> {
    let image = macroquad::texture::get_screen_data();
    let rows = image.get_image_data().chunks(image.width()).rev();
    let pixels: Vec<_> = rows.flatten().map(|&[red, green, blue, _]| [red, green, blue]).collect();
    crate::files::save_png(path, image.width(), &pixels)
}
