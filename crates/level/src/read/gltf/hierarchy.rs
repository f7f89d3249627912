use std::fmt;

use super::item;
use super::schema::{Document, Node};
use crate::read::context::{ErrorContext, Result, malformed};
use crate::{Cause, Limits};

/// A node of the default scene.
pub struct SceneNode<'a> {
    /// Its index in the file.
    pub index: usize,
    pub node: &'a Node,
    /// Its index among the scene's nodes.
    pub parent: Option<usize>,
}

/// Names the node in an error message.
impl fmt::Display for SceneNode<'_> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.node.name {
            Some(name) => write!(formatter, "node {} {name:?}", self.index),
            None => write!(formatter, "node {}", self.index),
        }
    }
}

/// The default scene's nodes, depth first. With no scenes, those of every root.
pub fn scene_nodes<'a>(document: &'a Document, limits: &Limits) -> Result<Vec<SceneNode<'a>>> {
    let has_parent = check_forest(document)?;
    let roots = match (document.scene, document.scenes.is_empty()) {
        (None, true) => (0..has_parent.len()).filter(|&node| !has_parent[node]).collect(),
        (scene, _) => item(&document.scenes, scene.unwrap_or(0), "scene")?.nodes.clone(),
    };
    // Some exporters list children among the roots too. Their parents place them.
    let roots = roots.into_iter().filter(|&node| has_parent.get(node) != Some(&true));
    let mut waiting: Vec<_> = roots.rev().map(|node| (node, None, 1)).collect();
    let mut scene_nodes = Vec::new();
    let mut is_member = vec![false; has_parent.len()];
    while let Some((index, parent, depth)) = waiting.pop() {
        let node = item(&document.nodes, index, "node").within("the scene")?;
        if depth > limits.nesting {
            let too_deep = Cause::OverLimit { what: "levels of nesting", limit: limits.nesting };
            return Err(too_deep).within(format_args!("node {index}"));
        }
        if !std::mem::replace(&mut is_member[index], true) {
            waiting.extend(
                node.children
                    .iter()
                    .rev()
                    .map(|&child| (child, Some(scene_nodes.len()), depth + 1)),
            );
            scene_nodes.push(SceneNode { index, node, parent });
        }
    }
    Ok(scene_nodes)
}

/// Which nodes have a parent, once it is sure that none has two or is its own ancestor.
fn check_forest(document: &Document) -> Result<Vec<bool>> {
    let nodes = &document.nodes;
    let mut has_parent = vec![false; nodes.len()];
    for (index, node) in nodes.iter().enumerate() {
        for &child in &node.children {
            item(nodes, child, "node").within(format_args!("the children of node {index}"))?;
            if std::mem::replace(&mut has_parent[child], true) {
                return Err(malformed("it has two parents, or is part of a cycle"))
                    .within(format_args!("node {child}"));
            }
        }
    }
    let mut is_reached: Vec<_> = has_parent.iter().map(|has_parent| !has_parent).collect();
    let mut waiting: Vec<_> = (0..nodes.len()).filter(|&node| is_reached[node]).collect();
    while let Some(node) = waiting.pop() {
        is_reached[node] = true;
        waiting.extend(&nodes[node].children);
    }
    match is_reached.iter().position(|is_reached| !is_reached) {
        Some(node) => {
            Err(malformed("it is in a cycle of nodes")).within(format_args!("node {node}"))
        }
        None => Ok(has_parent),
    }
}
