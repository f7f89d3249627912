//! Keys by position on X11.
//!
//! There miniquad names a key by the letter on it, so a French keyboard has no W where W should be,
//! and a Russian one has none at all. X11 gives a window's key events to every client that asks, so
//! this asks too, and reads the keys' numbers.

use macroquad::miniquad::KeyCode::{self, *};
use x11rb::connection::Connection;
use x11rb::protocol::Event as X11Event;
use x11rb::protocol::xproto::{
    AtomEnum, ChangeWindowAttributesAux, ConnectionExt, EventMask, Window,
};
use x11rb::rust_connection::RustConnection;

use super::events::{Edge, Event};

/// The rows that a layout changes, each after the number of its first key.
const ROWS: [(u8, &[KeyCode]); 4] = [
    (10, &[Key1, Key2, Key3, Key4, Key5, Key6, Key7, Key8, Key9, Key0, Minus, Equal]),
    (24, &[Q, W, E, R, T, Y, U, I, O, P, LeftBracket, RightBracket]),
    (38, &[A, S, D, F, G, H, J, K, L]),
    (52, &[Z, X, C, V, B, N, M, Comma, Period]),
];
/// The space bar's number, on a server that numbers its keys as Linux does.
const SPACE_BAR: u8 = 65;

pub struct Positions(RustConnection);

impl Positions {
    /// `None` if they can't be had, and keys must go by their letters.
    pub fn of_window(class: &str) -> Option<Self> {
        let (connection, screen) = x11rb::connect(None).ok()?;
        let space_bar = connection.get_keyboard_mapping(SPACE_BAR, 1).ok()?.reply().ok()?;
        if space_bar.keysyms.first() != Some(&u32::from(b' ')) {
            return None;
        }
        let window = find(&connection, connection.setup().roots[screen].root, class)?;
        let wanted = EventMask::KEY_PRESS | EventMask::KEY_RELEASE;
        let change = ChangeWindowAttributesAux::new().event_mask(wanted);
        connection.change_window_attributes(window, &change).ok()?.check().ok()?;
        Some(Self(connection))
    }

    /// `events`, with the keys that were named by their letters named by position.
    pub fn corrected(&self, events: Vec<Event>) -> Vec<Event> {
        let is_in_a_row = |key: &KeyCode| ROWS.iter().any(|(_, row)| row.contains(key));
        let mut keys = Vec::new();
        while let Ok(Some(event)) = self.0.poll_for_event() {
            match event {
                X11Event::KeyPress(key) => {
                    // A repeat comes as a release and a press at one instant. The press is kept,
                    // because a window's second listener gets even a first press that way.
                    keys.pop_if(|last| *last == (key.detail, key.time, Edge::Up));
                    keys.push((key.detail, key.time, Edge::Down));
                }
                X11Event::KeyRelease(key) => keys.push((key.detail, key.time, Edge::Up)),
                _ => {}
            }
        }
        let keys = keys
            .into_iter()
            .filter_map(|(number, _, edge)| Some(Event::Key(key_at(number)?, edge)));
        let others = events
            .into_iter()
            .filter(|event| !matches!(event, Event::Key(key, _) if is_in_a_row(key)));
        // These go first, so that a loss of focus in the same frame still lets them go.
        keys.chain(others).collect()
    }
}

fn key_at(number: u8) -> Option<KeyCode> {
    ROWS.iter().find_map(|(first, row)| row.get(usize::from(number.checked_sub(*first)?)).copied())
}

/// Depth first, because a window manager puts windows inside frames of its own.
fn find(connection: &RustConnection, window: Window, class: &str) -> Option<Window> {
    let property =
        connection.get_property(false, window, AtomEnum::WM_CLASS, AtomEnum::STRING, 0, 64);
    if property.ok()?.reply().ok()?.value.split(|&byte| byte == 0).next() == Some(class.as_bytes())
    {
        return Some(window);
    }
    let children = connection.query_tree(window).ok()?.reply().ok()?.children;
    children.into_iter().rev().find_map(|child| find(connection, child, class))
}
