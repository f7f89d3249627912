//! The stages of a tick, as free functions. What one may touch is in its arguments.

pub mod air;
pub mod crowd;
pub mod depenetrate;
pub mod ground;
pub mod platforms;
pub mod reshape;
pub mod slide;
pub mod step;
pub mod travel;
pub mod triggers;
pub mod walk;
