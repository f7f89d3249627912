//! Snapshots of scenes that things join and leave.

use glam::{Vec2, Vec3, vec3};
use octostep_spatial::{
    Aabb, Capsule, Collider, ColliderId, Filter, Layers, Octree, Pose, Ray, Scene, SceneError,
};
use testbed::random::Random;
use testbed::terrain::{heap, hills};
use tests::build::field;

use crate::{any_scale, assert_same_answers, scene_of};

const NEAR: ColliderId = ColliderId(1);
const FAR: ColliderId = ColliderId(2);

fn player(height: f32) -> Collider {
    Collider::character(Capsule::standing(Vec3::ZERO, Vec3::Y, height, 0.3))
}

fn block() -> Collider {
    Collider::solid(Aabb::new(Vec3::NEG_ONE, Vec3::splat(2.0)))
}

#[test]
fn characters_join_and_leave_with_a_snapshot() {
    let mut server = Scene::new();
    server.insert_as(FAR, player(1.0).with_layers(Layers(4)).with_user_data(9), Vec3::X).unwrap();
    let mut client = Scene::new();
    client.insert_as(NEAR, player(1.8), Vec3::ZERO).unwrap();
    client.restore(&server.snapshot()).unwrap();
    assert_eq!(client.snapshot(), server.snapshot());
    assert!(client.overlaps(Vec3::X + Vec3::Y * 0.5, &Filter::ALL.on_layers(Layers(4))));
}

#[test]
fn only_a_collider_that_had_moved_is_missed_and_a_snapshot_can_forget_it() {
    let mut scene = Scene::new();
    let [chunk, door] = [(); 2].map(|()| scene.insert(block(), Pose::IDENTITY).unwrap());
    scene.move_to(door, Vec3::X).unwrap();
    let mut snapshot = scene.snapshot();
    scene.remove(chunk).unwrap();
    scene.restore(&snapshot).unwrap();

    scene.remove(door).unwrap();
    scene.insert_as(NEAR, player(1.8), Vec3::ZERO).unwrap();
    let before = scene.snapshot();
    assert_eq!(scene.restore(&snapshot), Err(SceneError::NoSuchCollider(door)));
    assert_eq!(scene.snapshot(), before);
    snapshot.retain(|id| id != door);
    scene.restore(&snapshot).unwrap();
    assert!(scene.is_empty());
}

#[test]
fn a_spawn_that_is_replayed_gets_the_same_id() {
    let mut scene = Scene::new();
    let snapshot = scene.snapshot();
    let first = scene.insert(player(1.8), Vec3::ZERO).unwrap();
    scene.restore(&snapshot).unwrap();
    assert_eq!(scene.insert(player(1.8), Vec3::ZERO), Ok(first));
}

#[test]
fn a_shot_at_the_past_meets_what_was_there_at_the_size_that_it_had() {
    let mut scene = Scene::new();
    scene.insert_as(NEAR, player(1.8), Vec3::X * 5.0).unwrap();
    scene.insert_as(FAR, player(1.8), Vec3::X * 7.0).unwrap();
    let wall = scene.insert(block(), Vec3::X * 20.0).unwrap();
    let past = scene.snapshot();
    scene.replace(NEAR, player(1.0)).unwrap();
    scene.remove(FAR).unwrap();
    scene.set_enabled(wall, false).unwrap();
    let shield = scene.insert(block(), Vec3::X * 2.0).unwrap();

    let hit_by_a_head_shot = |filter: &Filter| {
        let mut hits = Vec::new();
        scene.cast_ray_all(Ray::new(vec3(0.0, 1.6, 0.0), Vec3::X), filter, &mut hits);
        Vec::from_iter(hits.iter().map(|hit| hit.target.collider))
    };
    let then = Filter::ALL.as_of(&past);
    assert_eq!(hit_by_a_head_shot(&Filter::ALL), [shield]);
    assert_eq!(hit_by_a_head_shot(&then), [NEAR, FAR, wall]);
    assert_eq!(hit_by_a_head_shot(&then.without(&[NEAR])), [FAR, wall]);
    assert_eq!(hit_by_a_head_shot(&then.only_at(NEAR, Pose::at(Vec3::X))), [NEAR]);
    assert_eq!(hit_by_a_head_shot(&then.only_at(NEAR, Pose::at(Vec3::Z))), []);
}

#[test]
fn hulls_heightfields_and_scaled_meshes_are_found_where_they_were_and_are_put_back() {
    let (mut random, within) = (Random::new(1), Aabb::from_center(Vec3::ZERO, Vec3::splat(6.0)));
    let colliders = [
        Collider::convex(&[(); 30].map(|()| random.offset(4.0))).unwrap(),
        Collider::heightfield(field([9, 9], Vec2::ONE, |x, z| hills(x, z) * 0.2)),
        Collider::mesh(Octree::new(&heap(1)).unwrap()),
    ];
    for collider in colliders {
        let pose = random.pose(1.0);
        let before = scene_of(collider.with_scale(any_scale(&mut random)), pose);
        let (mut scene, past) = (before.clone(), before.snapshot());
        let id = scene.iter().next().unwrap().id();
        scene.begin_tick(0.1).unwrap();
        scene.move_to(id, random.pose(90.0)).unwrap();
        for filter in [Filter::ALL.as_of(&past), Filter::ALL.only_at(id, pose)] {
            assert_same_answers(&scene, &before, within, &filter, &mut random);
        }
        scene.restore(&past).unwrap();
        assert_same_answers(&scene, &before, within, &Filter::ALL, &mut random);
    }
}
