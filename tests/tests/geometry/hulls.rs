use std::f32::consts::TAU;

use glam::{Vec2, Vec3, vec3};
use octostep_spatial::{
    Aabb, Capsule, Cast, Collider, ConvexHull, Filter, HullError, Octree, OrientedBox, Probe, Ray,
    Region, Side, Sphere, StartOverlap, Triangle,
};
use testbed::kit::{block, on_circle};
use testbed::random::Random;
use tests::build::{field, surface_of};

use crate::{any_probe, any_scale, scene_of};

fn cube(min: Vec3, max: Vec3) -> ConvexHull {
    ConvexHull::new(&Vec::from_iter(block(min, max).iter().flat_map(Triangle::corners))).unwrap()
}

#[test]
fn from_outside_a_hull_is_the_mesh_of_its_surface() {
    let (mut random, mut hits) = (Random::new(1), 0);
    for round in 0..3000 {
        let points = Vec::from_iter((0..4 + round % 60).map(|_| random.offset(1.0)));
        let (hull, pose) = (
            Collider::convex(&points).unwrap().with_scale(any_scale(&mut random)),
            random.pose(0.0),
        );
        let mesh = Collider::mesh(Octree::new(&surface_of(&hull, Vec3::ZERO)).unwrap());
        let from = random.direction() * 6.0;
        let (probe, motion) =
            (any_probe(round % 3, from, &mut random), (random.offset(2.0) - from) * 2.0);
        let [ours, theirs] = [hull, mesh].map(|collider| {
            let scene = scene_of(collider, pose);
            [
                scene.cast_ray(Ray::new(from, motion), &Filter::ALL),
                scene.cast(Cast::new(probe, motion), &Filter::ALL),
                scene.closest_point(from, 9.0, &Filter::ALL),
            ]
        });
        assert_eq!(ours.map(|hit| Some(hit?.distance)), theirs.map(|hit| Some(hit?.distance)));
        assert!(ours.iter().flatten().all(|hit| hit.side == Side::Front));
        hits += ours.iter().flatten().count();
    }
    assert!(hits > 5000, "{hits}");
}

#[test]
fn a_hull_of_a_box_answers_as_the_box_does_inside_and_out() {
    let (mut random, half) = (Random::new(2), vec3(2.0, 1.0, 1.5));
    let colliders =
        [Collider::compound([cube(-half, half)]), Collider::solid(Aabb::new(-half, half))];
    let scenes = colliders.map(|collider| scene_of(collider, Vec3::ZERO));
    let (mut along, mut contacts) = (Vec::new(), Vec::new());
    for round in 0..20_000 {
        let (from, motion) = (random.offset(2.5), random.offset(3.0));
        let (probe, ray) = (any_probe(round % 4, from, &mut random), Ray::new(from, motion));
        let [ours, theirs] = scenes.each_ref().map(|scene| {
            scene.cast_ray_all(ray, &Filter::ALL, &mut along);
            scene.contacts(probe, &Filter::ALL, &mut contacts);
            let cast = Cast::new(probe, motion);
            let casts = [cast, cast.with_start_overlap(StartOverlap::IgnoreIfLeaving)]
                .map(|it| scene.cast(it, &Filter::ALL));
            Vec::from_iter(along.iter().chain(&contacts).chain(casts.iter().flatten()).copied())
        });
        assert_eq!(ours.len(), theirs.len(), "{probe:?} {ours:?} {theirs:?}");
        for (ours, theirs) in ours.into_iter().zip(theirs) {
            let is_same = (ours.distance - theirs.distance).abs() < 1e-5
                && (ours.depth - theirs.depth).abs() < 1e-5
                && ours.normal.abs_diff_eq(theirs.normal, 1e-2)
                && ours.side == theirs.side;
            assert!(is_same, "{probe:?} {ours:?} {theirs:?}");
            assert!(
                (ours.point.abs() - half).max_element().abs() < 1e-5,
                "{ours:?} isn't on the surface"
            );
        }
    }
}

#[test]
fn a_shape_that_slides_on_a_floor_is_not_stopped_by_its_seams() {
    let tiles = (0..64).map(|tile| vec3((tile % 8) as f32, 0.0, (tile / 8) as f32));
    let hulls = Collider::compound(tiles.map(|corner| cube(corner, corner + 1.0)));
    let mesh = Collider::mesh(Octree::new(&surface_of(&hulls, Vec3::ZERO)).unwrap());
    let terrain = Collider::heightfield(field([9, 9], Vec2::ONE, |_, _| 1.0));
    for scene in [hulls, mesh, terrain].map(|floor| scene_of(floor, Vec3::ZERO)) {
        // With 0.4 the rounding leaves the shape a little in the floor, and with 0.5 it only touches.
        for (size, motion) in [0.4, 0.5]
            .into_iter()
            .flat_map(|size| [(size, Vec3::X * 5.0), (size, vec3(5.0, 0.0, 3.1))])
        {
            let center = vec3(1.5, 1.0 + size, 1.5);
            let probes: [Probe; 3] = [
                Aabb::from_center(Vec3::ZERO, Vec3::splat(size)).into(),
                Sphere::new(center, size).into(),
                Capsule::new(center, center + Vec3::Y, size).into(),
            ];
            for mut probe in probes {
                if let Probe::Box(OrientedBox { center: at, .. }) = &mut probe {
                    *at = center;
                }
                let cast = |motion| {
                    Cast::new(probe, motion).with_start_overlap(StartOverlap::IgnoreIfLeaving)
                };
                assert_eq!(scene.cast(cast(motion), &Filter::ALL), None, "{probe:?}");
                let down = scene.cast(cast(motion - Vec3::Y), &Filter::ALL).unwrap();
                assert_eq!(down.distance, 0.0, "{probe:?}");
                // The larger box starts right on a seam, where it touches two faces.
                assert!(down.face_normal == Vec3::Y || size == 0.5, "{probe:?}");
            }
        }
    }
}

#[test]
fn each_hull_of_a_compound_is_hit_once_and_has_its_own_tags() {
    let lid = |face: Triangle| if face.normal() == Some(Vec3::Y) { 7 } else { 0 };
    let row = (0..3)
        .map(|x| cube(Vec3::X * x as f32 * 2.0, Vec3::X * x as f32 * 2.0 + 1.0).with_tags(lid));
    let collider = Collider::compound(row).with_tag(2);
    let (scene, mut hits) = (scene_of(collider.clone(), Vec3::ZERO), Vec::new());
    scene.cast_ray_all(Ray::new(vec3(0.7, 0.5, 0.5), Vec3::X), &Filter::ALL, &mut hits);
    let found = hits
        .iter()
        .map(|hit| (collider.hull_of(hit.target.triangle.unwrap()), hit.target.tag, hit.side));
    assert_eq!(
        Vec::from_iter(found),
        [(Some(0), 2, Side::Back), (Some(1), 2, Side::Front), (Some(2), 2, Side::Front)]
    );
    let down = Ray::new(vec3(2.5, 3.0, 0.5), Vec3::NEG_Y);
    assert_eq!(scene.cast_ray(down, &Filter::ALL).unwrap().target.tag, 7);
    let bottom = scene.cast_ray(down, &Filter::ALL.without_tags(&[7])).unwrap();
    assert_eq!((bottom.distance, bottom.side), (3.0, Side::Back));
    assert!(!scene.blocks_ray(down, &Filter::ALL.without_tags(&[2, 7])));
    assert!(!scene.blocks_ray(Ray::new(vec3(2.5, 1.0, 0.5), Vec3::Y), &Filter::ALL));
    assert_eq!((collider.hulls().unwrap().len(), collider.hull_of(36)), (3, None));
    assert!(!scene_of(Collider::compound([]), Vec3::ZERO).overlaps(Vec3::ZERO, &Filter::ALL));
}

/// A quadratic builder would take hours over these.
#[test]
fn hulls_of_very_many_points_are_built() {
    const COUNT: usize = 100_000;
    let mut random = Random::new(3);
    let ball = Vec::from_iter((0..COUNT).map(|_| random.direction() * 50.0));
    let ring = (0..COUNT).map(|index| on_circle(50.0, TAU * index as f32 / COUNT as f32));
    let cone = Vec::from_iter(ring.map(|at| vec3(at.x, -20.0, at.y)).chain([Vec3::Y * 50.0]));
    let lattice = (0..47 * 47 * 47)
        .map(|at| vec3((at % 47) as f32, (at / 47 % 47) as f32, (at / 2209) as f32) - 23.0);
    for points in [ball, cone, lattice.collect()] {
        let region = Region::hull(&points).unwrap();
        assert!(
            points
                .iter()
                .step_by(499)
                .all(|&it| region.contains(it) && region.contains(it * 0.999))
        );
        assert!(region.contains(Vec3::ZERO) && !region.contains(Vec3::splat(30.0)));
    }
}

#[test]
fn the_order_of_points_and_their_repeats_change_nothing() {
    let mut random = Random::new(4);
    let points = Vec::from_iter((0..200).map(|_| random.offset(3.0).round()));
    let again = Vec::from_iter(points.iter().rev().chain(&points).copied());
    assert!(
        ConvexHull::new(&points)
            .unwrap()
            .triangles()
            .eq(ConvexHull::new(&again).unwrap().triangles())
    );
}

#[test]
fn points_that_enclose_nothing_are_refused() {
    let mut random = Random::new(5);
    let error = |points: &[Vec3]| Collider::convex(points).unwrap_err();
    for (reach, squash) in [0.0, 5000.0]
        .into_iter()
        .flat_map(|it| [Vec3::ZERO, Vec3::X, Vec3::X + Vec3::Z].map(|by| (it, by)))
    {
        let pose = random.pose(reach);
        assert_eq!(
            error(&Vec::from_iter(
                (0..50).map(|_| pose.transform_point(random.offset(2.0) * squash))
            )),
            HullError::Flat
        );
    }
    assert_eq!((error(&[]), error(&Vec3::AXES)), (HullError::Flat, HullError::Flat));
    for (bad, expected) in [
        (f32::NAN, HullError::NotFinite { point: 3 }),
        (f32::INFINITY, HullError::NotFinite { point: 3 }),
        (-2e5, HullError::OutOfRange { point: 3 }),
    ] {
        assert_eq!(error(&[Vec3::X, Vec3::Y, Vec3::Z, vec3(0.0, bad, 0.0)]), expected);
    }
}
