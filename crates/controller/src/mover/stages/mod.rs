//! The stages of a tick, as free functions. What one may touch is in its arguments.

mod air;
pub mod carry;
pub mod contacts_first;
pub mod crowd;
mod demands;
pub mod depenetrate;
pub mod drop_through;
mod ground;
mod moving_surface;
pub mod progress;
pub mod pushers;
pub mod reshape;
mod slide;
mod surface;
pub mod travel;
pub mod triggers;
pub mod unbury;
mod walk;
