//! The custom properties that only the demo reads, and what each needs in order to work.

use octostep_level::{Kind, Level, LevelColliders, Property};
use octostep_spatial::ColliderId;

#[derive(Clone, Copy)]
enum Value {
    Vector,
    Number,
    Any,
}

const PROPERTIES: [(&str, Value, Kind); 9] = [
    ("slide", Value::Vector, Kind::Dynamic),
    ("swing", Value::Number, Kind::Dynamic),
    ("conveyor", Value::Vector, Kind::Dynamic),
    ("grip", Value::Number, Kind::Dynamic),
    ("speedFactor", Value::Number, Kind::Dynamic),
    ("oneWay", Value::Any, Kind::Dynamic),
    ("interior", Value::Any, Kind::Dynamic),
    ("launch", Value::Vector, Kind::Trigger),
    ("wind", Value::Vector, Kind::Trigger),
];

impl Value {
    /// What `property` must be, if it isn't.
    fn lack(self, property: &Property) -> Option<&'static str> {
        match self {
            Self::Vector => property.as_vector().is_none().then_some("three numbers"),
            Self::Number => property.as_number().is_none().then_some("a number"),
            Self::Any => None,
        }
    }
}

/// The collider that is the node's own: it can move, and the node isn't only a part of it.
pub fn own_collider(colliders: &LevelColliders, node: usize) -> Option<ColliderId> {
    colliders
        .of_node(node)
        .filter(|&id| colliders.can_move(node) && colliders.node(id) == Some(node))
}

/// One for each property that will have no effect.
pub fn warnings(level: &Level, colliders: &LevelColliders) -> Vec<String> {
    let mut warnings = Vec::new();
    for (index, node) in level.nodes.iter().enumerate() {
        for (name, value, kind) in PROPERTIES {
            let Some(property) = node.property(name) else { continue };
            let place = if kind == Kind::Trigger {
                "a trigger"
            } else {
                "the top node of a dynamic object"
            };
            let lack =
                value.lack(property).or(own_collider(colliders, index).is_none().then_some(place));
            warnings.extend(lack.map(|lack| {
                format!("the property {name:?} of {:?} is ignored; it needs {lack}", node.name)
            }));
        }
    }
    warnings.dedup();
    warnings
}
