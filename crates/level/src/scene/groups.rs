//! Which nodes share a collider.

use std::collections::BTreeMap;

use crate::{Class, Form, Kind, Level};

/// What makes nodes share a collider.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Group {
    Static {
        layer: u8,
    },
    /// This node, and the children that move with it.
    Node(usize),
}

/// The nodes of each collider, static ones first.
pub fn groups(level: &Level, classes: &[Class]) -> impl Iterator<Item = Vec<usize>> + use<> {
    let nodes = &level.nodes;
    let parent_of = |index: usize| level.parent_of(index);
    let mut is_parent = vec![false; nodes.len()];
    for parent in (0..nodes.len()).filter_map(parent_of) {
        is_parent[parent] = true;
    }
    let mut groups = BTreeMap::<Group, Vec<usize>>::new();
    let mut of_nodes = Vec::new();
    for (index, (node, class)) in nodes.iter().zip(classes).enumerate() {
        let moves_with = |&parent: &usize| {
            (classes[parent].kind, classes[parent].layer) == (class.kind, class.layer)
                && node.keyframes.is_empty()
                && nodes[parent].keyframes.is_empty()
        };
        let has_a_shape = !node.triangles.is_empty() || class.form == Form::Box;
        let only_passes_its_mark_on = !has_a_shape && is_parent[index];
        let group = match class.kind {
            Kind::Static if has_a_shape => Some(Group::Static { layer: class.layer }),
            Kind::Dynamic => match parent_of(index).filter(moves_with) {
                Some(parent) => of_nodes[parent],
                None => Some(Group::Node(index)),
            },
            kind if kind.is_volume() && !only_passes_its_mark_on => Some(Group::Node(index)),
            _ => None,
        };
        of_nodes.push(group);
        if let Some(group) = group {
            groups.entry(group).or_default().push(index);
        }
    }
    groups.into_values()
}
