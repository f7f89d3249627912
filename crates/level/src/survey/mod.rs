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

/// Characters are no part of a level.
fn solids() -> Filter<'static> {
    Filter::ALL.on_layers(!Layers::CHARACTERS)
}

/// The first solid surface along a ray.
fn look(scene: &Scene, from: Vec3, direction: Vec3, reach: f32) -> Option<Hit<Target>> {
    scene.cast_ray(Ray::new(from, direction).with_max_distance(reach), &solids())
}

/// `None` if there are no values.
fn median(values: impl IntoIterator<Item = f32>) -> Option<f32> {
    let mut values = Vec::from_iter(values);
    values.sort_unstable_by(f32::total_cmp);
    values.get(values.len() / 2).copied()
}
