use glam::Vec3;

use crate::Probe;

/// What a cast does about something that it overlaps before it moves.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum StartOverlap {
    /// It is a hit at distance zero, with a depth.
    #[default]
    Hit,
    /// It is a hit only if the motion would make it deeper.
    IgnoreIfLeaving,
}

/// A shape moving in a straight line, without turning.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Cast {
    /// The shape, where it starts.
    pub probe: Probe,
    /// The whole move: its direction and its length.
    pub motion: Vec3,
    /// What to do about an overlap at the start.
    pub start_overlap: StartOverlap,
}

impl Cast {
    /// `probe` moving by `motion`; an overlap at the start is a hit.
    ///
    /// A shape that was moved up to a hit may overlap it by a rounding. To go on from there, as a
    /// bouncing ball does, use [`StartOverlap::IgnoreIfLeaving`].
    #[must_use]
    pub fn new(probe: impl Into<Probe>, motion: Vec3) -> Self {
        Self { probe: probe.into(), motion, start_overlap: StartOverlap::Hit }
    }

    /// This cast, with another rule for an overlap at the start.
    #[must_use]
    pub const fn with_start_overlap(self, start_overlap: StartOverlap) -> Self {
        Self { start_overlap, ..self }
    }
}
