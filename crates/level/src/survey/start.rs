//! A good place to start, in a level whose designer marked none.
//!
//! Places are tried beside walls, because that is where the building is, however much ground lies
//! around it, and a roof has few. They are tried on open floor too, for levels with no walls.

use octostep_spatial::Scene;

use super::sample::{self, Sample, Surfaces};
use super::station::{Outlook, Setting, Station};
use super::{look, median, solids};
use crate::Level;
use crate::glam::Vec3;

/// How many places are tried beside walls, to either side of each, and on open floor.
const WALL_SAMPLES: usize = 384;
const FLOOR_SAMPLES: usize = 192;
/// Metres from its wall, at most, that a place is tried.
const FROM_WALL: f32 = 4.0;
/// A level is a building if this share of the places in front of its walls is indoors.
const BUILDING: f32 = 0.2;
/// The share of all places by walls that is outdoors if there is ground around it, and not only a sill or a porch.
const GROUND: f32 = 0.08;
/// Metres of height within which places are on one storey.
const STOREY: f32 = 0.75;
/// The main floor has at least this share of the room that the roomiest storey has.
const MAIN_FLOOR: f32 = 0.6;
/// What a place on open floor adds to its storey, beside one by a wall. Roofs are open floor.
const OPEN_FLOOR: f32 = 0.25;

/// The character that a start must suit. The default is the controller's default.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct StartOptions {
    /// Its radius in metres; 0.3.
    pub radius: f32,
    /// Its height in metres; 1.8.
    pub height: f32,
    /// The highest step that it walks up, in metres; 0.4.
    pub step_height: f32,
    /// The steepest slope that it stands on, in radians; 50°.
    pub max_slope: f32,
}

impl Default for StartOptions {
    fn default() -> Self {
        Self { radius: 0.3, height: 1.8, step_height: 0.4, max_slope: 50.0_f32.to_radians() }
    }
}

impl StartOptions {
    pub(super) fn eye_height(&self) -> f32 {
        self.height * 0.9
    }

    pub(super) fn can_walk_on(&self, normal: Vec3) -> bool {
        normal.y >= libm::cosf(self.max_slope)
    }
}

/// Where a player starts, and which way they look.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Start {
    /// The feet.
    pub position: Vec3,
    /// A horizontal unit vector.
    pub facing: Vec3,
}

impl Start {
    /// At `position`, facing the way that has the most room and the most to see.
    #[must_use]
    pub fn at(scene: &Scene, position: Vec3, options: &StartOptions) -> Self {
        Self { position, facing: Outlook::at(scene, position, options).best_way() }
    }
}

impl Level {
    /// The first of its [spawns](Self::spawns), or else what [`find_start`] finds in its `scene`.
    #[must_use]
    pub fn start(&self, scene: &Scene, options: &StartOptions) -> Option<Start> {
        let Some(spawn) = self.spawns().first().copied() else { return find_start(scene, options) };
        // A spawn that looks straight up or down says nothing about the way to face.
        let level = Some(spawn.facing.with_y(0.0)).filter(|facing| facing.length() > 0.01);
        Some(match level {
            Some(facing) => Start { position: spawn.position, facing: facing.normalize() },
            None => Start::at(scene, spawn.position, options),
        })
    }
}

/// A place on the main floor, indoors if the scene is a building, with room to walk, and facing into
/// that room. `None` if there is nowhere to stand. Y is up, and the same scene gives the same start.
///
/// ```
/// # #[cfg(feature = "obj")] {
/// use octostep_level::{Level, StartOptions, find_start};
///
/// let level = Level::from_bytes(b"v 0 2 0\nv 0 2 20\nv 20 2 20\nv 20 2 0\nf 1 2 3 4\n")?;
/// let (scene, _) = level.to_scene()?;
/// let start = find_start(&scene, &StartOptions::default()).unwrap();
/// assert!((start.position.y - 2.0).abs() < 0.02);
/// # }
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[must_use]
pub fn find_start(scene: &Scene, options: &StartOptions) -> Option<Start> {
    let [walls, floors] =
        sample::take(scene, [(Surfaces::Walls, WALL_SAMPLES), (Surfaces::Floors, FLOOR_SAMPLES)]);
    let under = |point| Station::under(scene, point, options);
    let [in_front, behind] = [1.0, -1.0].map(|side| {
        Vec::from_iter(walls.iter().filter_map(|wall| under(beside(scene, wall, side, options))))
    });
    let by_walls = [&in_front[..], &behind].concat();
    let in_the_open = Vec::from_iter(
        floors.iter().filter_map(|floor| under(floor.point + Vec3::Y * options.radius)),
    );

    let setting = best_setting(&in_front, &by_walls, &in_the_open);
    let weighted = [(&by_walls, 1.0), (&in_the_open, OPEN_FLOOR)].into_iter().flat_map(
        |(stations, weight)| {
            let fit = stations.iter().filter(move |station| station.setting == setting);
            fit.map(move |station| Candidate::new(scene, station.feet, weight, options))
        },
    );
    let candidates = Vec::from_iter(weighted);
    let height = main_floor(&candidates, ground_outside(&by_walls))?;
    let on_it = candidates.iter().filter(|candidate| (candidate.feet.y - height).abs() < STOREY);
    let best = on_it.rev().max_by(|a, b| a.room.total_cmp(&b.room))?;
    Some(Start::at(scene, best.feet, options))
}

/// A point in front of a wall or, for a `side` of -1, behind it, and no more than half way to the next.
fn beside(scene: &Scene, wall: &Sample, side: f32, options: &StartOptions) -> Vec3 {
    let (way, nearest) = (wall.normal.with_y(0.0).normalize_or_zero() * side, 1.5 * options.radius);
    let across = look(scene, wall.point + way * nearest, way, 2.0 * FROM_WALL);
    wall.point + way * (nearest + wall.share * across.map_or(FROM_WALL, |hit| hit.distance / 2.0))
}

/// The height of the ground around the walls, if there is any.
fn ground_outside(by_walls: &[Station]) -> Option<f32> {
    let outside = by_walls.iter().filter(|station| station.setting == Setting::Outdoors);
    let is_enough = outside.clone().count() as f32 >= GROUND * by_walls.len() as f32;
    median(outside.map(|station| station.feet.y)).filter(|_| is_enough)
}

/// The fronts of a building's walls face its rooms. Those of a street's closed houses face the street.
fn best_setting(in_front: &[Station], by_walls: &[Station], in_the_open: &[Station]) -> Setting {
    use Setting::{Buried, Hollow, Indoors, Outdoors};
    let count = |stations: &[Station], setting| {
        stations.iter().filter(|it| it.setting == setting).count() as f32
    };
    let indoors = count(in_front, Indoors);
    if indoors > 0.0 && indoors >= BUILDING * (indoors + count(in_front, Outdoors)) {
        return Indoors;
    }
    // With nowhere to stand outside its walls, a box that is inside out can only be meant as a room.
    let by_the_walls =
        [Outdoors, Indoors, Hollow].into_iter().find(|&it| count(by_walls, it) > 0.0);
    let in_the_open =
        [Indoors, Outdoors, Hollow].into_iter().find(|&it| count(in_the_open, it) > 0.0);
    by_the_walls.or(in_the_open).unwrap_or(Buried)
}

struct Candidate {
    feet: Vec3,
    /// From 0 to 1.
    room: f32,
    /// What it adds to its storey.
    weight: f32,
}

impl Candidate {
    fn new(scene: &Scene, feet: Vec3, weight: f32, options: &StartOptions) -> Self {
        // Nobody means to start under water, or by setting off a trigger.
        let mut volumes = Vec::new();
        let body =
            octostep_spatial::Capsule::standing(feet, Vec3::Y, options.height, options.radius);
        scene.volumes_at(body, &solids(), &mut volumes);
        let room =
            Outlook::at(scene, feet, options).room() * if volumes.is_empty() { 1.0 } else { 0.01 };
        Self { feet, room, weight: weight * room }
    }
}

/// The height of a storey with much room: of those, the nearest to the `ground` outside, or else the lowest.
fn main_floor(candidates: &[Candidate], ground: Option<f32>) -> Option<f32> {
    let room_at = |height: f32| -> f32 {
        let near = candidates.iter().filter(|other| (other.feet.y - height).abs() < STOREY / 2.0);
        near.map(|other| other.weight).sum()
    };
    let storeys = Vec::from_iter(candidates.iter().map(|it| (it.feet.y, room_at(it.feet.y))));
    let most = storeys.iter().map(|&(_, room)| room).fold(0.0, f32::max);
    let roomy =
        storeys.iter().filter(|(_, room)| *room >= MAIN_FLOOR * most).map(|&(height, _)| height);
    let remoteness = |height: &f32| ground.map_or(*height, |ground| (height - ground).abs());
    roomy.min_by(|a, b| remoteness(a).total_cmp(&remoteness(b)))
}
