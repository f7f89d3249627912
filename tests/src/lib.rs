//! What the tests share.

pub mod data;
pub mod soak;
