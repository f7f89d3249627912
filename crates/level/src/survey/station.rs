//! A place to stand, and what is around it.

use std::f32::consts::TAU;

use octostep_spatial::{Capsule, Ray, Scene, Side};

use super::{SLAB, StartOptions, look, solids};
use crate::glam::Vec3;

/// Directions that are tried.
const WAYS: usize = 16;
/// Metres between a capsule that starts and the floor.
const LIFT: f32 = 0.01;
/// Metres of a stride, and how many are tried in each direction. More room than that is no better.
const STRIDE: f32 = 0.5;
const STRIDES: usize = 10;
/// Metres beyond which a wall or a ceiling makes no room.
const FARTHEST_WALL: f32 = 60.0;
const HIGHEST_CEILING: f32 = 25.0;
/// Metres across. A closed space that is smaller is likely the hollow of a modular block.
const CLOSET: f32 = 4.5;
/// Directions that end at a wall indoors. The rest may be doors and windows.
const WALLED: usize = 11;
/// Directions in which a furnished room shows furniture.
const FURNISHED: usize = 2;

/// What surrounds a station.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Setting {
    /// In a slab, or behind the scenery.
    Buried,
    /// In a block, which may also be a closet or a bare room that is inside out.
    Hollow,
    Outdoors,
    Indoors,
}

#[derive(Clone, Copy, Debug)]
pub struct Station {
    pub feet: Vec3,
    pub setting: Setting,
}

impl Station {
    /// On the first surface under `point`, if a character can stand there.
    pub fn under(scene: &Scene, point: Vec3, options: &StartOptions) -> Option<Self> {
        let floor = look(scene, point, Vec3::NEG_Y, f32::INFINITY)
            .filter(|hit| options.can_walk_on(hit.normal))?;
        // On a slope the capsule's side touches before its bottom does.
        let feet =
            floor.point + Vec3::Y * (options.radius / floor.normal.y - options.radius + LIFT);
        let capsule = Capsule::standing(feet, Vec3::Y, options.height, options.radius);
        let with_a_gap = Capsule { radius: options.radius + LIFT / 2.0, ..capsule };
        (!scene.overlaps(with_a_gap, &solids()))
            .then(|| Self { feet, setting: setting_at(scene, feet, options) })
    }
}

fn setting_at(scene: &Scene, feet: Vec3, options: &StartOptions) -> Setting {
    let eye = feet + Vec3::Y * options.eye_height();
    let Some(ceiling) = look(scene, eye, Vec3::Y, f32::INFINITY) else { return Setting::Outdoors };
    let walls =
        Vec::from_iter(ways().map(|way| Some(look(scene, eye, way, FARTHEST_WALL)?.distance)));
    // Furniture stands before the wall, below eye level, and shows its front even if the walls don't.
    let is_furniture = |(way, wall): &(Vec3, &Option<f32>)| {
        let hit = look(scene, feet + Vec3::Y * options.radius, *way, wall.unwrap_or(0.0) - STRIDE);
        hit.is_some_and(|hit| hit.side == Side::Front && !options.can_walk_on(hit.normal))
    };
    let (half, other_half) = walls.split_at(WAYS / 2);
    let widths =
        half.iter().zip(other_half).map(|(a, b)| a.zip(*b).map_or(f32::INFINITY, |(a, b)| a + b));
    let width = widths.fold(0.0, f32::max);
    if width < CLOSET {
        Setting::Hollow
    } else if is_in_a_solid(scene, eye)
        && ways().zip(&walls).filter(is_furniture).count() < FURNISHED
    {
        let height = options.eye_height() + ceiling.distance;
        if width < SLAB * height { Setting::Hollow } else { Setting::Buried }
    } else if ceiling.distance < HIGHEST_CEILING && walls.iter().flatten().count() >= WALLED {
        Setting::Indoors
    } else {
        Setting::Outdoors
    }
}

/// By winding numbers: a ray from within a solid leaves more surfaces than it enters. The nearest face
/// alone can't tell, because where two blocks touch it may be either's.
fn is_in_a_solid(scene: &Scene, point: Vec3) -> bool {
    let mut hits = Vec::new();
    let leaves_one = |way: &Vec3| {
        scene.cast_ray_all(Ray::new(point, *way), &solids(), &mut hits);
        2 * hits.iter().filter(|hit| hit.side == Side::Back).count() > hits.len()
    };
    // Rays along a grid would run in the planes of its faces, so these are the odd ones.
    ways().skip(1).step_by(2).filter(leaves_one).count() > WAYS / 4
}

/// How much of the way is free in each direction, from 0 to 1.
pub struct Outlook {
    /// How far one can walk.
    walks: [f32; WAYS],
    /// How far off the thing that one sees is. Empty sky is nothing to look at, and counts as near.
    views: [f32; WAYS],
}

impl Outlook {
    pub fn at(scene: &Scene, feet: Vec3, options: &StartOptions) -> Self {
        let eye = feet + Vec3::Y * options.eye_height();
        let view = |way| {
            look(scene, eye, way, FARTHEST_WALL)
                .map_or(0.25, |hit| (hit.distance / FARTHEST_WALL).sqrt())
        };
        Self {
            walks: std::array::from_fn(|index| {
                strides(scene, feet, way(index), options) as f32 / STRIDES as f32
            }),
            views: std::array::from_fn(|index| view(way(index))),
        }
    }

    /// From 0 to 1. The roots favour room on every side over one long corridor.
    pub fn room(&self) -> f32 {
        let mean = self.walks.iter().map(|walk| walk.sqrt()).sum::<f32>() / WAYS as f32;
        mean * mean
    }

    /// The direction with the most room and the most to see, in it and to either side.
    pub fn best_way(&self) -> Vec3 {
        let worth = |index: usize| self.walks[index % WAYS] + self.views[index % WAYS];
        let fan = |index: usize| worth(index + WAYS - 1) + 2.0 * worth(index) + worth(index + 1);
        way((0..WAYS).rev().max_by(|&a, &b| fan(a).total_cmp(&fan(b))).unwrap_or(0))
    }
}

/// How many strides a walk takes before a wall, a low beam or a drop.
fn strides(scene: &Scene, mut feet: Vec3, way: Vec3, options: &StartOptions) -> usize {
    let knee = options.step_height + LIFT;
    let mut stride = || {
        let is_blocked = |height: f32| {
            look(scene, feet + Vec3::Y * height, way, STRIDE + options.radius)
                .is_some_and(|hit| !options.can_walk_on(hit.normal))
        };
        if [knee, options.height / 2.0, options.eye_height()].into_iter().any(is_blocked) {
            return None;
        }
        let ahead = feet + way * STRIDE + Vec3::Y * knee;
        feet = look(scene, ahead, Vec3::NEG_Y, 2.0 * knee)
            .filter(|hit| options.can_walk_on(hit.normal))?
            .point;
        Some(())
    };
    (0..STRIDES).map_while(|_| stride()).count()
}

fn ways() -> impl Iterator<Item = Vec3> {
    (0..WAYS).map(way)
}

/// The first is -Z.
fn way(index: usize) -> Vec3 {
    let (sin, cos) = libm::sincosf(TAU * index as f32 / WAYS as f32);
    Vec3::new(sin, 0.0, -cos)
}
