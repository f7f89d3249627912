//! Custom properties.

use std::collections::BTreeMap;

use crate::glam::{DVec3, Vec3};

/// The value of a custom property.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Property {
    /// No value.
    Null,
    /// True or false.
    Bool(bool),
    /// A number, whole or not.
    Number(f64),
    /// A string.
    Text(String),
    /// An array, such as a vector's three numbers.
    List(Vec<Property>),
    /// Values by name.
    Map(BTreeMap<String, Property>),
}

impl Property {
    /// The string, if it is one.
    #[must_use]
    pub fn as_text(&self) -> Option<&str> {
        if let Self::Text(text) = self { Some(text) } else { None }
    }

    /// The number, if it is a finite one. Text such as `"90"` counts, because a map has only text.
    #[must_use]
    pub fn as_number(&self) -> Option<f64> {
        match self {
            Self::Number(number) => Some(*number).filter(|number| number.is_finite()),
            _ => finite_number(self.as_text()?.trim()),
        }
    }

    /// Three finite numbers, from a list or from text such as `"0 64 8"`. They are as the file has
    /// them: no unit or up axis is applied.
    #[must_use]
    pub fn as_vector(&self) -> Option<Vec3> {
        let numbers: Option<Vec<_>> = match self {
            Self::List(list) => list.iter().map(Self::as_number).collect(),
            _ => self.as_text()?.split_whitespace().map(finite_number).collect(),
        };
        Some(DVec3::from_array(numbers?.try_into().ok()?).as_vec3()).filter(|it| it.is_finite())
    }
}

fn finite_number(word: &str) -> Option<f64> {
    word.parse().ok().filter(|number: &f64| number.is_finite())
}

/// A name or a value in lower case and without separators, so that `Ping-Pong` is `pingpong`.
pub fn simplified(word: &str) -> String {
    word.to_lowercase().replace(['_', '-', ' '], "")
}
