//! The debug views that the window can draw over a level.

use clap::ValueEnum;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, ValueEnum)]
pub enum Overlay {
    /// The octree's cells at one depth
    Octree,
    /// The cells around the player
    Near,
    /// The tree of things that move
    Dynamic,
    /// The triangles that the last step considered
    Tested,
    /// Contacts and their normals
    Contacts,
    /// Triggers, ladders and water
    Volumes,
    /// Surfaces, green where walkable and red where not
    Walkable,
    /// The capsule, from behind
    Capsule,
}
