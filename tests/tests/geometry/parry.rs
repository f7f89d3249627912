//! Each pair of shapes against parry3d: tightly in `f64`, and loosely in `f32`.

use approx::abs_diff_eq;
use glam::{DVec3, Vec3};
use octostep_shapes::{Cast, Probe, Ray, Shape, cast, cast_ray, closest_point, contact};
use parry3d_f64::math::Pose;
use parry3d_f64::query::{self, ShapeCastOptions};
use parry3d_f64::shape::SharedShape;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use testbed::random::Random;

use crate::{any_probe, any_shape};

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
