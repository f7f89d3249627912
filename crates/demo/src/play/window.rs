//! Opening a window, or saying plainly that there can't be one.

use std::cell::RefCell;
use std::panic::{self, AssertUnwindSafe};
use std::path::Path;
use std::rc::Rc;
use std::sync::atomic::{AtomicBool, Ordering};

use egui::{Pos2, Rect, pos2};
use macroquad::miniquad::conf::{Conf, Platform, WebGLVersion};
use macroquad::window::{request_new_screen_size, screen_dpi_scale, screen_height, screen_width};

/// Points, which are pixels on an ordinary screen.
const SIZE: (u16, u16) = (1280, 720);

/// All of the window, in points.
pub fn screen() -> Rect {
    Rect::from_min_max(Pos2::ZERO, pos2(screen_width(), screen_height()))
}

/// The window's class on X11. It is this process's own, because nothing else says which window is ours.
pub fn class() -> String {
    if cfg!(target_os = "linux") {
        format!("octostep-{}", std::process::id())
    } else {
        String::new()
    }
}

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
        window_width: SIZE.0.into(),
        window_height: SIZE.1.into(),
        high_dpi: true,
        sample_count: 4,
        // WebGL 1 has no 32-bit indices.
        platform: Platform {
            webgl_version: WebGLVersion::WebGL2,
            linux_wm_class: class().leak(),
            ..Platform::default()
        },
        ..Conf::default()
    };
    let outcome = Rc::new(RefCell::new(Ok(())));
    let slot = Rc::clone(&outcome);
    let task = async move {
        IS_OPEN.store(true, Ordering::Relaxed);
        // On X11 the size was taken as pixels.
        if cfg!(target_os = "linux") && screen_dpi_scale() > 1.0 {
            request_new_screen_size(SIZE.0.into(), SIZE.1.into());
        }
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
