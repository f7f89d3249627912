//! Each pair of shapes against parry3d: tightly in `f64`, and loosely in `f32`.

use approx::abs_diff_eq;
use glam::{DVec3, Vec3, vec2};
use octostep_shapes::{Cast, Probe, Ray, Shape, cast, cast_ray, closest_point, contact};
use octostep_spatial::{Collider, Filter, Octree, Scene, Triangle};
use parry3d_f64::math::Pose;
use parry3d_f64::query::{self, ShapeCastOptions};
use parry3d_f64::shape::SharedShape;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use testbed::random::Random;
use testbed::terrain::{heap, hills};
use tests::build::field;

use crate::{any_probe, any_scale, any_shape, scene_of};

fn theirs(shape: impl Into<Shape>) -> (Pose, SharedShape) {
    match shape.into() {
        Shape::Capsule(capsule) if capsule.a == capsule.b => {
            (Pose::from_translation(capsule.a.into()), SharedShape::ball(capsule.radius.into()))
        }
        Shape::Capsule(capsule) => (
            Pose::IDENTITY,
            SharedShape::capsule(capsule.a.into(), capsule.b.into(), capsule.radius.into()),
        ),
        Shape::Triangle(triangle) => (
            Pose::IDENTITY,
            SharedShape::triangle(triangle.a.into(), triangle.b.into(), triangle.c.into()),
        ),
        Shape::Box(cuboid) => {
            let DVec3 { x, y, z } = cuboid.half_extents.into();
            (
                Pose::from_parts(cuboid.center.into(), cuboid.rotation.as_dquat().normalize()),
                SharedShape::cuboid(x, y, z),
            )
        }
        _ => unreachable!(),
    }
}

fn their_distance(probe: Probe, offset: Vec3, shape: Shape) -> f64 {
    let (mut at, one) = theirs(probe);
    let (other_at, other) = theirs(shape);
    at.translation += offset.as_dvec3();
    query::distance(&at, &*one, &other_at, &*other).unwrap().distance
}

/// Every kind of probe against every kind of shape, near enough to touch about one time in three.
fn pairs() -> impl Strategy<Value = (Probe, Shape, Random)> {
    (0..3_usize, 0..4_usize, any::<u64>()).prop_map(|(probe, shape, seed)| {
        let mut random = Random::new(seed);
        (
            any_probe(probe, random.offset(1.8), &mut random),
            any_shape(shape, Vec3::ZERO, &mut random),
            random,
        )
    })
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 20_000, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

    #[test]
    fn distances_agree((probe, shape, _) in pairs()) {
        let expected = their_distance(probe, Vec3::ZERO, shape);
        if let Probe::Capsule(capsule) = probe {
            let hit = closest_point(capsule, shape).unwrap();
            prop_assert!(abs_diff_eq!(f64::from(hit.distance), expected, epsilon = 1e-5), "{hit:?} {expected}");
            prop_assert!(closest_point(hit.point, shape).unwrap().distance < 1e-5 && hit.normal.is_normalized());
        }
        prop_assert!(contact(probe, shape).is_none() == (expected > 0.0) || expected < 1e-5);
    }

    #[test]
    fn contacts_agree_and_their_push_is_just_enough((probe, shape, _) in pairs()) {
        let (at, one) = theirs(probe);
        let (other_at, other) = theirs(shape);
        let expected = query::contact(&at, &*one, &other_at, &*other, 0.0).unwrap();
        let hit = contact(probe, shape);
        prop_assert_eq!(hit.is_some(), expected.is_some());
        if let Some((hit, expected)) = hit.zip(expected) {
            let gap_after = |way: Vec3, depth: f32| their_distance(probe, way * (depth + 0.01), shape);
            prop_assert!(abs_diff_eq!(gap_after(hit.normal, hit.depth), 0.01, epsilon = 1e-4), "{hit:?}");
            // Now and then parry's depth is too shallow, and then its own push doesn't part them.
            let their_way = expected.normal2.as_vec3();
            let their_depth = -expected.dist as f32;
            let is_theirs_enough = gap_after(their_way, their_depth) > 0.01 - 1e-4;
            prop_assert!(hit.depth < their_depth + 2e-4 || !is_theirs_enough, "{hit:?} {expected:?}");
        }
    }

    #[test]
    fn casts_agree((probe, shape, mut random) in pairs()) {
        let (at, one) = theirs(probe);
        let (other_at, other) = theirs(shape);
        let way = random.direction();
        let options = ShapeCastOptions::with_max_time_of_impact(4.0);
        let expected = query::cast_shapes(&at, way.into(), &*one, &other_at, DVec3::ZERO, &*other, options).unwrap();
        let hit = cast(Cast::new(probe, way * 4.0), shape);
        prop_assert_eq!(hit.is_some(), expected.is_some());
        if let Some((hit, expected)) = hit.zip(expected) {
            // Across the surface, since along a grazing cast any error is magnified.
            let error = (f64::from(hit.distance) - expected.time_of_impact) * f64::from(hit.normal.dot(way));
            prop_assert!(error.abs() < 1e-4, "{hit:?} {expected:?}");
        }
    }

    #[test]
    fn rays_agree((_, shape, mut random) in pairs()) {
        let origin = random.offset(3.0);
        let (at, other) = theirs(shape);
        let way = (random.offset(1.0) - origin).normalize();
        let expected = other.cast_ray_and_get_normal(&at, &query::Ray::new(origin.into(), way.into()), 99.0, true);
        let hit = cast_ray(Ray::new(origin, way), shape);
        prop_assert_eq!(hit.is_some(), expected.is_some());
        if let Some((hit, expected)) = hit.zip(expected) {
            prop_assert!(abs_diff_eq!(f64::from(hit.distance), expected.time_of_impact, epsilon = 1e-4), "{hit:?} {expected:?}");
            prop_assert!(hit.distance == 0.0 || abs_diff_eq!(hit.normal, expected.normal.as_vec3(), epsilon = 1e-2));
        }
    }
}

#[test]
fn capsules_and_triangles_mostly_agree_with_parry_in_f32_and_always_with_the_textbook() {
    use parry3d::math::Pose;
    let (mut random, mut disputes) = (Random::new(2), 0);
    for _ in 0..100_000 {
        let (Shape::Capsule(capsule), triangle) =
            (any_shape(0, random.offset(2.0), &mut random), random.triangle(Vec3::ZERO, 2.0))
        else {
            unreachable!()
        };
        let distance = closest_point(capsule, triangle).unwrap().distance;
        let axis = (capsule.a.as_dvec3(), capsule.b.as_dvec3());
        let textbook = testbed::check::geometry::segment_to_triangle(
            axis,
            triangle.corners().map(DVec3::from),
        );
        assert!(abs_diff_eq!(
            distance,
            (textbook as f32 - capsule.radius).max(0.0),
            epsilon = 1e-6
        ));
        let one = parry3d::shape::Capsule::new(capsule.a, capsule.b, capsule.radius);
        let other = parry3d::shape::Triangle::new(triangle.a, triangle.b, triangle.c);
        let theirs =
            parry3d::query::distance(&Pose::IDENTITY, &one, &Pose::IDENTITY, &other).unwrap();
        disputes += usize::from((theirs.distance - distance).abs() > 1e-3);
    }
    assert!(disputes < 5000, "{disputes}");
}

/// Rays, casts, distances and overlaps from all around the one collider of `scene`, and from inside it.
fn assert_agree(
    scene: &Scene,
    (other_at, other): &(Pose, SharedShape),
    rounds: usize,
    random: &mut Random,
) {
    let within = scene.iter().next().unwrap().bounds().expanded(1.5);
    for round in 0..rounds {
        let from = random.point_in(within);
        let (probe, way) =
            (any_probe(round % 3, from, random), (random.point_in(within) - from).normalize());
        let (at, one) = theirs(probe);

        let expected =
            other.cast_ray(other_at, &query::Ray::new(from.into(), way.into()), 999.0, true);
        let hit = scene.cast_ray(Ray::new(from, way), &Filter::ALL);
        assert_eq!(hit.is_some(), expected.is_some(), "{from} {way}");
        assert!(hit.zip(expected).is_none_or(|(hit, it)| {
            ((f64::from(hit.distance) - it) * f64::from(hit.normal.dot(way))).abs() < 1e-4
        }));

        let gap = query::distance(&at, &*one, other_at, &**other).unwrap().distance;
        assert!(
            scene.overlaps(probe, &Filter::ALL) == (gap <= 0.0)
                || (0.0..1e-5).contains(&gap) && gap > 0.0,
            "{probe:?} {gap}"
        );
        if let Probe::Capsule(capsule) = probe {
            let hit = scene.closest_point(capsule, f32::INFINITY, &Filter::ALL).unwrap();
            assert!(
                abs_diff_eq!(f64::from(hit.distance), gap.max(0.0), epsilon = 1e-5),
                "{hit:?} {gap}"
            );
        }

        let options = ShapeCastOptions::with_max_time_of_impact(4.0);
        let expected =
            query::cast_shapes(&at, way.into(), &*one, other_at, DVec3::ZERO, &**other, options)
                .unwrap();
        let hit = scene.cast(Cast::new(probe, way * 4.0), &Filter::ALL);
        assert_eq!(hit.is_some(), expected.is_some(), "{probe:?} {way}");
        if let Some((hit, expected)) = hit.zip(expected) {
            let error = (f64::from(hit.distance) - expected.time_of_impact)
                * f64::from(hit.normal.dot(way));
            assert!(error.abs() < 1e-4, "{hit:?} {expected:?}");
        }
    }
}

#[test]
fn hulls_agree_and_their_push_is_just_enough() {
    let (mut random, mut overlaps) = (Random::new(3), 0);
    for round in 0..600 {
        let (points, scale) = (
            Vec::from_iter((0..4 + round % 40).map(|_| random.offset(1.5))),
            any_scale(&mut random),
        );
        let scene = scene_of(Collider::convex(&points).unwrap().with_scale(scale), Vec3::ZERO);
        let scaled = Vec::from_iter(points.iter().map(|&point| DVec3::from(point * scale)));
        let hull = (Pose::IDENTITY, SharedShape::convex_hull(&scaled).unwrap());
        assert_agree(&scene, &hull, 12, &mut random);
        for kind in 0..3 {
            let probe = any_probe(kind, random.offset(1.2), &mut random);
            let Some(hit) = scene.deepest_contact(probe, &Filter::ALL) else { continue };
            let (at, one) = theirs(probe);
            let gap_after = |push: DVec3| {
                let at = Pose::from_parts(at.translation + push, at.rotation);
                query::distance(&at, &*one, &hull.0, &*hull.1).unwrap().distance
            };
            assert!(
                abs_diff_eq!(
                    gap_after((hit.normal * (hit.depth + 0.01)).into()),
                    0.01,
                    epsilon = 1e-4
                ),
                "{hit:?}"
            );
            let expected = query::contact(&at, &*one, &hull.0, &*hull.1, 0.0).unwrap().unwrap();
            let is_theirs_enough =
                gap_after(expected.normal2 * (0.01 - expected.dist)) > 0.01 - 1e-4;
            assert!(
                f64::from(hit.depth) < 2e-4 - expected.dist || !is_theirs_enough,
                "{hit:?} {expected:?}"
            );
            overlaps += 1;
        }
    }
    assert!(overlaps > 1000, "{overlaps}");
}

#[test]
fn scaled_meshes_agree() {
    let (mesh, mut random) = (heap(3), Random::new(4));
    let corners = Vec::from_iter(mesh.iter().flat_map(Triangle::corners).map(DVec3::from));
    let indices = Vec::from_iter(
        (0..mesh.len() as u32).map(|index| [0, 1, 2].map(|corner| 3 * index + corner)),
    );
    let (ours, unscaled) = (
        Collider::mesh(Octree::new(&mesh).unwrap()),
        parry3d_f64::shape::TriMesh::new(corners, indices).unwrap(),
    );
    for _ in 0..6 {
        let scale = any_scale(&mut random).abs();
        let theirs = (Pose::IDENTITY, SharedShape::new(unscaled.clone().scaled(scale.into())));
        assert_agree(
            &scene_of(ours.clone().with_scale(scale), Vec3::ZERO),
            &theirs,
            500,
            &mut random,
        );
    }
}

/// Theirs is centred, and has no distance query, so that is asked of the triangles that it gives.
#[test]
fn heightfields_agree() {
    let (ours, mut random) = (field([21, 33], vec2(0.5, 0.75), hills), Random::new(5));
    let heights = (0..21)
        .flat_map(|x| (0..33).map(move |z| [x, z]))
        .map(|at| f64::from(ours.height(at).unwrap()));
    let size = DVec3::new(10.0, 1.0, 24.0);
    let theirs = parry3d_f64::shape::HeightField::new(
        parry3d_f64::utils::Array2::new(33, 21, heights.collect()),
        size,
    );
    let (scene, at) = (
        scene_of(Collider::heightfield(ours), Vec3::ZERO),
        Pose::from_translation(size.with_y(0.0) / 2.0),
    );
    let (corners, indices) = theirs.to_trimesh();
    assert_agree(&scene, &(at, SharedShape::trimesh(corners, indices).unwrap()), 3000, &mut random);
}
