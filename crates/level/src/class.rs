//! What a designer's marks say that each node is.

use crate::glam::Vec3;
use crate::{Level, Node, Property, Warning};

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

/// A place to start.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Spawn {
    /// The index of its node.
    pub node: usize,
    /// The feet.
    pub position: Vec3,
    /// The unit direction to look in.
    pub facing: Vec3,
}

const LAST_LAYER: u8 = 31;
const GODOT_SUFFIXES: [&str; 8] =
    ["col", "convcol", "colonly", "convcolonly", "rigid", "noimp", "navmesh", "occonly"];

impl Level {
    /// The class of each node, by its marks.
    #[must_use]
    pub fn classes(&self) -> Vec<Class> {
        let mut classes: Vec<Class> = Vec::with_capacity(self.nodes.len());
        for node in &self.nodes {
            let mut class = node.parent.and_then(|it| classes.get(it)).copied().unwrap_or_default();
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

    /// The nodes marked as spawns, in order.
    #[must_use]
    pub fn spawns(&self) -> Vec<Spawn> {
        let nodes = self.nodes.iter().zip(self.classes()).enumerate();
        let spawns = nodes.filter(|(_, (_, class))| class.kind == Kind::Spawn);
        let spawn = |(node, (Node { pose, .. }, _)): (usize, (&Node, Class))| Spawn {
            node,
            position: pose.translation,
            facing: pose.transform_vector(Vec3::NEG_Z),
        };
        spawns.map(spawn).collect()
    }

    pub(crate) fn misread_properties(&self) -> Vec<Warning> {
        let properties =
            self.nodes.iter().flat_map(|node| node.properties.iter().map(move |it| (node, it)));
        let misread = properties
            .filter(|(_, (name, value))| Class::default().mark_by_property(name, value).is_none());
        misread
            .map(|(node, (name, _))| Warning::BadProperty {
                node: node.name.clone(),
                property: name.clone(),
            })
            .collect()
    }
}

impl Class {
    fn mark_by_name(&mut self, node: &Node) {
        let name = node.name.to_lowercase();
        let is_copy_number = |it: &str| it.bytes().all(|digit| digit.is_ascii_digit());
        let mut rest =
            name.rsplit_once('.').filter(|it| is_copy_number(it.1)).map_or(&*name, |it| it.0);
        if node.triangles.is_empty() && rest == "spawn" {
            self.mark(rest);
        }
        // Others' levels are full of names like "pool_water", so ours need a dash.
        while let Some((before, word)) = rest.rsplit_once(['-', '$', '_'])
            && (GODOT_SUFFIXES.contains(&word) || !rest[before.len()..].starts_with('_'))
            && self.mark(word)
        {
            rest = before;
        }
    }

    /// `None` if the property is one of ours, but its value means nothing.
    fn mark_by_property(&mut self, name: &str, value: &Property) -> Option<()> {
        let name = simplified(name);
        let name = name.strip_prefix("is").unwrap_or(&name);
        match (name, value) {
            ("type" | "collision", Property::Text(word)) if self.mark(&simplified(word)) => {}
            ("collision", Property::Text(word)) if word == "none" => _ = self.mark("nocol"),
            ("collision", Property::Text(word)) if word == "only" => _ = self.mark("colonly"),
            ("layer", Property::Number(layer)) => {
                return self.mark(&format!("layer{layer}")).then_some(());
            }
            // CAD programs export the names of their own layers.
            ("layer", Property::Text(layer)) => _ = self.mark(&format!("layer{layer}")),
            ("static", _) => _ = self.mark(if is_set(value)? { "static" } else { "dynamic" }),
            ("collision", _) => _ = self.mark(if is_set(value)? { "col" } else { "nocol" }),
            _ if Self::default().mark(name) && is_set(value)? => _ = self.mark(name),
            _ => {}
        }
        Some(())
    }

    /// Applies a word, and says whether it is one of ours.
    fn mark(&mut self, word: &str) -> bool {
        use Visibility::{Hidden, Shown};
        let solid = if self.kind == Kind::Dynamic { Kind::Dynamic } else { Kind::Static };
        (self.kind, self.visibility) = match word {
            "static" if self.kind != Kind::Dynamic => (self.kind, self.visibility),
            "static" => (Kind::Static, self.visibility),
            "col" | "convcol" => (solid, self.visibility),
            "dynamic" | "rigid" if self.kind == Kind::Static => (Kind::Dynamic, self.visibility),
            "dynamic" | "rigid" => (self.kind, self.visibility),
            "colonly" | "convcolonly" | "collisiononly" => (solid, Hidden),
            "nocol" | "nocollision" => (Kind::Decoration, self.visibility),
            "noimp" | "navmesh" | "occonly" => (Kind::Decoration, Hidden),
            "trigger" => (Kind::Trigger, Hidden),
            "ladder" => (Kind::Ladder, Shown),
            "water" => (Kind::Water, Shown),
            "spawn" => (Kind::Spawn, Hidden),
            _ => {
                let layer = word.strip_prefix("layer").and_then(|number| number.parse().ok());
                return layer.filter(|&it| it <= LAST_LAYER).map(|it| self.layer = it).is_some();
            }
        };
        true
    }
}

fn simplified(word: &str) -> String {
    word.to_lowercase().replace(['_', '-', ' '], "")
}

/// Blender's custom properties are numbers unless the designer changes their type.
fn is_set(value: &Property) -> Option<bool> {
    match value {
        Property::Bool(is_set) => Some(*is_set),
        Property::Number(number) => Some(*number != 0.0),
        Property::Text(text) => match text.trim().to_lowercase().as_str() {
            "true" | "yes" | "1" => Some(true),
            "false" | "no" | "0" => Some(false),
            _ => None,
        },
        _ => None,
    }
}
