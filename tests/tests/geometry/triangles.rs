//! The scene's query for the triangles in a box.

use glam::{Vec3, vec3};
use octostep_shapes::contact;
use octostep_spatial::{
    Aabb, Collider, ColliderId, Filter, Octree, OctreeOptions, Pose, Scene, Sphere, Target,
    Triangle, VolumeKind,
};
use testbed::kit::{floor, placed};
use testbed::random::Random;
use testbed::terrain::heap;

fn triangles_in(scene: &Scene, bounds: Aabb, filter: &Filter) -> Vec<(Target, Triangle)> {
    let mut found = Vec::new();
    scene.for_each_triangle_in_box(bounds, filter, |target, triangle| {
        found.push((target, triangle))
    });
    found
}

#[test]
fn it_gives_each_triangle_that_touches_the_box_once_and_in_world_space() {
    let (mut random, mesh) = (Random::new(1), heap(3));
    let tags: Vec<_> = (0..mesh.len()).map(|index| index as u16 % 3).collect();
    let octree = Octree::with_options(&mesh, &tags, &OctreeOptions::default()).unwrap();
    let pose = Pose::at(vec3(40.0, -3.0, 7.0)).turned(vec3(1.0, 2.0, 3.0), 0.8);
    let mut scene = Scene::new();
    scene.insert(Collider::mesh(octree), pose).unwrap();
    let (in_world, mut touched) = (placed(mesh, pose), 0);
    for _ in 0..300 {
        let bounds = Aabb::from_center(
            pose.translation + random.offset(9.0),
            random.offset(3.0).abs() + 0.01,
        );
        let mut is_found = vec![false; in_world.len()];
        for (target, triangle) in triangles_in(&scene, bounds, &Filter::ALL.without_tags(&[1])) {
            let index = target.triangle.unwrap() as usize;
            assert!(!std::mem::replace(&mut is_found[index], true));
            assert!(tags[index] != 1 && triangle.bounds().overlaps(&bounds));
            let corners = triangle.corners().into_iter().zip(in_world[index].corners());
            corners.for_each(|(found, expected)| assert!(found.distance(expected) < 1e-4));
        }
        for (index, triangle) in in_world.iter().enumerate() {
            if tags[index] != 1 && contact(bounds.expanded(-0.001), *triangle).is_some() {
                assert!(is_found[index]);
                touched += 1;
            }
        }
    }
    assert!(touched > 300);
}

#[test]
fn boxes_have_triangles_and_round_things_volumes_and_bad_bounds_have_none() {
    let mut scene = Scene::from(Octree::new(&floor(9.0)).unwrap());
    let cube = Aabb::from_center(Vec3::ZERO, Vec3::ONE);
    scene.insert_as(ColliderId(1), Collider::solid(cube), Vec3::Y).unwrap();
    scene.insert(Collider::solid(Sphere::new(Vec3::ZERO, 1.0)), Vec3::Y).unwrap();
    scene.insert(Collider::volume(VolumeKind::Water, cube), Vec3::Y).unwrap();
    let count = |bounds, filter: &Filter| triangles_in(&scene, bounds, filter).len();
    let everywhere = Aabb::new(Vec3::MIN, Vec3::MAX);
    assert_eq!(count(everywhere, &Filter::ALL), 14);
    assert_eq!(count(everywhere, &Filter::ALL.without(&[ColliderId(1)])), 2);
    assert_eq!(count(cube, &Filter::ALL.only_at(ColliderId(1), Pose::at(Vec3::X * 50.0))), 0);
    for bad in [Aabb::EMPTY, Aabb::new(Vec3::NAN, Vec3::ONE), Aabb::new(Vec3::ZERO, Vec3::INFINITY)]
    {
        assert_eq!(count(bad, &Filter::ALL), 0);
    }
}
