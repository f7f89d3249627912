//! The module behind `World`: the libraries' public API, in terms that wasm-bindgen can pass.
//!
//! In these docs a function "takes" what it reads from the [wire](common::wire), and "gives" what it writes there.

mod character;
mod collider;
mod follow;
mod level;
mod lines;
mod scene;
mod search;
mod stored;

use wasm_bindgen::prelude::*;

#[wasm_bindgen]
pub fn simulation_version() -> u32 {
    octostep_controller::SIMULATION_VERSION
}
