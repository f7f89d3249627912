//! Small scenes of boxes, each of which asks one thing of the navmesh or the follower.

use octostep_controller::BodySettings;
use octostep_controller::glam::{Vec3, vec3};
use octostep_controller::spatial::{Aabb, Collider, Filter, Octree, Pose, Scene, Sphere, Triangle};
use rerecast::RegionId;

use crate::bake::voxelize;
use crate::chase::{CHASERS, chase};
use crate::error::BakeError;
use crate::grid::{Grid, RADIUS};
use crate::navmesh::Navmesh;
use crate::outlines::outlines;
use crate::trial::{Company, trial};
use crate::trip::Outcome;
use crate::{EVERYWHERE, house, settings};

type Corners = ([f32; 3], [f32; 3]);

const FLOOR: Corners = ([0.0, -0.2, 0.0], [8.0, 0.0, 4.0]);
const WEST: Vec3 = vec3(1.0, 0.0, 2.0);
const EAST: Vec3 = vec3(7.0, 0.0, 2.0);

fn boxes(parts: &[Corners]) -> Scene {
    let mut scene = Scene::new();
    for &(min, max) in parts {
        scene.insert(Collider::solid(Aabb::new(min.into(), max.into())), Pose::IDENTITY).unwrap();
    }
    scene
}

fn body(change: impl FnOnce(&mut BodySettings)) -> BodySettings {
    let mut body = BodySettings::default();
    change(&mut body);
    body
}

/// The length of the path between two points, which must both be on the navmesh.
fn distance(scene: &Scene, body: &BodySettings, from: Vec3, to: Vec3) -> Option<f32> {
    let navmesh = Navmesh::new(scene, body, EVERYWHERE).unwrap();
    navmesh.distance(navmesh.locate(from).unwrap(), navmesh.locate(to).unwrap())
}

fn outcomes(mut scene: Scene, routes: &[[Vec3; 2]], company: Company) -> Vec<Outcome> {
    let navmesh = Navmesh::new(&scene, &settings().body, EVERYWHERE).unwrap();
    let routes: Vec<_> =
        routes.iter().map(|route| route.map(|end| navmesh.locate(end).unwrap())).collect();
    let records = trial(&routes, company, &settings(), &navmesh, &mut scene).unwrap();
    records.iter().map(|record| record.outcome).collect()
}

#[test]
fn a_door_lets_through_only_a_body_that_fits() {
    let scene = boxes(&[
        FLOOR,
        ([4.0, 0.0, 0.0], [4.2, 4.0, 1.5]),
        ([4.0, 2.0, 1.5], [4.2, 4.0, 2.5]),
        ([4.0, 0.0, 2.5], [4.2, 4.0, 4.0]),
    ]);
    assert!(distance(&scene, &BodySettings::default(), WEST, EAST).is_some());
    assert_eq!(distance(&scene, &body(|body| body.radius = 0.55), WEST, EAST), None);
    assert_eq!(distance(&scene, &body(|body| body.height = 2.1), WEST, EAST), None);
}

#[test]
fn a_step_connects_only_up_to_the_step_height() {
    let step = |height| boxes(&[FLOOR, ([4.0, 0.0, 0.0], [8.0, height, 4.0])]);
    let (low, high) = (EAST.with_y(0.37), EAST.with_y(0.43));
    assert_eq!(outcomes(step(low.y), &[[WEST, low]], Company::Alone), [Outcome::Arrived]);
    assert_eq!(distance(&step(high.y), &BodySettings::default(), WEST, high), None);
    assert!(distance(&step(high.y), &body(|body| body.step_height = 0.5), WEST, high).is_some());
}

#[test]
fn a_slope_is_walkable_up_to_the_limit_whichever_way_it_is_wound() {
    let (a, b, c) = (Vec3::ZERO, vec3(0.0, 0.0, 6.0), vec3(6.0, 6.0, 0.0));
    for triangle in [Triangle::new(a, b, c), Triangle::new(c, b, a)] {
        let mut scene = Scene::new();
        scene.insert(Collider::mesh(Octree::new(&[triangle]).unwrap()), Pose::IDENTITY).unwrap();
        let bake = |degrees: f32| {
            Navmesh::new(&scene, &body(|body| body.max_slope = degrees.to_radians()), EVERYWHERE)
        };
        assert!(bake(46.0).is_ok());
        assert!(matches!(bake(44.0), Err(BakeError::NothingWalkable)));
    }
}

#[test]
fn a_wall_that_the_body_ignores_is_not_in_the_way() {
    let mut scene = boxes(&[FLOOR]);
    let wall = Collider::solid(Aabb::new(vec3(4.0, 0.0, 0.0), vec3(4.2, 4.0, 4.0)));
    let wall = scene.insert(wall, Pose::IDENTITY).unwrap();
    assert_eq!(distance(&scene, &BodySettings::default(), WEST, EAST), None);
    assert!(
        distance(&scene, &body(|body| body.ignored_colliders.push(wall)), WEST, EAST).is_some()
    );
}

#[test]
fn the_way_to_the_storey_above_is_by_the_stairs() {
    let (scene, below) = (house::scene().unwrap(), vec3(10.0, 0.0, 2.5));
    let above = below.with_y(house::LOFT);
    assert!(distance(&scene, &BodySettings::default(), below, above).unwrap() > 15.0);
    let routes = [[below, above], [above, below]];
    assert_eq!(outcomes(scene, &routes, Company::Alone), [Outcome::Arrived; 2]);
}

#[test]
fn storeys_with_the_same_plan_are_told_apart() {
    // The path goes round one end of this wall on the way out, and again on the storey above.
    let mut parts = vec![
        ([0.0, -0.2, 0.0], [10.0, 0.0, 6.0]),
        ([0.0, 2.3, 0.0], [10.0, 2.5, 4.0]),
        ([0.0, 2.3, 4.0], [2.0, 2.5, 6.0]),
        ([0.0, 0.0, 1.9], [8.0, 5.0, 2.1]),
    ];
    parts.extend(
        (1..=10_u8)
            .map(f32::from)
            .map(|stair| ([6.0 - 0.4 * stair, 0.0, 4.0], [6.4 - 0.4 * stair, 0.25 * stair, 6.0])),
    );
    let route = [vec3(1.0, 0.0, 1.0), vec3(1.0, 2.5, 1.0)];
    assert_eq!(outcomes(boxes(&parts), &[route], Company::Alone), [Outcome::Arrived]);
}

#[test]
fn a_region_with_a_hole_is_cut_in_two() {
    let scene = boxes(&[FLOOR, ([3.9, 0.0, 1.9], [4.1, 4.0, 2.1])]);
    let mut triangles = Vec::new();
    scene
        .for_each_triangle_in_box(EVERYWHERE, &Filter::ALL, |_, triangle| triangles.push(triangle));
    let body = BodySettings::default();
    let grid = Grid::new(&body, Aabb::new(Vec3::NEG_Y, vec3(8.0, 4.0, 4.0))).unwrap();
    let mut floor = voxelize(&triangles, &grid, body.max_slope).unwrap();
    floor.erode_walkable_area(RADIUS);
    // Recast seldom makes such a region, so this puts all of the floor around the pillar in one.
    floor.max_region = RegionId::from_bits_retain(1);
    for (span, area) in floor.spans.iter_mut().zip(&floor.areas) {
        span.region = if area.is_walkable() { floor.max_region } else { RegionId::NONE };
    }
    let halves = outlines(&mut floor);
    assert_eq!(halves.contours.len(), 2);
    assert!(halves.into_polygon_mesh(6).is_ok());
}

#[test]
fn two_groups_get_past_each_other_in_a_door() {
    let scene =
        boxes(&[FLOOR, ([4.0, 0.0, 0.0], [4.2, 4.0, 1.3]), ([4.0, 0.0, 2.7], [4.2, 4.0, 4.0])]);
    let across = [-1.2, -0.6, 0.0, 0.6, 1.2].map(|z| Vec3::Z * z);
    let there_and_back = |side| [[WEST + side, EAST + side], [EAST + side, WEST + side]];
    let routes: Vec<_> = across.into_iter().flat_map(there_and_back).collect();
    assert_eq!(outcomes(scene, &routes, Company::Crowd), [Outcome::Arrived; 10]);
}

#[test]
fn a_trip_that_is_stopped_by_what_the_navmesh_lacks_fails() {
    let mut scene =
        boxes(&[FLOOR, ([0.0, 0.0, 0.0], [8.0, 4.0, 1.0]), ([0.0, 0.0, 3.0], [8.0, 4.0, 4.0])]);
    scene.insert(Collider::solid(Sphere::new(vec3(4.0, 0.9, 2.0), 1.0)), Pose::IDENTITY).unwrap();
    assert_eq!(outcomes(scene, &[[WEST, EAST]], Company::Alone), [Outcome::Wall]);
}

#[test]
fn the_chase_ends_with_everyone_in_the_loft() {
    let (mut scene, cast) = (house::scene().unwrap(), house::cast());
    let navmesh = Navmesh::new(&scene, &settings().body, EVERYWHERE).unwrap();
    let ending = chase(&cast, &settings(), &navmesh, &mut scene).unwrap();
    assert!(ending.player.distance(cast.refuge) < 2.0);
    assert_eq!(ending.near.len(), CHASERS);
    assert!(ending.near.iter().all(|feet| (feet.y - house::LOFT).abs() < 0.1));
}

#[test]
fn a_scene_that_is_empty_tiny_or_vast_is_refused() {
    let bake = |parts| Navmesh::new(&boxes(parts), &BodySettings::default(), EVERYWHERE);
    assert!(matches!(bake(&[]), Err(BakeError::Empty)));
    assert!(matches!(bake(&[([0.0; 3], [0.5; 3])]), Err(BakeError::NothingWalkable)));
    assert!(matches!(bake(&[([0.0; 3], [900.0, 1.0, 900.0])]), Err(BakeError::TooLarge { .. })));
    assert!(matches!(bake(&[([0.0; 3], [1.0, 2000.0, 1.0])]), Err(BakeError::TooLarge { .. })));
}
