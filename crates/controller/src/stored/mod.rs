//! Reads what any release has stored.

mod body;
mod input;
mod settings;
mod state;

pub use input::StoredInput;
