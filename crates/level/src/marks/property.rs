//! Marks in custom properties.

use super::Mark;
use crate::property::simplified;
use crate::{Node, Property};

/// A property is one of ours, but its value means nothing.
pub struct BadValue;

/// Those that may be marks. A map's point entities have keys of every name, which mean something else to
/// their game.
pub fn readable(node: &Node) -> impl Iterator<Item = (&String, &Property)> {
    let is_a_point_entity = node.kind.is_some() && node.triangles.is_empty();
    node.properties.iter().filter(move |_| !is_a_point_entity)
}

/// `None` if the property isn't a mark, or is one that is switched off.
pub fn read(name: &str, value: &Property) -> Result<Option<Mark>, BadValue> {
    let name = simplified(name);
    let name = name.strip_prefix("is").unwrap_or(&name);
    let word = value.as_text().map(simplified);
    let either = |on, off| Ok(Some(if is_set(value)? { on } else { off }));
    match (name, word.as_deref()) {
        ("type", word) => Ok(word.and_then(Mark::of_word)),
        ("collision", Some("none")) => Ok(Some(Mark::NoCol)),
        ("collision", Some("only")) => Ok(Some(Mark::ColOnly)),
        ("collision", word) => match word.and_then(Mark::of_word) {
            Some(mark) => Ok(Some(mark)),
            None => either(Mark::Col, Mark::NoCol),
        },
        ("layer", _) => layer(value),
        ("static", _) => either(Mark::Static, Mark::Dynamic),
        ("convex", _) => either(Mark::Convex, Mark::NotConvex),
        _ => Mark::of_word(name).map_or(Ok(None), |mark| Ok(is_set(value)?.then_some(mark))),
    }
}

fn layer(value: &Property) -> Result<Option<Mark>, BadValue> {
    match value {
        Property::Number(layer) => {
            Mark::of_word(&format!("layer{layer}")).map(Some).ok_or(BadValue)
        }
        // CAD programs export the names of their own layers, which are no mistake.
        Property::Text(layer) => Ok(Mark::of_word(&format!("layer{layer}"))),
        _ => Ok(None),
    }
}

/// Blender's custom properties are numbers unless the designer changes their type.
fn is_set(value: &Property) -> Result<bool, BadValue> {
    match value {
        Property::Bool(is_set) => Ok(*is_set),
        Property::Number(number) => Ok(*number != 0.0),
        Property::Text(text) => match text.trim().to_lowercase().as_str() {
            "true" | "yes" | "1" => Ok(true),
            "false" | "no" | "0" => Ok(false),
            _ => Err(BadValue),
        },
        _ => Err(BadValue),
    }
}
