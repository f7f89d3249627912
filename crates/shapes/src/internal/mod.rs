//! What the other Octostep crates build on. It is no part of the API, and any release may change it.

pub mod kernels;
pub mod precise;
mod prefetch;
#[cfg(feature = "serde")]
pub mod unbounded;

pub use prefetch::prefetch;
