//! Shapes against parry3d, and trees against brute force.

mod attachments;
mod awkward;
mod dynamic;
mod octree;
mod parry;
mod scene;
mod snapshots;
mod triangles;

use glam::Vec3;
use octostep_shapes::{Capsule, OrientedBox, Probe, Shape, Sphere};
use testbed::random::Random;

fn any_shape(kind: usize, center: Vec3, random: &mut Random) -> Shape {
    let axis = random.offset(1.0);
    let radius = random.between(0.05, 0.8);
    let rotation = random.pose(0.0).rotation;
    match kind {
        0 => Capsule::new(center - axis, center + axis, radius).into(),
        1 => Sphere::new(center, radius).into(),
        2 => OrientedBox::new(center, axis.abs() + 0.05, rotation).into(),
        _ => random.triangle(center, 2.0).into(),
    }
}

fn any_probe(kind: usize, center: Vec3, random: &mut Random) -> Probe {
    match any_shape(kind, center, random) {
        Shape::Capsule(capsule) => capsule.into(),
        Shape::Box(cuboid) => cuboid.into(),
        _ => center.into(),
    }
}
