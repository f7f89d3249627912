//! What a designer's marks say that each node is.

use crate::Level;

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

/// What a node is. It takes its parent's class, then its name's suffixes, then its properties.
///
/// | suffix | property | class |
/// |---|---|---|
/// | `-col`, `-convcol`, `-static` | `isStatic`, `static` | static |
/// | `-rigid`, `-dynamic`, or an animation | `isStatic: false`, `dynamic` | dynamic |
/// | `-colonly`, `-convcolonly` | `collisionOnly` | solid and hidden |
/// | `-nocol` | `noCollision`, `collision: false` | decoration |
/// | `-noimp`, `-navmesh`, `-occonly` | | decoration and hidden |
/// | `-trigger`, `-ladder`, `-water`, `-spawn` | the same word, or `type` with that word | that kind |
/// | `-layer3` | `layer: 3` | on layer 3 of 0 to 31 |
///
/// Case, a leading `is` and Blender's `.001` don't matter. Godot's suffixes may also follow `_`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Class {
    /// The part that it plays.
    pub kind: Kind,
    /// Whether to draw it.
    pub visibility: Visibility,
    /// The layer of its collider, from 0 to 31.
    pub layer: u8,
}

impl Level {
    /// The class of each node, by its marks.
    #[must_use]
    pub fn classes(&self) -> Vec<Class> {
        let mut classes: Vec<Class> = Vec::with_capacity(self.nodes.len());
        for node in &self.nodes {
            let mut class =
                node.parent.and_then(|parent| classes.get(parent)).copied().unwrap_or_default();
            if class.kind == Kind::Spawn {
                class.kind = Kind::Decoration;
            }
            let inherited = class.kind;
            if class.kind == Kind::Static && !node.keyframes.is_empty() {
                class.kind = Kind::Dynamic;
            }
            class.mark_by_name(node);
            for (name, value) in &node.properties {
                class.mark_by_property(name, value);
            }
            let is_animated_proxy = class.kind == Kind::Static && inherited == Kind::Decoration;
            if is_animated_proxy && !node.keyframes.is_empty() {
                class.kind = Kind::Dynamic;
            }
            classes.push(class);
        }
        classes
    }
}
