//! The same outcomes far from the origin, and with any up.

use glam::{Vec3, vec3};
use octostep_controller::{Event, MotorSettings};
use octostep_spatial::Pose;
use testbed::kit::{Mesh, floor, room};
use tests::rig::*;

use crate::slopes::{stays_put, tilted};
use crate::stairs::{FLIGHTS, flight, goes_up_and_down};
use crate::walls::{corner, rests_in_the_corner, slides_along_the_wall, walled_floor};

fn ends_as_at_the_origin(mesh: &Mesh, scenario: impl Fn(&mut Rig)) {
    let end_in = |frame| {
        let mut rig = Rig::new(frame, mesh);
        scenario(&mut rig);
        rig.feet()
    };
    let expected = end_in(Frame::PLAIN);
    for distance in [1000.0, 5000.0, 10_000.0] {
        for (way, heading) in
            [(Vec3::X, 0.0), (vec3(-0.6, 0.0, 0.8), 0.9), (vec3(0.6, 0.8, 0.0), 3.3)]
        {
            let end = end_in(Frame::at(way * distance, heading));
            assert!(end.distance(expected) < 0.005, "{end} isn't {expected}");
        }
    }
}

#[test]
fn walls_hold_far_out() {
    ends_as_at_the_origin(&walled_floor(0.0), slides_along_the_wall);
}

#[test]
fn corners_hold_far_out() {
    for degrees in [10.0, 30.0, 90.0, 135.0] {
        ends_as_at_the_origin(&corner(degrees), rests_in_the_corner);
    }
}

#[test]
fn stairs_hold_far_out() {
    for (size, degrees) in FLIGHTS.into_iter().flat_map(|size| [(size, 0.0), (size, 45.0)]) {
        ends_as_at_the_origin(&flight(size), |rig| goes_up_and_down(rig, size, 5.0, degrees));
    }
}

#[test]
fn it_does_not_sink_into_a_floor_ten_kilometres_wide() {
    in_every_frame(&floor(5000.0), |rig| {
        for start in [-20.0, 4000.0] {
            rig.stand([start, 0.0, start]);
            let moved =
                rig.watch(10.0, go(4.0, 3.0), |rig, _| assert_near(rig.feet().y, 0.0025, 0.0026));
            assert_near(moved.length(), 50.0, 0.001);
            assert_near(rig.hold(10.0, go(0.001, 0.0)).x, 0.01, 1e-5);
        }
    });
}

#[test]
fn any_direction_can_be_up() {
    for (axis, degrees) in [(Vec3::X, 90.0_f32), (vec3(1.0, 2.0, 3.0), 61.0), (Vec3::Z, 180.0)] {
        let frame =
            Frame { pose: Pose::IDENTITY.turned(axis, degrees.to_radians()), ..Frame::PLAIN };
        slides_along_the_wall(&mut Rig::new(frame, &walled_floor(0.0)));
        for degrees in [5.0, 30.0, 49.0] {
            stays_put(&mut Rig::new(frame, &tilted(floor(9.0), degrees)), [0.0, 0.5, 0.0]);
        }
        for (size, speed) in
            FLIGHTS.into_iter().flat_map(|size| [0.2, 1.0, 5.0, 10.0].map(|speed| (size, speed)))
        {
            let rig = &mut Rig::new(frame, &flight(size));
            goes_up_and_down(rig, size, speed, 0.0);
            goes_up_and_down(rig, size, speed, 45.0);
        }
    }
}

#[test]
fn up_can_change_between_ticks() {
    let mut rig = Rig::new(Frame::PLAIN, &walled_floor(0.0));
    rig.stand([0.0, 0.0, 0.5]);
    rig.settings.body.up = Vec3::Z;
    rig.mover.step(&rig.settings, &mut rig.state, &idle(), &rig.scene, 0.1).unwrap();
    assert_eq!(rig.state.body.ground().unwrap().normal, Vec3::Z);
    assert_near(rig.feet().z, SKIN, 0.001);
}

#[test]
fn in_a_corridor_it_turns_only_as_far_as_there_is_room() {
    // The axis is 1.2 m long, and its ends have 0.39 m between the walls' skins.
    let most_tilt = libm::asin(0.39 / 1.2);
    in_every_frame(&room([-0.5, 0.0, -6.0], [0.5, 2.5, 6.0]), |rig| {
        rig.settings.motor = MotorSettings::default();
        for (axis, heading) in
            [Vec3::Z, Vec3::NEG_Z, Vec3::X, vec3(0.6, 0.0, 0.8), vec3(0.8, 0.0, -0.6)]
                .into_iter()
                .flat_map(|axis| [0.0, 70.0, 200.0].map(|heading| (axis, heading)))
        {
            rig.settings.body.up = rig.to_world(Vec3::Y);
            rig.stand([0.1, 0.0, 0.0]);
            for tick in 1..=180_u8 {
                let turn = Pose::IDENTITY.turned(axis, (2.0 * f32::from(tick)).to_radians());
                rig.settings.body.up = rig.to_world(turn.transform_vector(Vec3::Y));
                rig.tick(ahead(2.0, heading));
                let up = rig.to_local(rig.state.body.up);
                let center = rig.feet() + up * 0.9;
                assert!(
                    center.x.abs() < 0.5 && (0.0..2.5).contains(&center.y),
                    "outside: {center}"
                );
                assert_eq!(rig.count(|event| *event == Event::Stuck), 0);
                let wanted = rig.to_local(rig.settings.body.up);
                if axis == Vec3::X || tick < 9 {
                    assert!(up.distance(wanted) < 1e-5);
                } else if axis.x == 0.0 && (10..80).contains(&tick) {
                    assert_near(libm::asin(up.x.abs()), most_tilt, 0.01);
                }
            }
            assert!(rig.to_local(rig.state.body.up).y.abs() > 0.9);
        }
    });
}
