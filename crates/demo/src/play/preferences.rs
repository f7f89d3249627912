//! What the player has chosen that changes no result, and so isn't recorded.

use std::collections::BTreeSet;

use octostep_spatial::OctreeOptions;

use crate::overlay::Overlay;

#[derive(Clone, Copy, PartialEq)]
pub enum Pace {
    Real,
    Slow,
    Paused,
    /// Paused, but for this frame.
    OneTick,
}

#[derive(Clone, Copy, PartialEq)]
pub struct Looking {
    pub sensitivity: f32,
    pub inverts_y: bool,
    /// Degrees, across the shorter side of the window.
    pub field_of_view: f32,
}

impl Default for Looking {
    fn default() -> Self {
        Self { sensitivity: 1.0, inverts_y: false, field_of_view: 70.0 }
    }
}

pub struct Preferences {
    pub looking: Looking,
    pub overlays: BTreeSet<Overlay>,
    /// The level of cells that the octree overlay shows.
    pub shown_depth: u8,
    pub octree: OctreeOptions,
    pub pace: Pace,
    pub shows_help: bool,
    pub shows_settings: bool,
}

impl Preferences {
    pub fn new(overlays: &[Overlay]) -> Self {
        Self {
            looking: Looking::default(),
            overlays: overlays.iter().copied().collect(),
            shown_depth: 2,
            octree: OctreeOptions::default(),
            pace: Pace::Real,
            shows_help: true,
            shows_settings: false,
        }
    }

    pub fn toggle_overlay(&mut self, overlay: Overlay) {
        if !self.overlays.remove(&overlay) {
            self.overlays.insert(overlay);
        }
    }

    pub fn toggle_pace(&mut self, pace: Pace) {
        self.pace = if self.pace == pace { Pace::Real } else { pace };
    }
}
