//! Every tolerance and bound of the mover. Lengths are in metres.

// Gaps and angles.

/// The gap that a capsule keeps to every surface, so that rounding never makes it an overlap.
pub const SKIN: f64 = 0.005;

/// A move may pass an edge this closely without turning. That is what keeps seams from snagging.
pub const EDGE_CLEARANCE: f64 = SKIN / 2.0;

/// A sine. A move that meets a face at less than this may pass it as it would an edge: the faces of
/// one flat wall differ by their rounding.
pub const GRAZING: f64 = 1e-3;

/// A gap under this is restored to [`SKIN`]. No move leaves one, so nothing shakes.
pub const MIN_GAP: f64 = 0.002;

/// A surface this near is touched.
pub const CONTACT_GAP: f64 = SKIN + 1e-4;

/// An overlap under this is rounding: a character placed on a floor has one.
pub const OVERLAP: f64 = 1e-4;

/// How far into the skin a sweep must see a move go before it blocks it. A remembered plane must
/// clear half of this, so that having one can't change the result.
pub const SWEEP_TOLERANCE: f64 = 1e-6;

/// A move that closes on a surface by less than this runs along it.
pub const ALONG: f64 = 1e-11;

/// A share of a vector's length by which a projected one may still point into a plane.
pub const PROJECTION: f64 = 1e-12;

/// A move shorter than this isn't made.
pub const NO_MOVE: f64 = 1e-9;

/// One minus a cosine. A contact normal this near its face's is on the face, not on an edge.
pub const ON_FACE: f64 = 1e-10;

/// Gaps that differ by less than this are to one edge, which two faces share.
pub const SAME_EDGE: f64 = 1e-5;

/// A sine. A contact that looks up or down by less than this is on a vertical wall.
pub const VERTICAL: f64 = 1e-5;

/// A sine. A wall must lean by this much before a character slides on it or hits its head on it.
pub const LEANING: f64 = 0.05;

/// A cosine: the steepest surface that a stride follows down, so that it can't plunge.
pub const STEEPEST_WAY_DOWN: f64 = 0.2;

/// Radians added to the slope limit, so that a slope built at it is walkable however it was rounded.
pub const SLOPE_ROUNDING: f64 = 1e-4;

// Steps, ground and crowds.

/// A share of the wish. A step must get this much further than sliding did, to be worth taking.
pub const WORTHWHILE: f64 = 1e-6;

/// A share of the wish by which a drop may slide sideways. More would undo the stride.
pub const MOST_DRIFT: f64 = 0.25;

/// The most run for each metre of rise that a probe allows for, so that it stays short where the
/// slope limit is nearly flat.
pub const LONGEST_RUN: f64 = 4.0;

/// Added to the step and snap limits, and the thickness of a plane: the spacing of `f32` at 10 km.
pub const HEIGHT_ROUNDING: f64 = 1e-3;

/// The shallowest top that makes an obstacle a step.
pub const TREAD: f64 = 0.07;

/// A character placed this near above ground starts on it.
pub const PLACED_SNAP: f64 = 0.02;

/// A character stands on another only this near. The plane between them can be further off.
pub const ON_A_HEAD: f64 = 0.015;

/// Metres a second at which each of two overlapping characters backs away.
pub const PARTING_SPEED: f64 = 2.0;

// Bounds on loops.

/// Surfaces met in one move. When they run out, the character stays at the last proven place.
pub const MAX_SLIDES: usize = 6;

/// Steep faces that can hold a character between them. A funnel with more still has these.
pub const MAX_PLANES: usize = 12;

/// Evaluations of one surface in a sweep. A face takes two, and a grazed edge about ten.
pub const MAX_ADVANCES: usize = 24;

/// The search for a free place, when pushing out has failed: in how many level directions, how
/// many radii far, and with how many halvings back toward the start.
pub const SEARCH_DIRECTIONS: u8 = 16;
pub const SEARCH_RADII: u8 = 8;
pub const SEARCH_HALVINGS: u32 = 8;

/// Times that a pusher and the still world take turns, before the rest is left to recovery.
pub const MAX_PUSH_ROUNDS: usize = 4;

/// Ticks of a conveyor's run that a character who wasn't stepped catches up on.
pub const MAX_MISSED_TICKS: u64 = 60;

/// Pieces that one move is cut into. Beyond this they get longer.
pub const MAX_SUBSTEPS: f64 = 8192.0;

// Bounds on input. Beyond them a step is refused, so that none can hang.

/// Seconds in one step.
pub const MAX_DT: f32 = 1.0;

/// Metres a second.
pub const MAX_SPEED: f32 = 10_000.0;

/// The length of one step's move.
pub const MAX_MOVE: f32 = 1_000.0;

/// Further than any scene reaches: what an infinite depth is cut to.
pub const BOTTOMLESS: f32 = 1e6;
