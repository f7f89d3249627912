//! Every tolerance and limit that bears on the mover's results, grouped by unit.

// Lengths, in metres.

/// The gap that the capsule keeps to every surface, so that rounding never makes it an overlap.
pub const SKIN: f64 = 0.005;

/// A move may pass an edge this closely without being turned. That keeps seams from snagging.
pub const EDGE_CLEARANCE: f64 = SKIN / 2.0;

/// A gap under this is restored to the skin. No move leaves one so small, so nothing shakes.
pub const MIN_GAP: f64 = 0.002;

/// How far a gap may be off its target and still count as there. A character that is placed on a
/// floor overlaps it by less than this.
pub const GAP_ROUNDING: f64 = 1e-4;

/// A surface this near is a contact.
pub const CONTACT_GAP: f64 = SKIN + GAP_ROUNDING;

/// One that is nearer than this is inside the skin.
pub const TOO_CLOSE: f64 = SKIN - GAP_ROUNDING;

/// How far into the skin a move must go before a sweep stops it.
pub const SWEEP_TOLERANCE: f64 = 1e-6;

/// A move shorter than this isn't made, and one that closes on a surface by less runs along it.
pub const NO_MOVE: f64 = 1e-9;

/// Gaps that differ by less than this are to one edge, which two faces share.
pub const SAME_EDGE: f64 = 1e-5;

/// Added to the step and snap limits, and the thickness of a plane: the spacing of `f32` at 10 km.
pub const HEIGHT_ROUNDING: f64 = 1e-3;

/// The shallowest top that makes an obstacle a step. A wall of narrower ledges can't be climbed.
pub const TREAD: f64 = 0.07;

/// A character that is placed this near above ground starts on it. One can stand on another's head
/// from this near too.
pub const NEAR_GROUND: f64 = 0.02;

/// A character in free flight always keeps its carrier while anything that moves with that is this near.
pub const CARRIER_REACH: f64 = 8.0;

/// Further than any scene reaches.
pub const ANY_DEPTH: f64 = 1e6;

// Angles, as sines. For small angles those are radians too.

/// Directions that differ by less than this are the same, but for rounding.
pub const ANGLE_ROUNDING: f64 = 1e-5;

/// Added to the slope limit, so that a slope built at the limit is walkable however it was rounded.
pub const SLOPE_ROUNDING: f64 = 1e-4;

/// A move that meets a face at less than this may pass it as it would an edge, because the faces of
/// one flat wall differ by their rounding.
pub const GRAZING: f64 = 1e-3;

/// A wall must lean by this much before a character slides on it or hits its head on it.
pub const LEANING: f64 = 0.05;

/// A surface must lean back by this much for a walk to follow it down. A steeper one would be a plunge.
pub const WAY_DOWN: f64 = 0.2;

// Ratios of two lengths.

/// How far a clipped vector may still point into a plane, as a share of its length.
pub const CLIP_ROUNDING: f64 = 1e-12;

/// How far two poses, or two moves between poses, may differ by their rounding, as a share of their
/// distance from the origin: two steps of `f32`.
pub const POSE_ROUNDING: f64 = 2.0 * f32::EPSILON as f64;

/// How far a drop may slide sideways, as a share of the substep. More would undo the substep.
pub const MAX_DRIFT: f64 = 0.25;

/// The most run for each metre of rise that a probe allows for, so that it stays short where the
/// slope limit is nearly flat.
pub const MAX_RUN_PER_RISE: f64 = 4.0;

/// The longest substep in the air, in radii. A longer one would gather much that it passes far from.
pub const AIR_SUBSTEP: f64 = 4.0;

// Speeds, in metres a second.

/// How fast each of two overlapping characters backs away.
pub const PARTING_SPEED: f64 = 2.0;

/// Two characters share the gap between them by how fast each closes it. Each counts as this much
/// faster, so that one who stands still keeps some room to start in.
pub const STANDING_CLAIM: f64 = 0.25;

// Bounds on loops.

/// Sweeps in one slide. When they run out, the character stays at the last place that was proven free.
pub const MAX_SLIDES: usize = 6;

/// Planes that are solved together. Each floor of a slide makes one with each obstacle, and this is
/// the largest such product.
pub const MAX_PLANES: usize = MAX_SLIDES.div_ceil(2) * (MAX_SLIDES / 2 + 1);

/// Advances toward one primitive in a sweep. A face takes two, and a grazed edge about ten.
pub const MAX_ADVANCES: usize = 24;

/// Rounds of anything that corrects itself and tries again: a height, a step's lift, or a push.
pub const MAX_ROUNDS: usize = 4;

/// Halvings in a search for the limit of the room, along a line or through a turn.
pub const BISECTIONS: u32 = 8;

/// The search for a free place, when pushing out has failed: in how many horizontal directions, and
/// how many radii far.
pub const SEARCH_DIRECTIONS: u8 = 16;
pub const SEARCH_RADII: u8 = 8;

/// Solids, one on another, that a buried character comes out through.
pub const MAX_EXITS: usize = 1024;

/// Of very many contacts at one place, how many of the deepest and of the flattest are heeded.
pub const DEEPEST_CONTACTS: usize = 32;
pub const FLATTEST_CONTACTS: usize = 32;

/// Contacts that are tried as ground, flattest first. Each try casts rays.
pub const MAX_GROUND_TRIES: usize = 16;

/// Other characters that one heeds, nearest first. Six can touch it, and twelve make the next ring.
pub const MAX_NEIGHBORS: usize = 16;

/// Ticks of a conveyor's run that a character who wasn't stepped catches up on.
pub const MAX_MISSED_TICKS: u64 = 60;

/// Substeps that one move is cut into. Beyond this they get longer.
pub const MAX_SUBSTEPS: f64 = 16_384.0;

// Bounds on input. Beyond them a step is refused, so that none can hang.

/// Seconds in one step.
pub const MAX_DT: f32 = 1.0;

/// Metres a second.
pub const MAX_SPEED: f32 = 10_000.0;

/// Metres in one step.
pub const MAX_MOVE: f32 = 1_000.0;
