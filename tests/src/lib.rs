//! What the tests share.

pub mod data;
pub mod rig;
pub mod soak;
