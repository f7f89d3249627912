//! Measures the things that are built to a person's size. The unit isn't known yet, so each is found
//! by its proportions alone.

use std::fmt;
use std::ops::RangeInclusive;

use octostep_spatial::{Scene, Side};

use super::sample::{self, Sample, Surfaces};
use super::{SLAB, look, median, quantile};
use crate::glam::Vec3;

const SAMPLES: usize = 512;
/// Samples for things that are a small share of a level's faces.
const FINE_SAMPLES: usize = 4096;
/// The share of the walls that must have a ceiling beside them for headroom to count.
const ROOFED: f32 = 0.15;
/// Samples that must agree on a door or a stair for it to count in full.
const CONVINCING: f32 = 6.0;
const FAR: f32 = f32::INFINITY;

/// What shows a level's unit.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Cue {
    /// The height of its doorways.
    Doors,
    /// The rise of its stairs.
    Stairs,
    /// The height of its rooms.
    Headroom,
    /// The height of its walls.
    Walls,
    /// Its longest side.
    Size,
}

impl Cue {
    /// Metres that it may be, in a game too, and that it usually is.
    pub(super) fn range_and_usual(self) -> (RangeInclusive<f32>, f32) {
        match self {
            Self::Doors => (1.6..=8.0, 2.2),
            Self::Stairs => (0.07..=1.1, 0.19),
            Self::Headroom => (1.8..=18.0, 2.9),
            Self::Walls => (1.0..=60.0, 6.0),
            Self::Size => (5.0..=300.0, 60.0),
        }
    }
}

/// Starts a sentence that ends in a length.
impl fmt::Display for Cue {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(match self {
            Self::Doors => "the height of its doorways",
            Self::Stairs => "the rise of its stairs",
            Self::Headroom => "its headroom",
            Self::Walls => "the height of its walls",
            Self::Size => "its size",
        })
    }
}

/// What one cue measures, in the scene's present metres.
#[derive(Clone, Copy)]
pub struct Reading {
    pub cue: Cue,
    pub metres: f32,
    /// How far it is to be trusted, from 0 to 1.
    pub weight: f32,
}

pub struct Measures {
    /// Those of its doors, stairs, headroom and walls that it has.
    pub readings: Vec<Reading>,
    /// The size of a usual triangle.
    pub grain: f32,
}

impl Measures {
    pub fn of(scene: &Scene) -> Self {
        let wanted = [
            (Surfaces::Walls, SAMPLES),
            (Surfaces::SmallUpright, FINE_SAMPLES),
            (Surfaces::SmallLevel, FINE_SAMPLES),
        ];
        let [walls, uprights, levels] = sample::take(scene, wanted);
        let readings = [
            agreed(Cue::Doors, levels.iter().filter_map(|lintel| door_height(scene, lintel))),
            agreed(Cue::Stairs, uprights.iter().filter_map(|riser| stair_rise(scene, riser))),
            usual_headroom(scene, &walls).map(|metres| Reading {
                cue: Cue::Headroom,
                metres,
                weight: 1.0,
            }),
            wall_height(scene, &walls).map(|metres| Reading {
                cue: Cue::Walls,
                metres,
                weight: 0.5,
            }),
        ];
        let sizes = uprights
            .iter()
            .chain(&levels)
            .map(|sample| sample.triangle.bounds().size().max_element());
        Self {
            readings: readings.into_iter().flatten().collect(),
            grain: median(sizes).unwrap_or(0.0),
        }
    }
}

/// Builders repeat a door or a stair exactly. Leaves and mouldings that pass for one come in all sizes.
fn agreed(cue: Cue, found: impl Iterator<Item = f32>) -> Option<Reading> {
    let found = Vec::from_iter(found);
    let metres = median(found.iter().copied())?;
    let agreeing = found.iter().filter(|&other| (other / metres - 1.0).abs() < 0.1).count() as f32;
    Some(Reading { cue, metres, weight: agreeing / CONVINCING.max(found.len() as f32) })
}

/// Of its taller walls, since kerbs and furniture have upright faces too.
fn wall_height(scene: &Scene, walls: &[Sample]) -> Option<f32> {
    let heights =
        walls.iter().filter_map(|wall| distance(scene, off(wall, wall.normal), Vec3::NEG_Y));
    Some(quantile(heights.filter(|&height| height > 0.0), 0.9)? / 0.9)
}

fn distance(scene: &Scene, from: Vec3, direction: Vec3) -> Option<f32> {
    Some(look(scene, from, direction, FAR)?.distance)
}

/// Just clear of a sample's face, on the side of `normal`.
fn off(sample: &Sample, normal: Vec3) -> Vec3 {
    let rounding = sample.point.abs().max_element() * 4.0 * f32::EPSILON;
    sample.point + normal * (rounding + sample.triangle.area().sqrt() * 1e-3)
}

fn usual_headroom(scene: &Scene, walls: &[Sample]) -> Option<f32> {
    let has_ground = |wall: &Sample| distance(scene, off(wall, wall.normal), Vec3::NEG_Y).is_some();
    // Behind a face is the inside of a solid, unless nothing is in front: then the room is inside out.
    let (sign, side) =
        if walls.iter().any(has_ground) { (1.0, Side::Front) } else { (-1.0, Side::Back) };
    let headroom = |wall: &Sample| {
        let way = (wall.normal * sign).with_y(0.0).normalize_or_zero();
        let from = off(wall, way);
        let across = look(scene, from, way, FAR).filter(|hit| hit.side == side)?.distance;
        let middle = from + way * (across * (0.25 + wall.share / 2.0));
        let height = distance(scene, middle, Vec3::Y)? + distance(scene, middle, Vec3::NEG_Y)?;
        // A slit, such as the one behind a cupboard, is no room.
        let is_a_slab = side == Side::Back && across > SLAB * height;
        (across > height / 4.0 && !is_a_slab).then_some(height)
    };
    let heights = Vec::from_iter(walls.iter().filter_map(headroom));
    (heights.len() as f32 >= ROOFED * walls.len() as f32).then(|| median(heights))?
}

/// A doorway is about twice as high as it is wide, and opens on both sides to more height than its own.
fn door_height(scene: &Scene, lintel: &Sample) -> Option<f32> {
    let top = off(lintel, Vec3::NEG_Y);
    let height = distance(scene, top, Vec3::NEG_Y)?;
    let middle = top - Vec3::Y * (height / 2.0);
    let [a, b, c] = lintel.triangle.corners();
    let mut edges = [b - a, c - b, a - c];
    edges.sort_by(|a, b| a.length().total_cmp(&b.length()));
    // Half a long rectangle has its sides in this order: the depth, the width, the diagonal.
    let along = edges[1].with_y(0.0).try_normalize()?;
    let width = distance(scene, middle, along)? + distance(scene, middle, -along)?;
    let opens = |way: Vec3| {
        let beyond = middle + way * (height / 3.0);
        look(scene, middle, way, height / 2.0).is_none()
            && look(scene, beyond, Vec3::Y, height * 0.52).is_none()
            && look(scene, beyond, Vec3::NEG_Y, height * 0.6).is_some()
    };
    let through = along.cross(Vec3::Y);
    ((0.3..0.75).contains(&(width / height)) && opens(through) && opens(-through)).then_some(height)
}

/// A flight is three risers of one height, each a tread behind the last, with room to walk over them.
fn stair_rise(scene: &Scene, riser: &Sample) -> Option<f32> {
    let inward = -riser.normal.with_y(0.0).try_normalize()?;
    let front = off(riser, -inward);
    let mut foot = front - Vec3::Y * distance(scene, front, Vec3::NEG_Y)?;
    let bounds = riser.triangle.bounds();
    let rise = bounds.max.y - foot.y;
    if bounds.size().with_y(0.0).length() < 2.5 * rise {
        return None;
    }
    for _ in 0..3 {
        let run = distance(scene, foot + Vec3::Y * (rise / 2.0), inward)
            .filter(|&run| run < 4.0 * rise)?;
        let over_the_tread = foot + inward * (run + 0.3 * rise) + Vec3::Y * (1.5 * rise);
        let drop = distance(scene, over_the_tread, Vec3::NEG_Y)
            .filter(|drop| (drop / rise - 0.5).abs() < 0.15)?;
        foot = over_the_tread - Vec3::Y * drop;
    }
    look(scene, foot + Vec3::Y * rise, Vec3::Y, 4.0 * rise).is_none().then_some(rise)
}
