use octostep_spatial::{Cast, Filter, Scene, Sphere, StartOverlap};

use crate::glam::Vec3;

/// Sweeps a camera out by `offset`, as a sphere around its near plane, and returns where it stops.
///
/// [`Body::filter`](crate::Body::filter) leaves out the character that the sphere starts in.
#[must_use]
pub fn camera_boom(scene: &Scene, camera: Sphere, offset: Vec3, filter: &Filter) -> Vec3 {
    if !offset.is_finite() {
        return camera.center;
    }
    let cast = Cast::new(camera, offset).with_start_overlap(StartOverlap::IgnoreIfLeaving);
    let hit = scene.cast(cast, filter);
    camera.center + hit.map_or(offset, |hit| offset.normalize_or_zero() * hit.distance)
}
