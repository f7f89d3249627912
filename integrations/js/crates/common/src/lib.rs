//! What both modules need: the wire, errors and meshes.
//!
//! Only the TypeScript in `src` calls the modules. That checks the types of arguments, and the libraries check their
//! values. Nothing in a module calls a user's code or throws while it runs, so no error can leave an object borrowed.

pub mod error;
pub mod mesh;
pub mod wire;
