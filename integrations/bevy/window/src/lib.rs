//! The code in the README of `bevy_octostep`, which needs full Bevy, as doctests.

#[cfg(doctest)]
#[doc = include_str!("../../README.md")]
mod readme {}
