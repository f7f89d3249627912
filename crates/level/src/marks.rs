//! Reads the words that a designer puts in names and custom properties.

use crate::{Class, Kind, Node, Property, Visibility};

const LAST_LAYER: u8 = 31;
const GODOT_SUFFIXES: [&str; 8] =
    ["col", "convcol", "colonly", "convcolonly", "rigid", "noimp", "navmesh", "occonly"];

impl Class {
    pub(crate) fn mark_by_name(&mut self, node: &Node) {
        let name = node.name.to_lowercase();
        let is_copy_number = |ending: &str| ending.bytes().all(|digit| digit.is_ascii_digit());
        let mut rest = name
            .rsplit_once('.')
            .filter(|(_, ending)| is_copy_number(ending))
            .map_or(&*name, |(stem, _)| stem);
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
    pub(crate) fn mark_by_property(&mut self, name: &str, value: &Property) -> Option<()> {
        let name = simplified(name);
        let name = name.strip_prefix("is").unwrap_or(&name);
        let word = match (name, value) {
            ("type" | "collision", Property::Text(word)) if is_a_mark(&simplified(word)) => {
                &simplified(word)
            }
            ("collision", Property::Text(word)) if word == "none" => "nocol",
            ("collision", Property::Text(word)) if word == "only" => "colonly",
            ("layer", Property::Number(layer)) => {
                &Some(format!("layer{layer}")).filter(|word| is_a_mark(word))?
            }
            // CAD programs export the names of their own layers, which are no mistake.
            ("layer", Property::Text(layer)) => &format!("layer{layer}"),
            ("static", _) if is_set(value)? => "static",
            ("static", _) => "dynamic",
            ("collision", _) if is_set(value)? => "col",
            ("collision", _) => "nocol",
            _ if is_a_mark(name) && is_set(value)? => name,
            _ => return Some(()),
        };
        self.mark(word);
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
                let Some(layer @ ..=LAST_LAYER) = layer else { return false };
                self.layer = layer;
                (self.kind, self.visibility)
            }
        };
        true
    }
}

fn is_a_mark(word: &str) -> bool {
    Class::default().mark(word)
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
