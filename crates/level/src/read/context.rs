//! Makes errors, and says where they are.

use std::fmt::Display;

use crate::{Cause, LoadError};

pub type Result<T> = std::result::Result<T, LoadError>;

pub fn malformed(why: impl Display) -> LoadError {
    Cause::Malformed(why.to_string()).into()
}

/// Adds to the place that an error names, as the error is passed up.
pub trait ErrorContext<T> {
    fn within(self, place: impl Display) -> Result<T>;
}

impl<T, E: Into<LoadError>> ErrorContext<T> for std::result::Result<T, E> {
    fn within(self, place: impl Display) -> Result<T> {
        self.map_err(|error| {
            let error: LoadError = error.into();
            let separator = if error.place.is_empty() { "" } else { ": " };
            LoadError { place: format!("{place}{separator}{}", error.place), ..error }
        })
    }
}
