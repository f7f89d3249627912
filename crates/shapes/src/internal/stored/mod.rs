//! Parts of data that is stored with serde.

mod format;
pub mod unbounded;

pub use format::Format;
