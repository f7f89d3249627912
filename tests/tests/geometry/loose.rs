use glam::{Vec3, vec2, vec3};
use octostep_spatial::{Aabb, Collider, Filter, Octree, Pose, Probe, Projectile, Scene, Sphere};
use testbed::kit::{Mesh, floor, placed, wall};
use testbed::random::Random;
use testbed::terrain::heap;

use crate::{any_probe, scene_of};

const DT: f32 = 1.0 / 60.0;

fn of_mesh(mesh: &Mesh) -> Scene {
    Octree::new(mesh).unwrap().into()
}

#[test]
fn a_slide_never_ends_in_anything() {
    let (scene, mut random, mut turns) = (of_mesh(&heap(4)), Random::new(1), 0);
    for round in 0..300 {
        let (mut center, shape) = (random.offset(9.0).with_y(12.0), random.fork());
        let probe = |center| any_probe(round % 3, center, &mut shape.clone());
        for _ in 0..30 {
            let motion = (random.offset(3.0) - center * 0.2).with_y(random.between(-3.0, 0.3));
            let offset = scene.slide(probe(center), motion, &Filter::ALL, |_| turns += 1);
            assert!(offset.length() <= motion.length() + 1e-4);
            center += offset;
            let contact = scene.deepest_contact(probe(center), &Filter::ALL);
            assert!(contact.is_none_or(|hit| hit.depth < 1e-4), "{contact:?}");
        }
    }
    assert!(turns > 5000, "{turns}");
}

#[test]
fn a_slide_keeps_its_speed_along_a_floor_and_a_crease_and_is_still_in_a_corner() {
    let walls =
        [wall(vec2(-9.0, -2.0), vec2(9.0, -2.0), 3.0), wall(vec2(9.0, -2.0), vec2(0.0, 4.0), 3.0)];
    for pose in [Pose::IDENTITY, Pose::at(vec3(40.0, 3.0, -7.0)).turned(Vec3::Y, 0.8)] {
        let scene = of_mesh(&placed([floor(20.0), walls.concat()].concat(), pose));
        let probes: [fn(Vec3) -> Probe; 2] =
            [|at| Sphere::new(at, 0.4).into(), |at| Aabb::from_center(at, Vec3::splat(0.4)).into()];
        for probe in probes {
            let mut center = pose.transform_point(vec3(-8.0, 0.5, 0.0));
            for tick in 0..400 {
                let offset = scene.slide(
                    probe(center),
                    pose.transform_vector(vec3(0.05, -0.02, -0.03)),
                    &Filter::ALL,
                    |_| {},
                );
                center += offset;
                let along = offset.dot(pose.transform_vector(Vec3::X));
                assert!(tick > 200 || (along - 0.05).abs() < 1e-4, "{along} in tick {tick}");
                assert!(tick < 350 || offset.length() < 1e-5, "{offset} in tick {tick}");
            }
        }
    }
}

#[test]
fn a_push_out_ends_an_overlap_but_crosses_nothing() {
    let mut scene = of_mesh(&floor(9.0));
    let ball = Sphere::new(vec3(0.0, 0.3, 0.0), 0.5);
    assert!(scene.push_out(ball, &Filter::ALL).abs_diff_eq(Vec3::Y * 0.204, 1e-5));
    scene
        .insert(Collider::solid(Aabb::new(vec3(-5.0, 0.1, -5.0), Vec3::splat(5.0))), Vec3::ZERO)
        .unwrap();
    assert!(scene.push_out(ball, &Filter::ALL).y > -1e-3);
    for bad in [Vec3::NAN, Vec3::INFINITY, Vec3::MAX] {
        assert_eq!(scene.slide(ball, bad, &Filter::ALL, |_| {}), Vec3::ZERO);
    }
    assert_eq!(scene.slide(Vec3::NAN, Vec3::X, &Filter::ALL, |_| {}), Vec3::ZERO);
}

#[test]
fn a_projectile_bounces_by_its_restitution_and_then_lies_still() {
    let (scene, mut ball) = (of_mesh(&floor(50.0)), Projectile::new(Vec3::Y * 4.1, Vec3::X, 0.1));
    let heights = Vec::from_iter((0..600).map(|_| {
        ball.step(&scene, &Filter::ALL, DT).unwrap();
        ball.position.y - 0.1
    }));
    let second_top = heights[60..].iter().copied().fold(0.0, f32::max);
    assert!((second_top - 1.0).abs() < 0.06, "{second_top}");
    assert!(heights[400..].iter().all(|&height| height == heights[400] && height < 0.005));
    assert_eq!(ball.velocity, Vec3::ZERO);
}

#[test]
fn no_projectile_leaves_a_closed_room_at_any_speed() {
    let (mut scene, mut random) = (of_mesh(&heap(5)), Random::new(2));
    scene.insert(Collider::mesh(Octree::new(&floor(15.0)).unwrap()), Vec3::Y * 4.0).unwrap();
    for round in 0..300 {
        let velocity = random.direction() * [3.0, 40.0, 900.0][round % 3];
        let mut ball = Projectile::new(
            random.offset(13.0).with_y(3.5),
            velocity,
            [0.0, 0.02, 0.15, 0.15][round % 4],
        );
        ball.restitution = 0.9;
        for _ in 0..200 {
            ball.step(&scene, &Filter::ALL, DT).unwrap();
            assert!(
                Aabb::new(vec3(-14.0, 0.0, -14.0), vec3(14.0, 4.0, 14.0))
                    .contains_point(ball.position),
                "{ball:?}"
            );
        }
    }
}

#[test]
fn a_projectile_rides_a_thin_lift_a_train_and_a_belt() {
    let deck = Collider::mesh(Octree::new(&floor(30.0)).unwrap());
    for velocity in [Vec3::Y * 2.0, Vec3::Y * 40.0, Vec3::Y * -3.0, vec3(6.0, 1.0, -5.0)] {
        let (mut scene, mut ball) =
            (scene_of(deck.clone(), Vec3::ZERO), Projectile::new(Vec3::Y, Vec3::ZERO, 0.1));
        let id = scene.iter().next().unwrap().id();
        ball.restitution = 0.1;
        for tick in 1..=600 {
            let at = velocity * (tick as f32 * DT);
            scene.begin_tick(DT).unwrap();
            scene.move_to(id, at).unwrap();
            let hit = ball.step(&scene, &Filter::ALL, DT).unwrap();
            assert!(ball.position.y - at.y > 0.099, "{velocity}: {ball:?}");
            let is_riding = hit.is_some()
                && ball.position.y - at.y < 0.11
                && ball.velocity.abs_diff_eq(velocity, 0.02);
            assert!(tick < 400 || is_riding, "{velocity}: {ball:?} over {at}");
        }
    }
    let belt = scene_of(deck.with_surface_velocity(Vec3::Z * 2.0), Vec3::ZERO);
    let mut ball = Projectile::new(Vec3::Y, Vec3::ZERO, 0.1);
    (0..300).for_each(|_| _ = ball.step(&belt, &Filter::ALL, DT).unwrap());
    assert!(ball.velocity.abs_diff_eq(Vec3::Z * 2.0, 1e-4) && ball.position.z > 7.0, "{ball:?}");
}

#[test]
fn a_move_between_ticks_has_its_velocity_and_carries_a_projectile() {
    let mut scene = scene_of(Collider::mesh(Octree::new(&floor(30.0)).unwrap()), Vec3::ZERO);
    let (id, velocity) = (scene.iter().next().unwrap().id(), vec3(3.0, 1.0, 0.0));
    let mut ball = Projectile::new(Vec3::Y * 0.102, velocity, 0.1);
    for tick in 1..=120 {
        let at = velocity * (tick as f32 * DT);
        scene.begin_tick(DT).unwrap();
        scene.end_tick();
        scene.move_to(id, at).unwrap();
        ball.step(&scene, &Filter::ALL, DT).unwrap();
        assert!(scene.velocity_at(id, at).unwrap().abs_diff_eq(velocity, 1e-3));
        assert!(ball.position.abs_diff_eq(at + Vec3::Y * 0.1, 0.005), "{ball:?} over {at}");
    }
}

#[test]
fn a_press_does_not_take_a_projectile_through_the_floor() {
    for speed in [1.0, 9.0, 30.0, 47.0] {
        let (mut scene, mut ball) =
            (of_mesh(&floor(9.0)), Projectile::new(Vec3::Y * 0.5, Vec3::ZERO, 0.05));
        let press =
            scene.insert(Collider::mesh(Octree::new(&floor(5.0)).unwrap()), Vec3::Y).unwrap();
        for tick in 1..90 {
            scene.begin_tick(DT).unwrap();
            scene.move_to(press, Vec3::Y * (1.0 - speed * DT * tick as f32)).unwrap();
            ball.step(&scene, &Filter::ALL, DT).unwrap();
            assert!(ball.position.y > 0.0, "{speed}: {ball:?}");
        }
    }
}

#[test]
fn a_bad_projectile_is_refused_and_left_as_it_was() {
    let (scene, good) = (of_mesh(&floor(9.0)), Projectile::new(Vec3::Y, Vec3::X, 0.1));
    type Spoil = fn(&mut Projectile, &mut f32);
    let spoils: [(&str, Spoil); 7] = [
        ("position", |it, _| it.position.x = f32::INFINITY),
        ("velocity", |it, _| it.velocity.y = f32::NAN),
        ("radius", |it, _| it.radius = -1.0),
        ("gravity", |it, _| it.gravity = Vec3::MAX),
        ("restitution", |it, _| it.restitution = 1.5),
        ("friction", |it, _| it.friction = -0.1),
        ("dt", |_, dt| *dt = f32::NAN),
    ];
    for (name, spoil) in spoils {
        let (mut ball, mut dt) = (good, DT);
        spoil(&mut ball, &mut dt);
        let before = format!("{ball:?}");
        assert_eq!(ball.step(&scene, &Filter::ALL, dt).unwrap_err().name, name);
        assert_eq!(format!("{ball:?}"), before);
    }
}
