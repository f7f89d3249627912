//! Shapes against parry3d, and trees against brute force.

mod attachments;
mod awkward;
mod dynamic;
mod heightfields;
mod hulls;
mod loose;
mod octree;
mod parry;
mod scales;
mod scene;
mod snapshots;
mod triangles;

use glam::Vec3;
use octostep_shapes::{Capsule, OrientedBox, Probe, Shape, Sphere};
use octostep_spatial::{Aabb, Cast, Collider, Filter, Pose, Ray, Scene};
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

fn scene_of(collider: Collider, pose: impl Into<Pose>) -> Scene {
    let mut scene = Scene::new();
    scene.insert(collider, pose).unwrap();
    scene
}

/// Runs every kind of query `within` both scenes, and wants the same bits from each.
fn assert_same_answers(
    one: &Scene,
    other: &Scene,
    within: Aabb,
    filter: &Filter,
    random: &mut Random,
) {
    let mut hits = 0;
    for round in 0..600 {
        let (from, to) = (random.point_in(within), random.point_in(within));
        let (probe, ray) = (any_probe(round % 3, from, random), Ray::new(from, to - from));
        let answers = |scene: &Scene| {
            let (mut along, mut contacts, mut triangles) = (Vec::new(), Vec::new(), Vec::new());
            scene.cast_ray_all(ray, filter, &mut along);
            scene.contacts(probe, filter, &mut contacts);
            let around =
                Shape::from(probe).bounds().expanded(if round % 50 == 0 { 20.0 } else { 0.0 });
            scene.for_each_triangle_in_box(around, filter, |target, it| {
                triangles.push((target, it))
            });
            triangles.sort_by_key(|&(target, _)| target);
            let firsts = [
                scene.cast_ray(ray, filter),
                scene.cast(Cast::new(probe, to - from), filter),
                scene.deepest_contact(probe, filter),
                scene.closest_point(from, 3.0, filter),
            ];
            (
                firsts,
                along,
                contacts,
                triangles,
                scene.blocks_ray(ray, filter),
                scene.overlaps(probe, filter),
            )
        };
        let expected = answers(other);
        assert_eq!(answers(one), expected, "{probe:?} to {to}");
        hits += expected.0.iter().flatten().count();
    }
    assert!(hits > 30, "only {hits} hits");
}

/// Stretched and mirrored along any axes.
fn any_scale(random: &mut Random) -> Vec3 {
    random.offset(1.5).map(|factor| factor + 0.3_f32.copysign(factor))
}
