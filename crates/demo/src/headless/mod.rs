//! The commands that need no display.

mod inputs;
pub mod inspect;
mod map;
mod places;
pub mod replay;
mod trace;
pub mod walk;
