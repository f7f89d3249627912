//! Finds the marks that won't do what their designer meant.

use super::empties::{self, Empty};
use super::{Mark, name, property};
use crate::{Kind, Level, Node, Playback, Warning};

impl Level {
    /// Warnings of marks that are misspelt, misplaced or ambiguous. A level that was loaded has them
    /// among its [`warnings`](Self::warnings) already.
    #[must_use]
    pub fn check_marks(&self) -> Vec<Warning> {
        let marks = Vec::from_iter(self.nodes.iter().map(super::of));
        let empties = empties::interpret(self, &marks);
        let has_a_spawn =
            self.nodes.iter().zip(&marks).any(|(node, marks)| {
                node.kind == Some(Kind::Spawn) || marks.contains(&Mark::Spawn)
            });
        let has_faces = self.have_faces();
        let mut warnings = Vec::new();
        for (index, node) in self.nodes.iter().enumerate() {
            warnings.extend(bad_properties(node));
            let parent = self.parent_of(index).map(|parent| &self.nodes[parent]);
            let echoes_its_parent =
                parent.is_some_and(|parent| empties::is_the_mesh_of(node, parent));
            let warning: fn(String) -> Warning = match empties[index] {
                _ if !echoes_its_parent && name::has_a_stray_mark(node) => {
                    |node| Warning::BadName { node }
                }
                Empty::LikelyGroup => |node| Warning::GroupOfVolumes { node },
                Empty::NoBox if !has_faces[index] && is_named_as_a_solid(node) => {
                    |node| Warning::NothingToMark { node }
                }
                _ if !has_a_spawn && !has_faces[index] && is_named_like_a_spawn(node) => {
                    |node| Warning::NotASpawn { node }
                }
                _ => continue,
            };
            warnings.push(warning(node.name.clone()));
        }
        // The instances of one object all have the same faults.
        warnings.dedup();
        warnings
    }

    /// For each node, whether it or any of its descendants has triangles.
    fn have_faces(&self) -> Vec<bool> {
        let mut has_faces =
            Vec::from_iter(self.nodes.iter().map(|node| !node.triangles.is_empty()));
        for node in (0..self.nodes.len()).rev() {
            if let Some(parent) = self.parent_of(node) {
                has_faces[parent] |= has_faces[node];
            }
        }
        has_faces
    }
}

fn bad_properties(node: &Node) -> impl Iterator<Item = Warning> {
    let bad = property::readable(node).filter(|(name, value)| {
        let is_repeat = name.eq_ignore_ascii_case(Playback::PROPERTY);
        property::read(name, value).is_err() || is_repeat && Playback::asked_by(node).is_none()
    });
    bad.map(|(name, _)| Warning::BadProperty { node: node.name.clone(), property: name.clone() })
}

fn is_named_as_a_solid(node: &Node) -> bool {
    name::marks_of(node).iter().any(|mark| matches!(mark, Mark::Col | Mark::ConvCol | Mark::Convex))
}

/// Such as "SpawnPoint" or "player_start", but not "enemy_spawn".
fn is_named_like_a_spawn(node: &Node) -> bool {
    let letters: String = node.name.to_lowercase().matches(char::is_alphabetic).collect();
    let usual = ["spawnpoint", "playerspawn", "spawnplayer", "playerspawnpoint", "playerstart"];
    node.kind.is_none() && usual.contains(&letters.as_str())
}
