//! Platforms that block only from above.

use glam::{Vec3, vec3};
use octostep_controller::{Body, Event, Input, OneWay};
use octostep_spatial::{Aabb, Collider, ColliderId, Octree, Pose, Track};
use testbed::kit::{Mesh, block, floor, placed, ramp};
use tests::rig::*;

fn mesh(triangles: &Mesh) -> Collider {
    Collider::mesh(Octree::new(triangles).unwrap()).one_way()
}

/// Runs `scenario` with a platform 4 m square whose top is at `height`: a box, a hollow mesh and a sheet.
fn with_each_platform(height: f32, scenario: impl Fn(&mut Rig, ColliderId)) {
    let (min, max) = (vec3(-2.0, height - 0.2, -2.0), vec3(2.0, height, 2.0));
    let solid = Collider::solid(Aabb::new(min, max)).one_way();
    for platform in [solid, mesh(&block(min, max)), mesh(&placed(floor(2.0), Vec3::Y * height))] {
        in_every_frame(&floor(30.0), |rig| {
            let id = rig.add(platform.clone(), Pose::IDENTITY);
            scenario(rig, id);
        });
    }
}

fn dropping() -> Input {
    idle().with_one_way(OneWay::DropThrough)
}

#[test]
fn it_jumps_up_through_stands_and_drops_on_one_ticks_request() {
    with_each_platform(0.9, |rig, _| {
        for x in [0.0, 0.1, 1.9, 2.1] {
            rig.stand([x, 0.0, 0.0]);
            assert_near(rig.jump_height(idle()), 64.0 / 60.0, 0.01);
            assert!(rig.watch(0.3, idle(), |rig, _| assert!(rig.is_grounded())).length() < 0.001);
            assert_near(rig.feet().y, 0.9, 0.02);
            assert!(rig.tick(dropping()).y > -0.02);
            rig.until(0.3, idle(), Rig::is_grounded);
            assert_near(rig.feet().y, SKIN, 0.001);
            assert_eq!(rig.count(|event| matches!(event, Event::Landed { .. })), 2);
            assert_eq!(rig.count(|it| matches!(it, Event::HitCeiling | Event::Stuck)), 0);
        }
    });
}

#[test]
fn a_jump_that_peaks_partway_through_falls_back_as_if_nothing_were_there() {
    for height in [1.1, 1.2, 1.3, 2.0] {
        with_each_platform(height, |rig, _| {
            rig.stand([0.05, 0.0, 0.0]);
            assert_near(rig.jump_height(idle()), 64.0 / 60.0, 0.002);
            assert!(rig.feet().distance(glam::dvec3(0.05, SKIN, 0.0)) < 0.002);
        });
    }
}

#[test]
fn a_low_edge_is_a_step_and_a_higher_one_is_walked_through() {
    for (height, on_the_way) in [(0.2, 0.2), (0.5, 0.0), (1.0, 0.0), (1.7, 0.0)] {
        with_each_platform(height, |rig, _| {
            rig.stand([0.0, 0.0, 4.0]);
            assert_near(rig.hold(1.0, ahead(4.0, 0.0)).z, -4.0, 0.05);
            assert_near(rig.feet().y, on_the_way + SKIN, 0.001);
            assert!(rig.state.body.fits(&rig.settings.body, &rig.scene));
        });
    }
}

#[test]
fn it_catches_a_fall_at_any_speed_unless_asked_not_to() {
    with_each_platform(3.0, |rig, _| {
        for (speed, input, height) in
            [(1.0, idle(), 3.0), (300.0, idle(), 3.0), (1.0, dropping(), 0.0)]
        {
            rig.place([0.0, 7.0, 0.0]);
            rig.state.add_impulse(rig.to_world(Vec3::NEG_Y * speed));
            rig.until(1.0, input, Rig::is_grounded);
            assert_near(rig.feet().y, height + SKIN, 0.001);
        }
    });
}

#[test]
fn one_that_rises_picks_a_character_up_and_one_that_sinks_passes_it() {
    for (from, to, height) in [(-1.0, 2.0, 2.0), (-9.0, 200.0, 200.0), (4.0, -1.0, 0.0)] {
        with_each_platform(0.0, |rig, id| {
            let keys = [(0.5, rig.pose(Vec3::Y * from)), (1.5, rig.pose(Vec3::Y * to))];
            rig.scene
                .set_track(id, Track::new(keys).unwrap().starting_at(rig.scene.time()))
                .unwrap();
            rig.stand([0.0; 3]);
            rig.hold(2.0, idle());
            assert_near(rig.feet().y, height + SKIN, 0.002);
            assert_eq!(rig.count(|event| matches!(event, Event::Crushed { .. })), 0);
        });
    }
}

#[test]
fn storeys_and_ramps_of_one_mesh_are_taken_one_at_a_time() {
    let storeys: Mesh = [0.9, 1.8, 2.7]
        .into_iter()
        .flat_map(|y| block([-2.0, y - 0.1, -2.0], [2.0, y, 2.0]))
        .collect();
    in_every_frame(&floor(30.0), |rig| {
        rig.add(mesh(&storeys), Pose::IDENTITY);
        rig.stand([0.0; 3]);
        for height in [0.9, 1.8, 2.7] {
            rig.jump_height(idle());
            assert_near(rig.feet().y, height + SKIN, 0.001);
        }
        for height in [1.8, 0.9, 0.0, 0.0] {
            rig.tick(dropping());
            rig.until(0.5, idle(), Rig::is_grounded);
            assert_near(rig.feet().y, height + SKIN, 0.001);
        }

        rig.add(
            mesh(&Frame { cuts: 5, ..Frame::PLAIN }.apply(&ramp(2.0, 8.0, 6.0))),
            Vec3::X * 9.0,
        );
        for speed in [3.0, 30.0] {
            rig.stand([9.0, 0.0, 1.0]);
            rig.hold(6.0 / speed, ahead(speed, 0.0));
            assert!(rig.is_grounded() && rig.feet().y > 3.5, "{}", rig.feet());
        }
    });
}

#[test]
fn a_drop_isnt_caught_by_the_next_platforms_edge() {
    in_every_frame(&floor(30.0), |rig| {
        let half = Collider::solid(Aabb::new(vec3(-1.0, 1.9, -2.0), vec3(1.0, 2.0, 2.0))).one_way();
        for x in [-1.0, 1.0] {
            rig.add(half.clone(), Vec3::X * x);
        }
        for x in [0.0, 0.1, -0.25] {
            rig.stand([x, 2.0, 0.0]);
            rig.tick(dropping());
            rig.until(0.5, idle(), Rig::is_grounded);
            assert!(rig.feet().distance(glam::dvec3(x, SKIN, 0.0)) < 0.002, "{}", rig.feet());
        }
    });
}

#[test]
fn a_floor_is_found_on_one_from_above_and_under_it_from_within() {
    let mut rig = Rig::new(Frame::PLAIN, &floor(30.0));
    rig.add(mesh(&block([-2.0, 1.8, -2.0], [2.0, 2.0, 2.0])), Pose::IDENTITY);
    for (from, height) in [(5.0, 2.0), (1.0, 0.0)] {
        let feet = Body::at(Vec3::Y * from).find_floor(&rig.settings.body, &rig.scene, 9.0);
        assert_near(feet.unwrap().y, height + SKIN, 0.001);
    }
}

#[test]
fn one_ticks_request_is_enough_on_the_way_down_a_ramp() {
    in_every_frame(&floor(30.0), |rig| {
        let tilt = Pose::at(Vec3::Y * 5.0).turned(Vec3::X, 0.5);
        rig.add(mesh(&placed(block([-2.0, -0.2, -4.0], [2.0, 0.0, 4.0]), tilt)), Pose::IDENTITY);
        rig.stand([0.0, 6.8, -3.0]);
        rig.hold(0.1, go(0.0, 5.0));
        rig.tick(go(0.0, 5.0).with_one_way(OneWay::DropThrough));
        rig.until(1.5, go(0.0, 5.0), Rig::is_grounded);
        assert_near(rig.feet().y, SKIN, 0.001);
    });
}

#[test]
fn down_and_jump_drops_and_a_late_jump_doesnt_undo_it() {
    with_each_platform(2.0, |rig, _| {
        for inputs in [[jumping(dropping()), idle()], [dropping(), jumping(idle())]] {
            rig.stand([0.0, 2.0, 0.0]);
            for input in inputs {
                rig.tick(input);
            }
            rig.until(1.0, idle(), Rig::is_grounded);
            assert_near(rig.feet().y, SKIN, 0.001);
        }
        rig.tick(jumping(dropping()));
        assert!(rig.events.contains(&Event::Jumped));
    });
}

#[test]
fn a_hop_into_a_shelf_comes_down_on_the_deck_of_the_same_mesh() {
    let slab = |top: f32| block([-2.0, top - 0.1, -2.0], [2.0, top, 2.0]);
    in_every_frame(&floor(30.0), |rig| {
        rig.add(mesh(&[slab(2.0), slab(2.5)].concat()), Pose::IDENTITY);
        rig.settings.motor.jump_speed = 3.0;
        rig.stand([0.0, 2.0, 0.0]);
        assert_near(rig.jump_height(idle()), 0.15, 0.01);
        assert_near(rig.feet().y, 2.0 + SKIN, 0.001);
    });
}
