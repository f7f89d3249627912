//! The words that a designer puts in names and custom properties.
//!
//! [`name`] and [`property`] read them, [`inherit`] turns them into classes, and [`check`] warns of
//! those that will have no effect.

mod check;
mod empties;
mod inherit;
mod name;
mod property;

use crate::{Kind, Node};

const LAST_LAYER: u8 = 31;

/// One thing that a designer says about a node.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mark {
    Static,
    Dynamic,
    Col,
    ConvCol,
    ColOnly,
    ConvColOnly,
    Convex,
    NotConvex,
    NoCol,
    /// Neither drawn nor solid.
    Omitted,
    Volume(Kind),
    Spawn,
    Layer(u8),
}

impl Mark {
    /// `word` is in lower case.
    fn of_word(word: &str) -> Option<Self> {
        Some(match word {
            "static" => Self::Static,
            "dynamic" | "rigid" => Self::Dynamic,
            "col" => Self::Col,
            "convcol" => Self::ConvCol,
            "colonly" | "collisiononly" => Self::ColOnly,
            "convcolonly" => Self::ConvColOnly,
            "convex" => Self::Convex,
            "nocol" | "nocollision" => Self::NoCol,
            "noimp" | "navmesh" | "occonly" => Self::Omitted,
            "trigger" => Self::Volume(Kind::Trigger),
            "ladder" => Self::Volume(Kind::Ladder),
            "water" => Self::Volume(Kind::Water),
            "spawn" => Self::Spawn,
            _ => {
                Self::Layer(word.strip_prefix("layer")?.parse().ok().filter(|&n| n <= LAST_LAYER)?)
            }
        })
    }

    /// Whether it says what part a node plays, rather than how it plays it.
    fn sets_the_kind(self) -> bool {
        !matches!(self, Self::Static | Self::Dynamic | Self::NotConvex | Self::Layer(_))
    }
}

/// A node's own marks. A later one overrules an earlier one.
pub fn of(node: &Node) -> Vec<Mark> {
    let mut marks = name::marks_of(node);
    marks.extend(
        property::readable(node)
            .filter_map(|(name, value)| property::read(name, value).ok().flatten()),
    );
    marks
}
