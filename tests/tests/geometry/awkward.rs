//! Degenerate, parallel and invalid shapes.

use approx::assert_abs_diff_eq;
use glam::{DVec3, Vec3, vec3};
use octostep_shapes::{
    Aabb, Capsule, Cast, Ray, Side, Sphere, Triangle, cast, cast_ray, closest_point, contact,
};
use testbed::check::geometry::segment_to_triangle;
use testbed::random::Random;

const FLOOR: Triangle =
    Triangle::new(vec3(-9.0, 0.0, -9.0), vec3(0.0, 0.0, 9.0), vec3(9.0, 0.0, -9.0));

#[test]
fn a_triangle_that_has_collapsed_is_still_a_segment_or_a_point() {
    for corners in [[0.0, 2.0, 1.0], [0.0, 0.0, 2.0], [1.0; 3]] {
        let hit = closest_point(vec3(1.0, 0.5, 0.0), Triangle::from(corners.map(|x| Vec3::X * x)))
            .unwrap();
        assert_eq!((hit.distance, hit.point, hit.normal), (0.5, Vec3::X, Vec3::Y));
    }
}

/// Whole coordinates make shared corners, parallel edges and shapes of no size common.
#[test]
fn shapes_on_a_lattice_match_the_textbook() {
    let mut random = Random::new(4);
    for _ in 0..200_000 {
        let [a, b, c, start, end] = [(); 5].map(|()| random.offset(2.0).round());
        let hit = closest_point(Capsule::new(start, end, 0.0), Triangle::new(a, b, c)).unwrap();
        let expected = segment_to_triangle((start.into(), end.into()), [a, b, c].map(DVec3::from));
        assert!(
            (f64::from(hit.distance) - expected).abs() < 1e-6,
            "{a} {b} {c} {start} {end} {hit:?}"
        );
        assert!(hit.normal.is_normalized(), "{a} {b} {c} {start} {end} {hit:?}");
    }
}

#[test]
fn an_axis_that_pierces_a_triangle_takes_the_shorter_way_out() {
    let hit = contact(Capsule::new(vec3(0.0, -0.2, 0.0), Vec3::Y, 0.3), FLOOR).unwrap();
    assert_eq!((hit.depth, hit.normal, hit.point), (0.5, Vec3::Y, Vec3::ZERO));
}

#[test]
fn parallel_and_concentric_capsules_have_a_unit_normal() {
    let upright = Capsule::new(Vec3::ZERO, Vec3::Y, 0.5);
    let beside = contact(upright.translated(vec3(0.75, 0.5, 0.0)), upright).unwrap();
    assert_eq!((beside.depth, beside.normal), (0.25, Vec3::X));
    let same = contact(upright, upright).unwrap();
    assert_eq!(same.depth, 1.0);
    assert!(same.normal.is_normalized());
    assert_eq!(same.normal.y, 0.0);
}

#[test]
fn hits_say_which_side_and_rays_inside_solids_hit_at_once() {
    assert_eq!(cast_ray(Ray::new(Vec3::Y, Vec3::NEG_Y), FLOOR).unwrap().side, Side::Front);
    assert_eq!(cast_ray(Ray::new(Vec3::NEG_Y, Vec3::Y * 9.0), FLOOR).unwrap().side, Side::Back);
    let inside =
        cast_ray(Ray::new(Vec3::ZERO, Vec3::X), Aabb::new(Vec3::NEG_ONE, Vec3::ONE)).unwrap();
    assert_eq!((inside.distance, inside.side), (0.0, Side::Back));
    let grazing =
        cast(Cast::new(Sphere::new(vec3(0.0, 0.501, 0.0), 0.5), vec3(2.0, -0.002, 0.0)), FLOOR)
            .unwrap();
    assert_abs_diff_eq!(grazing.distance, 1.0, epsilon = 1e-4);
}

#[test]
fn what_is_not_finite_finds_nothing() {
    for bad in [f32::NAN, f32::INFINITY] {
        assert_eq!(contact(Sphere::new(Vec3::ZERO, bad), FLOOR), None);
        assert_eq!(closest_point(Vec3::splat(bad), FLOOR), None);
        assert_eq!(cast(Cast::new(Vec3::Y, Vec3::splat(bad)), FLOOR), None);
        assert_eq!(cast_ray(Ray::new(Vec3::Y, Vec3::splat(bad)), FLOOR), None);
    }
    assert_eq!(cast_ray(Ray::new(Vec3::Y, Vec3::ZERO), FLOOR), None);
}

#[test]
fn a_bad_point_spoils_a_box_and_a_capsule_never_reaches_below_its_feet() {
    assert!(!Aabb::from_points([Vec3::ZERO, Vec3::NAN, Vec3::ONE]).is_valid());
    assert_eq!(Capsule::standing(Vec3::ZERO, Vec3::Y, 0.2, 0.5).bounds().min.y, 0.0);
}
