//! The start and the unit that are found for a level.

use glam::{Vec3, vec2, vec3};
use octostep_level::{
    Cue, Level, Node, Pose, Start, StartOptions, Triangle, advise_scale, find_start,
};
use octostep_spatial::{Collider, Filter, Octree, Ray, Scene};
use testbed::kit::{self, Mesh, block};

fn scene_of(mesh: &[Triangle], scale: f32) -> Scene {
    let scaled =
        Vec::from_iter(mesh.iter().map(|face| face.corners().map(|corner| corner * scale).into()));
    let mut scene = Scene::new();
    scene.insert(Collider::mesh(Octree::new(&scaled).unwrap()), Pose::IDENTITY).unwrap();
    scene
}

fn start_in(mesh: &[Triangle]) -> Start {
    find_start(&scene_of(mesh, 1.0), &StartOptions::default()).unwrap()
}

/// A storey 3 m high and 10 m square, from the origin, with a doorway in the wall at z = 0.
fn storey(floor: f32) -> Mesh {
    let parts = [
        block([0.0, -0.2, 0.0], [10.0, 0.0, 10.0]),
        block([0.0, 2.6, 0.0], [10.0, 2.8, 10.0]),
        block([0.0, 0.0, 0.0], [0.2, 2.6, 10.0]),
        block([9.8, 0.0, 0.0], [10.0, 2.6, 10.0]),
        block([0.0, 0.0, 9.8], [10.0, 2.6, 10.0]),
        block([0.0, 0.0, 0.0], [4.5, 2.6, 0.2]),
        block([5.5, 0.0, 0.0], [10.0, 2.6, 0.2]),
        block([4.5, 2.1, 0.0], [5.5, 2.6, 0.2]),
    ];
    kit::placed(parts.concat(), Vec3::Y * floor)
}

/// Houses with no way in, along a road 34 m long, all cut into small triangles.
fn street() -> Mesh {
    let house = |x: f32, z: f32| block([x, 0.0, z], [x + 6.0, 8.0, z + 6.0]);
    let houses = [-16.0, -8.0, 0.0, 8.0].into_iter().flat_map(|x| [house(x, -11.0), house(x, 5.0)]);
    houses.flatten().chain(kit::heightfield(340, 0.1, |_, _| 0.0)).collect()
}

#[track_caller]
fn assert_indoors_at(start: Start, height: f32) {
    let Vec3 { x, y, z } = start.position;
    assert!(
        (2.0..8.0).contains(&x) && (2.0..8.0).contains(&z) && (y - height).abs() < 0.02,
        "{start:?}"
    );
}

#[test]
fn a_house_starts_indoors_on_its_ground_floor_whatever_lies_around_it() {
    let lawn = kit::placed(kit::heightfield(100, 4.0, |_, _| 0.0), Vec3::NEG_Y * 0.1);
    let house = [storey(0.0), storey(3.0), storey(6.0)].concat();
    assert_indoors_at(start_in(&house), 0.0);
    assert_indoors_at(start_in(&[house.clone(), lawn].concat()), 0.0);
    let around = block([-30.0, -0.3, -30.0], [30.0, -0.1, 0.0]);
    assert_indoors_at(start_in(&[house, storey(-3.0), around].concat()), 0.0);
}

#[test]
fn a_room_starts_inside_however_its_walls_are_wound() {
    let (min, max) = ([0.0; 3], [10.0, 3.0, 10.0]);
    assert_indoors_at(start_in(&kit::room(min, max)), 0.0);
    assert_indoors_at(start_in(&block(min, max)), 0.0);
}

#[test]
fn a_thick_floor_starts_on_top() {
    let with_a_crate =
        [block([0.0; 3], [10.0, 3.0, 10.0]), block([4.0, 3.0, 4.0], [5.0, 4.0, 5.0])].concat();
    for floor in [block([0.0; 3], [40.0, 3.0, 40.0]), with_a_crate] {
        assert!(start_in(&floor).position.y > 3.0);
    }
}

#[test]
fn a_street_starts_on_the_road_and_not_in_a_house_or_on_one() {
    let start = start_in(&street());
    assert!(start.position.y < 0.02);
    let above = Ray::new(start.position + Vec3::Y, Vec3::Y);
    assert!(!scene_of(&street(), 1.0).blocks_ray(above, &Filter::ALL), "{start:?}");
}

#[test]
fn a_stack_of_blocks_starts_on_one_and_not_in_one() {
    let cells =
        (0..48_u8).map(|cell| Vec3::from([cell % 4, cell / 16, cell / 4 % 4].map(f32::from)) * 3.0);
    let stack = Vec::from_iter(
        cells.flat_map(|corner| block(corner, corner + 3.0)).chain(kit::floor(20.0)),
    );
    let start = start_in(&stack);
    assert!(
        !scene_of(&stack, 1.0)
            .blocks_ray(Ray::new(start.position + Vec3::Y, Vec3::Y), &Filter::ALL),
        "{start:?}"
    );
}

#[test]
fn a_furnished_room_whose_walls_face_out_starts_indoors_though_it_has_a_garden() {
    let cupboards = [[0.1, 1.0], [0.1, 5.0], [8.7, 1.0], [8.7, 5.0]]
        .map(|[x, z]| block([x, 0.0, z], [x + 1.2, 1.4, z + 3.0]));
    let sofas = [1.5, 8.0].map(|z| block([2.5, 0.0, z], [7.5, 0.9, z + 0.8]));
    assert_indoors_at(
        start_in(
            &[
                block([0.0; 3], [10.0, 2.6, 10.0]),
                cupboards.concat(),
                sofas.concat(),
                kit::floor(40.0),
            ]
            .concat(),
        ),
        0.0,
    );
}

#[test]
fn a_start_faces_into_the_room() {
    let scene = scene_of(&kit::room([0.0; 3], [3.0, 2.5, 20.0]), 1.0);
    let options = StartOptions::default();
    assert!(Start::at(&scene, vec3(1.5, 0.0, 1.0), &options).facing.z > 0.99);
    assert!(Start::at(&scene, vec3(1.5, 0.0, 19.0), &options).facing.z < -0.99);
}

#[test]
fn a_designers_spawn_comes_first_and_a_level_with_no_floor_has_no_start() {
    let mut level = Level::default();
    level.nodes.push_mut(Node::new("wall")).triangles =
        kit::wall(vec2(0.0, 0.0), vec2(9.0, 0.0), 3.0);
    let (scene, _) = level.to_scene().unwrap();
    assert_eq!(level.start(&scene, &StartOptions::default()), None);
    assert_eq!(
        (find_start(&Scene::new(), &StartOptions::default()), advise_scale(&Scene::new())),
        (None, None)
    );
    level.nodes.push_mut(Node::new("spawn")).pose =
        Pose::at(Vec3::ONE).turned(Vec3::X, 90_f32.to_radians());
    let start = level.start(&scene, &StartOptions::default()).unwrap();
    assert_eq!((start.position, start.facing.y), (Vec3::ONE, 0.0));
    assert!(start.facing.is_normalized());
}

/// A mesh in metres needs no advice, and in each other unit is told the factor that undoes it.
#[track_caller]
fn assert_units_are_found(mesh: &[Triangle], factors: &[f64], cue: Cue) {
    assert_eq!(advise_scale(&scene_of(mesh, 1.0)), None);
    for &factor in factors {
        let advice = advise_scale(&scene_of(mesh, factor.recip() as f32));
        assert_eq!(
            advice.map(|advice| (advice.factor, advice.cue)),
            Some((factor, cue)),
            "{advice:?}"
        );
    }
}

#[test]
fn doors_stairs_and_headroom_give_the_unit() {
    let all = [0.001, 0.01, 0.0254, 0.1, 10.0, 100.0];
    assert_units_are_found(&[storey(0.0), kit::floor(15.0)].concat(), &all, Cue::Doors);
    assert_units_are_found(
        &[kit::stairs(2.0, 10, 0.18, 0.28), kit::floor(9.0)].concat(),
        &all,
        Cue::Stairs,
    );
    assert_units_are_found(&kit::room([0.0; 3], [4.6, 2.6, 3.5]), &all, Cue::Headroom);
    assert_units_are_found(&block([0.0; 3], [4.6, 2.6, 3.5]), &all, Cue::Headroom);
}

#[test]
fn without_them_walls_and_size_do() {
    assert_units_are_found(&street(), &[0.001, 0.01, 100.0], Cue::Walls);
    assert_units_are_found(&kit::floor(30.0), &[0.001, 0.01, 100.0], Cue::Size);
}

#[test]
fn levels_that_are_only_wide_small_low_or_tall_are_left_alone() {
    let hills =
        kit::heightfield(250, 8.0, |x, z| 20.0 * libm::sinf(x / 90.0) * libm::cosf(z / 70.0));
    let blockout = [kit::floor(400.0), block([0.0; 3], [60.0, 4.0, 1.0])].concat();
    let yard = [kit::floor(2.0), block([-2.0, 0.0, -2.0], [2.0, 2.0, -1.9])].concat();
    let dais = [kit::floor(30.0), block([0.0; 3], [8.0, 0.2, 8.0])].concat();
    let tower = [kit::floor(30.0), block([0.0; 3], [20.0, 200.0, 20.0])].concat();
    for mesh in [hills, blockout, yard, dais, tower, block([0.0; 3], [40.0, 1.0, 40.0])] {
        assert_eq!(advise_scale(&scene_of(&mesh, 1.0)), None);
    }
}
