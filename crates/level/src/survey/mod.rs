//! Measures a scene with rays, as a visitor would: where to start in it, and what unit it is in.

mod cues;
mod sample;
mod scale;
mod start;
mod station;

use octostep_spatial::{Filter, Hit, Layers, Ray, Scene, Target};

pub use cues::Cue;
pub use scale::{ScaleAdvice, advise_scale};
pub use start::{Start, StartOptions, find_start};

use crate::glam::Vec3;

/// A solid that is this many times wider than it is high is a floor, and not a room that is inside out.
const SLAB: f32 = 7.0;

/// Characters are no part of a level.
fn solids() -> Filter<'static> {
    Filter::ALL.on_layers(!Layers::CHARACTERS)
}

/// The first solid surface along a ray.
fn look(scene: &Scene, from: Vec3, direction: Vec3, reach: f32) -> Option<Hit<Target>> {
    scene.cast_ray(Ray::new(from, direction).with_max_distance(reach), &solids())
}

/// The value that this share of the values is under. `None` if there are none.
fn quantile(values: impl IntoIterator<Item = f32>, share: f32) -> Option<f32> {
    let mut values = Vec::from_iter(values);
    values.sort_unstable_by(f32::total_cmp);
    values.get((values.len() as f32 * share) as usize).copied()
}

fn median(values: impl IntoIterator<Item = f32>) -> Option<f32> {
    quantile(values, 0.5)
}
