//! What the other Octostep crates build on. It is no part of the API, and any release may change it.

mod avx2;
pub mod kernels;
pub mod precise;
mod prefetch;
#[cfg(feature = "serde")]
pub mod unbounded;

pub use avx2::with_avx2;
pub use prefetch::prefetch;
