//! From glTF's `extras` to custom properties.

use serde_json::Value;

use crate::Property;

/// A `BTreeMap` makes room for this many entries at once.
const LEAST_ENTRIES: usize = 11;

impl Property {
    /// Reads JSON, such as the text of the `extras` that an engine's own glTF loader kept. `None` if it isn't JSON.
    #[must_use]
    pub fn from_json(text: &str) -> Option<Self> {
        Some(to_property(&serde_json::from_str(text).ok()?))
    }
}

pub fn to_property(value: &Value) -> Property {
    match value {
        Value::Null => Property::Null,
        Value::Bool(flag) => Property::Bool(*flag),
        Value::Number(number) => number.as_f64().map_or(Property::Null, Property::Number),
        Value::String(text) => Property::Text(text.clone()),
        Value::Array(list) => Property::List(list.iter().map(to_property).collect()),
        Value::Object(map) => Property::Map(
            map.iter().map(|(name, value)| (name.clone(), to_property(value))).collect(),
        ),
    }
}

/// About how many bytes [`to_property`] allocates.
pub fn memory_for(value: &Value) -> usize {
    match value {
        Value::String(text) => text.len(),
        Value::Array(list) => {
            list.iter().map(|item| size_of::<Property>() + memory_for(item)).sum()
        }
        Value::Object(map) => {
            let entries =
                map.len().next_multiple_of(LEAST_ENTRIES) * size_of::<(String, Property)>();
            entries + map.iter().map(|(name, value)| name.len() + memory_for(value)).sum::<usize>()
        }
        _ => 0,
    }
}
