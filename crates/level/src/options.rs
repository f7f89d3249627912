use crate::Format;

/// The axis that points up in a file.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum UpAxis {
    /// As glTF has it.
    #[default]
    Y,
    /// As CAD programs and maps have it. The file's Y becomes -Z.
    Z,
}

/// Whether a level may name files outside its own folder. It never reaches a network.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Outside {
    /// It may not, not even through a link.
    #[default]
    Refuse,
    /// It may. For levels that you trust.
    Allow,
}

/// How large a level may be. Below these, time and memory grow in proportion to its size.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Limits {
    /// Bytes read and decompressed, in all; 2 GB.
    pub bytes: u64,
    /// Triangles, after instancing and decoding; 20 million.
    pub triangles: u64,
    /// Levels of nodes within nodes; 1,024.
    pub nesting: u64,
    /// Poses worked out for animated nodes and their ancestors; 20 million.
    pub poses: u64,
    /// Nodes, after instancing; 1 million.
    pub nodes: u64,
    /// Corners of one OBJ face; 10,000. The time to cut it up may grow with their square.
    pub corners: u64,
    /// Sides of one brush; 1,024. The time to clip it grows with their square.
    pub sides: u64,
}

impl Default for Limits {
    fn default() -> Self {
        Self {
            bytes: 2_000_000_000,
            triangles: 20_000_000,
            nesting: 1024,
            poses: 20_000_000,
            nodes: 1_000_000,
            corners: 10_000,
            sides: 1024,
        }
    }
}

/// How to read a level.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct LoadOptions {
    /// Metres for each of the file's units; 1. Unless it is set, a map has 32 units to the metre.
    pub scale: f64,
    /// The file's up axis. Unless it is set, a map's is Z. The level's is always Y.
    pub up: UpAxis,
    /// Whether files outside the level's folder may be read.
    pub outside: Outside,
    /// How large it may be.
    pub limits: Limits,
    /// Whether each was asked for, so that a caller can ask for the default value and get it.
    is_scale_set: bool,
    is_up_set: bool,
}

impl LoadOptions {
    /// These options, with another scale.
    #[must_use]
    pub const fn with_scale(self, scale: f64) -> Self {
        Self { scale, is_scale_set: true, ..self }
    }

    /// These options, with another up axis.
    #[must_use]
    pub const fn with_up(self, up: UpAxis) -> Self {
        Self { up, is_up_set: true, ..self }
    }

    /// The scale that a file of this format is read at.
    #[must_use]
    pub fn scale_for(&self, format: Format) -> f64 {
        if self.is_scale_set || self.scale != 1.0 { self.scale } else { format.scale() }
    }

    /// The up axis that a file of this format is read with.
    #[must_use]
    pub fn up_for(&self, format: Format) -> UpAxis {
        if self.is_up_set || self.up != UpAxis::Y { self.up } else { format.up() }
    }
}

impl Default for LoadOptions {
    fn default() -> Self {
        Self {
            scale: 1.0,
            up: UpAxis::Y,
            outside: Outside::Refuse,
            limits: Limits::default(),
            is_scale_set: false,
            is_up_set: false,
        }
    }
}
