//! Which action a node plays, and how it repeats.

use super::actions::Action;
use super::placement::Trs;
use crate::{Node, Playback, Warning};

/// The names of the property that chooses an action.
const PROPERTIES: [&str; 2] = ["action", "animation"];

/// What a designer has asked for, on a node or else on its nearest ancestor that asks.
#[derive(Clone, Copy, Default)]
pub struct Wishes<'a> {
    action: Option<&'a str>,
    pub playback: Option<Playback>,
}

impl<'a> Wishes<'a> {
    pub fn of(node: &'a Node, inherited: Self) -> Self {
        Self {
            action: asked_action(node).map(|(_, name)| name).or(inherited.action),
            playback: Playback::asked_by(node).or(inherited.playback),
        }
    }
}

/// The property that names an action, and that name.
fn asked_action(node: &Node) -> Option<(&'static str, &str)> {
    PROPERTIES
        .into_iter()
        .find_map(|property| Some((property, node.property(property)?.as_text()?)))
}

/// The one that `wishes` names, or else the likeliest. `None` if it doesn't place the node.
pub fn choose(
    mut actions: Vec<Action>,
    node: &Node,
    parent: Option<&Node>,
    rest: Trs,
    wishes: Wishes,
    warnings: &mut Vec<Warning>,
) -> Option<Action> {
    let named = wishes.action.and_then(|name| {
        actions.iter().position(|action| action.name.eq_ignore_ascii_case(name.trim()))
    });
    if let (None, Some((property, _))) = (named, asked_action(node)) {
        warnings.push(Warning::BadProperty { node: node.name.clone(), property: property.into() });
    }
    let likeliest =
        || (0..actions.len()).rev().max_by_key(|&index| likelihood(&actions[index], node, rest));
    let taken = actions.remove(named.or_else(likeliest)?);
    let others = actions.iter().filter(|other| other.moves() || other.changes_the_scale(rest));
    let others = Vec::from_iter(others.map(|other| other.name.clone()));
    if named.is_none() && !others.is_empty() {
        warnings.push(Warning::SeveralActions {
            node: node.name.clone(),
            taken: taken.name.clone(),
            others,
        });
    }
    // What turns within a stretched parent is exported with a scale that cancels the stretch.
    let is_stretched =
        |parent: &Node| parent.scale.max_element() > parent.scale.min_element() * 1.001;
    let keeps_its_size =
        taken.rotation.is_some() && taken.moves() && parent.is_some_and(is_stretched);
    if taken.changes_the_scale(rest) && !keeps_its_size {
        warnings.push(Warning::AnimatedScale { node: node.name.clone() });
    }
    Some(taken).filter(|taken| taken.curves().next().is_some())
}

/// A file doesn't say which action was active, so this ranks the signs, strongest first. Blender saves
/// the node where its active action starts, and a platform that runs unattended comes back round.
fn likelihood(action: &Action, node: &Node, rest: Trs) -> impl Ord + use<> {
    let moves = action.moves();
    let has_blenders_name = action.name.strip_prefix(&node.name) == Some("Action");
    (
        moves,
        !moves && action.changes_the_scale(rest),
        action.begins_at(rest),
        has_blenders_name,
        action.ends_where_it_began(),
    )
}
