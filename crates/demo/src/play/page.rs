//! What the web page does for the demo. `web/site/imports.js` is the other side.

pub const IS_IN_A_PAGE: bool = cfg!(target_arch = "wasm32");

// Only a page has these. Elsewhere the calls below are never compiled, so nothing looks for them.
#[allow(unsafe_code, reason = "these are the page's functions")]
// SAFETY: the page only reads the module's memory, and checks the bounds.
unsafe extern "C" {
    safe fn page_lock_pointer(is_wanted: bool);
    safe fn page_has_pointer_lock() -> bool;
    safe fn page_has_touch_screen() -> bool;
    safe fn page_describe(text: *const u8, length: usize);
}

/// Asks for the mouse, or lets it go. The browser may refuse, and takes it back on Esc.
pub fn lock_pointer(is_wanted: bool) {
    if IS_IN_A_PAGE {
        page_lock_pointer(is_wanted);
    }
}

/// `None` outside a page.
pub fn has_pointer_lock() -> Option<bool> {
    if IS_IN_A_PAGE { Some(page_has_pointer_lock()) } else { None }
}

/// Whether fingers are the main way to point.
pub fn has_touch_screen() -> bool {
    IS_IN_A_PAGE && page_has_touch_screen()
}

/// Gives the canvas a text, for screen readers.
pub fn describe(text: impl FnOnce() -> String) {
    if IS_IN_A_PAGE {
        let text = text();
        page_describe(text.as_ptr(), text.len());
    }
}
