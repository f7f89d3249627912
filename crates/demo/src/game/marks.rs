//! The marks that shots leave.

use glam::Vec3;
use octostep_spatial::{ColliderId, Hit, Placed, Scene, Target};

const MOST_MARKS: usize = 200;

/// Where a shot hit, in its collider's own space.
pub struct Mark {
    pub collider: ColliderId,
    pub point: Vec3,
    pub normal: Vec3,
}

/// The oldest gives way when there are too many.
pub fn leave(marks: &mut Vec<Mark>, hit: &Hit<Target>, scene: &Scene) {
    let collider = hit.target.collider;
    let Some(pose) = scene.get(collider).map(Placed::pose) else { return };
    let point = pose.inverse_transform_point(hit.point);
    let normal = pose.inverse_transform_point(hit.point + hit.normal) - point;
    marks.push(Mark { collider, point, normal });
    marks.drain(..marks.len().saturating_sub(MOST_MARKS));
}
