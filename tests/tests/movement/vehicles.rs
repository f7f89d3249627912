//! Trains, lifts and ships. That every other scenario holds aboard one is the rig's doing.

use glam::{DVec3, Vec3, vec3};
use octostep_controller::{Event, Input, Motion, Mover, Settings, State, Status};
use octostep_spatial::{Aabb, Collider, ColliderId, Octree, Pose, Scene, Track, VolumeKind};
use testbed::kit::{block, floor, wall};
use tests::rig::*;
use tests::voyage;

use crate::ledges::ledge;
use crate::platforms::{crushes, decks, send};

/// The default acceleration, in a scene that moves at `velocity` as one collider and as many.
pub fn aboard(mesh: &[octostep_spatial::Triangle], velocity: Vec3, scenario: impl Fn(&mut Rig)) {
    for colliders in [1, 6] {
        let mut rig = Rig::new(Frame { velocity, colliders, ..Frame::PLAIN }, mesh);
        rig.settings.motor = Default::default();
        scenario(&mut rig);
    }
}

fn carriage(height: f32) -> testbed::kit::Mesh {
    block([-1.5, 0.0, -5.0], [1.5, height, 5.0])
}

fn landings(rig: &Rig) -> Vec<f32> {
    let speed =
        |event: &Event| if let Event::Landed { speed } = event { Some(*speed) } else { None };
    rig.events.iter().filter_map(speed).collect()
}

#[test]
fn a_jump_against_the_front_wall_lands_where_it_began() {
    for speed in [5.0, 15.0, 300.0] {
        aboard(&carriage(4.0), Vec3::NEG_Z * speed, |rig| {
            rig.stand([0.0, 0.0, -4.695]);
            assert_near(rig.jump_height(ahead(5.0, 0.0)), 1.067, 0.01);
            assert!(rig.feet().distance([0.0, SKIN, -4.695].into()) < 0.001, "{}", rig.feet());
        });
    }
}

#[test]
fn one_who_boards_a_turning_ship_turns_with_it_from_the_first_tick() {
    let (mut scene, mut state) = (Scene::new(), State::at(Vec3::ZERO));
    let deck = Collider::solid(Aabb::new(Vec3::splat(-9.0), vec3(9.0, 0.0, 9.0)));
    let ship = scene.insert(deck, Pose::IDENTITY).unwrap();
    state.body.board(&scene, ship, Vec3::X * 3.0).unwrap();
    let (settings, mut mover) = (Settings::default(), Mover::new());
    for angle in [0.02, 0.04] {
        scene.begin_tick(0.02).unwrap();
        scene.move_to(ship, Pose::IDENTITY.turned(Vec3::Y, angle)).unwrap();
        let report = mover.step(&settings, &mut state, &idle(), &scene, 0.02).unwrap();
        assert_near(report.turn.into(), 0.02, 1e-6);
    }
}

#[test]
fn a_hop_in_a_fast_lift_is_as_in_a_parked_one() {
    for height in [2.3, 4.0] {
        let hop = |rig: &mut Rig| {
            rig.stand([0.0; 3]);
            rig.tick(jumping(idle()));
            (rig.until(2.0, idle(), Rig::is_grounded), landings(rig)[0])
        };
        let (ticks, speed) = hop(&mut Rig::new(Frame::PLAIN, &carriage(height)));
        for rise in [3.0, 10.0, 20.0, -20.0, 300.0] {
            aboard(&carriage(height), Vec3::Y * rise, |rig| {
                let found = hop(rig);
                assert_eq!(found.0, ticks);
                assert_near(found.1.into(), speed.into(), 0.001);
            });
        }
    }
}

#[test]
fn a_ladder_on_a_ship_holds_it_and_takes_it_to_the_top() {
    for way in [Vec3::X, Vec3::NEG_Y, Vec3::Y, Vec3::Z, Vec3::NEG_Z] {
        for speed in [0.5, 3.0, 100.0] {
            aboard(&ledge(4.0), way * speed, |rig| {
                let rungs = Aabb::new(vec3(-0.45, 0.0, 0.0), vec3(0.45, 4.0, 0.2));
                rig.add(Collider::volume(VolumeKind::Ladder, rungs), Pose::IDENTITY);
                rig.stand([0.0, 0.0, 1.0]);
                rig.until(3.0, ahead(2.0, 0.0), |rig| rig.feet().y > 2.0);
                assert!(rig.hold(3.0, idle()).length() < 0.001);
                rig.until(3.0, ahead(2.0, 0.0), |rig| rig.is_grounded() && rig.feet().y > 4.0);
            });
        }
    }
}

#[test]
fn a_passenger_who_is_stepped_late_stays_aboard_and_meets_no_trigger_of_the_carriage() {
    for speed in [5.0, 10.0, 30.0, 300.0] {
        for missed in 2..=6 {
            aboard(&carriage(4.0), Vec3::NEG_Z * speed, |rig| {
                let behind = Aabb::new(vec3(-2.0, 0.0, 5.1), vec3(2.0, 4.0, 5.2));
                rig.add(Collider::volume(VolumeKind::Trigger, behind), Pose::IDENTITY);
                rig.stand([0.0, 0.0, 4.3]);
                rig.tick(jumping(idle()));
                (0..=missed).for_each(|_| rig.scene.begin_tick(rig.dt).unwrap());
                (0..=missed).for_each(|_| _ = rig.step(idle()));
                rig.until(1.0, idle(), Rig::is_grounded);
                assert_near(rig.feet().z, 4.3, 0.001);
                assert!(
                    matches!(rig.events[..], [Event::Jumped, Event::Landed { .. }]),
                    "{:?}",
                    rig.events
                );
            });
        }
    }
}

#[test]
fn a_belt_never_takes_a_late_rider_through_its_own_wall() {
    let mut rig = Rig::new(Frame::PLAIN, &[]);
    let mesh = [floor(9.0), wall([1.0, -9.0].into(), [1.0, 9.0].into(), 3.0)].concat();
    let belt = Collider::mesh(Octree::new(&mesh).unwrap()).with_surface_velocity(Vec3::X * 9.0);
    rig.add(belt, Pose::IDENTITY);
    rig.stand([0.0; 3]);
    (0..20).for_each(|_| rig.scene.begin_tick(rig.dt).unwrap());
    rig.step(idle());
    assert_near(rig.feet().x, 0.695, 0.001);
}

/// A train that turns left and brakes from 20 m/s. Returns how far a hop takes a passenger across
/// its floor, and how the passenger's horizontal velocity in the world changes on the way.
fn hop_in_a_turning_train(has_interior: bool) -> (DVec3, DVec3) {
    let mut rig = Rig::new(Frame::PLAIN, &[]);
    rig.settings.motor = Default::default();
    let inside = Aabb::new(vec3(-4.0, 0.0, -9.0), vec3(4.0, 4.0, 9.0));
    let hull = Collider::mesh(Octree::new(&block(inside.min, inside.max)).unwrap());
    let train = rig.add(hull, Pose::IDENTITY);
    if has_interior {
        let interior = rig.add(Collider::volume(VolumeKind::Interior, inside), Pose::IDENTITY);
        rig.scene.attach(interior, train, Pose::IDENTITY).unwrap();
    }
    rig.stand([1.0, 0.0, 2.0]);
    let (mut pose, mut speed) = (Pose::IDENTITY, 20.0);
    let mut run = |rig: &mut Rig, input: Input| {
        speed -= 6.0 * rig.dt;
        pose = pose.compose(&Pose::at(Vec3::NEG_Z * speed * rig.dt).turned(Vec3::Y, 0.3 * rig.dt));
        rig.scene.begin_tick(rig.dt).unwrap();
        rig.scene.move_to(train, pose).unwrap();
        rig.step(input);
        pose.inverse_transform_point(rig.state.position()).as_dvec3()
    };
    let start = (0..10).map(|_| run(&mut rig, idle())).last().unwrap();
    let mut end = run(&mut rig, jumping(idle()));
    let (launch, mut change) = (rig.state.body.velocity, Vec3::ZERO);
    while !rig.is_grounded() {
        change = (rig.state.body.velocity - launch).with_y(0.0);
        end = run(&mut rig, idle());
    }
    (end - start, change.into())
}

#[test]
fn an_interior_keeps_a_jump_in_the_frame_and_without_one_momentum_is_kept() {
    let (drift, _) = hop_in_a_turning_train(true);
    assert!(drift.length() < 0.001, "{drift}");
    let (drift, change_of_velocity) = hop_in_a_turning_train(false);
    assert!(
        drift.length() > 0.8 && change_of_velocity.length() < 1e-3,
        "{drift} {change_of_velocity}"
    );
}

#[test]
fn one_placed_in_the_air_with_the_velocity_of_a_train_falls_as_if_it_were_parked() {
    for velocity in [Vec3::X * 15.0, Vec3::Y * 10.0, vec3(48.0, -60.0, 64.0)] {
        aboard(&carriage(9.0), velocity, |rig| {
            rig.place([1.0, 5.0, 0.0]);
            (rig.state.body.carrier, rig.state.body.velocity) = (None, velocity);
            assert_eq!(rig.until(1.0, idle(), Rig::is_grounded), 35);
            assert!(rig.feet().distance([1.0, SKIN, 0.0].into()) < 0.001, "{}", rig.feet());
        });
    }
}

#[test]
fn one_placed_on_the_floor_with_the_velocity_of_a_lift_stands_there() {
    for velocity in [Vec3::Y * 30.0, vec3(48.0, 60.0, 64.0), Vec3::X * 300.0] {
        aboard(&carriage(3.0), velocity, |rig| {
            rig.place([1.0, 0.0, 0.0]);
            (rig.state.body.carrier, rig.state.body.velocity) = (None, velocity);
            rig.hold(0.5, idle());
            assert!(rig.feet().distance([1.0, SKIN, 0.0].into()) < 0.001, "{}", rig.feet());
        });
    }
}

#[test]
fn a_train_that_sets_off_during_a_jump_keeps_a_late_passenger() {
    let mut rig = Rig::new(Frame::PLAIN, &[]);
    let train = rig.add(Collider::mesh(Octree::new(&carriage(4.0)).unwrap()), Pose::IDENTITY);
    rig.stand([0.0, 0.0, 4.3]);
    rig.tick(jumping(idle()));
    send(&mut rig, train, Vec3::ZERO, Vec3::NEG_Z * 30.0);
    (0..6).for_each(|_| rig.scene.begin_tick(rig.dt).unwrap());
    (0..6).for_each(|_| _ = rig.step(idle()));
    rig.until(1.0, idle(), Rig::is_grounded);
}

#[test]
fn a_platform_that_leaps_away_leaves_one_who_has_jumped_from_it() {
    for leap in [20.0, 200.0, 2000.0] {
        let mut rig = Rig::new(Frame::PLAIN, &[]);
        let platform = rig.add(decks()[0].clone(), Pose::IDENTITY);
        rig.stand([0.0; 3]);
        rig.tick(jumping(idle()));
        rig.scene.begin_tick(rig.dt).unwrap();
        rig.scene.move_to(platform, Vec3::X * leap).unwrap();
        let moved = rig.step(idle()) + rig.hold(0.2, idle());
        assert_near(moved.x, 0.0, 0.001);
    }
}

#[test]
fn a_motor_of_your_own_jumps_in_a_train_with_velocities_in_the_world() {
    aboard(&carriage(4.0), Vec3::NEG_Z * 30.0, |rig| {
        rig.stand([0.0, 0.0, -4.6]);
        let start = rig.state.body.position;
        for tick in 0..60 {
            let body = &mut rig.state.body;
            let velocity = body.velocity + Vec3::Y * if tick == 0 { 6.0 } else { -0.5 };
            rig.scene.begin_tick(rig.dt).unwrap();
            let motion = Motion::at_velocity(velocity, rig.dt);
            rig.mover.move_body(&rig.settings.body, body, &motion, &rig.scene).unwrap();
            assert!(body.ground().is_some() || (body.velocity.z + 30.0).abs() < 0.01);
        }
        assert!(rig.state.body.position.distance(start + DVec3::NEG_Z * 30.0) < 0.001);
    });
}

#[test]
fn one_who_leaves_a_train_is_stopped_by_the_still_world_and_stays_there() {
    let mut rig = Rig::new(Frame::PLAIN, &wall([12.0, 3.2].into(), [12.0, 30.0].into(), 19.0));
    rig.settings.motor = Default::default();
    let train = rig.add(decks()[0].clone(), Vec3::Y * 8.0);
    rig.stand([0.0, 8.0, 2.9]);
    send(&mut rig, train, Vec3::Y * 8.0, Vec3::X * 30.0);
    rig.tick(jumping(go(0.0, 5.0)));
    rig.hold(0.5, go(0.0, 5.0));
    rig.watch(0.4, idle(), |rig, _| assert_near(rig.feet().x, 11.695, 0.001));
    assert_near(rig.velocity().x, 0.0, 0.001);
}

#[test]
fn a_wall_that_meets_one_in_the_air_throws_it_and_one_that_recedes_is_kept_up_with() {
    let slab = || Collider::solid(Aabb::new(vec3(-1.0, 0.0, -5.0), vec3(0.0, 9.0, 5.0)));
    let mut rig = Rig::new(Frame::PLAIN, &floor(90.0));
    rig.settings.motor = Default::default();
    let wall = rig.add(slab(), Vec3::NEG_X);
    rig.stand([0.0; 3]);
    send(&mut rig, wall, Vec3::NEG_X, Vec3::X * 4.0);
    rig.tick(jumping(idle()));
    rig.hold(0.4, idle());
    assert_near(rig.velocity().x, 4.0, 0.001);

    rig.scene.set_track(wall, None).unwrap();
    rig.scene.teleport(wall, Vec3::X * 1.5).unwrap();
    rig.stand([0.0; 3]);
    send(&mut rig, wall, Vec3::X * 1.5, Vec3::X * 2.0);
    rig.hold(1.0, go(5.0, 0.0));
    rig.watch(1.0, go(5.0, 0.0), |rig, _| assert_near(rig.velocity().x, 2.0, 0.001));
    assert_eq!(crushes(&rig), 0);
}

#[test]
fn a_fall_from_a_lift_that_rises_faster_than_terminal_speed_comes_down() {
    let mut rig = Rig::new(Frame::PLAIN, &[]);
    let lift = rig.add(decks()[0].clone(), Pose::IDENTITY);
    rig.stand([2.9, 0.0, 0.0]);
    let track = Track::new([(0.0, Vec3::ZERO), (20.0, Vec3::Y * 1600.0)]).unwrap();
    rig.scene.set_track(lift, track.starting_at(rig.scene.time())).unwrap();
    rig.hold(8.0, go(5.0, 0.0));
    assert_near(rig.velocity().y, -55.0, 0.01);
}

#[test]
fn a_teleport_between_two_triggers_leaves_before_it_enters() {
    for apart in [1.5, 50.0] {
        let mut rig = Rig::new(Frame::PLAIN, &floor(90.0));
        let pad =
            Collider::volume(VolumeKind::Trigger, Aabb::from_center(Vec3::Y, Vec3::splat(0.5)));
        let pads: [ColliderId; 2] = [0.0, apart].map(|x| rig.add(pad.clone(), Vec3::X * x));
        rig.stand([0.0; 3]);
        for (x, from, to) in [(apart, pads[0], pads[1]), (0.0, pads[1], pads[0])] {
            rig.state.teleport(Vec3::X * x);
            rig.tick(idle());
            assert_eq!(rig.mover.report().events, [Event::Exited(from), Event::Entered(to)]);
            assert_eq!(rig.state.status(), Status::Grounded);
        }
    }
}

#[test]
fn random_vehicles_keep_their_passengers() {
    for seed in (0..24).chain([517, 717, 1334, 1463, 1890, 3363, 8293, 8750]) {
        assert_eq!(voyage::soak(seed), Ok(()));
    }
}
