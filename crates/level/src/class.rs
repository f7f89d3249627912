//! What a node can be.

/// The part that a node plays.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Kind {
    /// Solid, and merged with the rest of the static world.
    #[default]
    Static,
    /// Solid, with a collider of its own, which its keyframes or the game can move.
    Dynamic,
    /// It has no collider.
    Decoration,
    /// A volume that reports entry and exit.
    Trigger,
    /// A volume that can be climbed.
    Ladder,
    /// A volume that can be swum in.
    Water,
    /// A place to start, facing the node's -Z. It has no collider.
    Spawn,
}

/// Whether a node is meant to be drawn.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Visibility {
    /// It is.
    #[default]
    Shown,
    /// It is only there to collide, or to mark something.
    Hidden,
}

/// What a node's collider is made of.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Form {
    /// Its triangles, which are hollow. A volume is always their convex hull.
    #[default]
    Mesh,
    /// A solid hull for each of its brushes, or one around all its triangles.
    Convex,
    /// A solid box of its [scale](crate::Node::scale), if it has no triangles.
    Box,
}

/// What a node is. It takes its parent's class, then its name's suffixes, then its properties.
///
/// | suffix | property | class |
/// |---|---|---|
/// | `-col`, `-convcol`, `-static` | `isStatic`, `static` | static |
/// | `-rigid`, `-dynamic`, or an animation | `isStatic: false`, `dynamic` | dynamic |
/// | `-colonly`, `-convcolonly` | `collisionOnly` | solid and hidden |
/// | `-convex` | `convex` | a solid hull |
/// | `-nocol` | `noCollision`, `collision: false` | decoration |
/// | `-noimp`, `-navmesh`, `-occonly` | | decoration and hidden |
/// | `-trigger`, `-ladder`, `-water`, `-spawn` | the same word, or `type` with that word | that kind |
/// | `-layer3` | `layer: 3` | on layer 3 of 0 to 31 |
///
/// Case, a leading `is` and a copy's number, such as `.001`, don't matter. Godot's suffixes may also
/// follow `_`, or stand anywhere after `$`. An empty that is marked as a volume or as `-colonly` is a box.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Class {
    /// The part that it plays.
    pub kind: Kind,
    /// Whether to draw it.
    pub visibility: Visibility,
    /// The layer of its collider, from 0 to 31.
    pub layer: u8,
    /// What its collider is made of.
    pub form: Form,
}

impl Kind {
    /// Whether it is a trigger, a ladder or water.
    #[must_use]
    pub const fn is_volume(self) -> bool {
        matches!(self, Self::Trigger | Self::Ladder | Self::Water)
    }
}
