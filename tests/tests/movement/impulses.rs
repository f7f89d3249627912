//! An impulse is felt in every state, and with any settings.

use glam::{Vec3, vec3};
use octostep_controller::{Event, MotorSettings, Status, WallJump};
use octostep_spatial::VolumeKind;
use tests::rig::*;

use crate::ladders::add_ladder;
use crate::ledges::ledge;
use crate::volumes::add;

fn motors() -> [MotorSettings; 4] {
    let usual = MotorSettings::default();
    let (mut abrupt, mut damped) = (usual, usual);
    (abrupt.acceleration, abrupt.air_acceleration) = (1e5, 1e5);
    damped.damping = 1e4;
    [usual, usual.instant(), abrupt, damped]
}

/// Hits the character away from the wall while it steers back, and checks that it gives way.
fn assert_is_knocked_away(rig: &mut Rig, status: Status, lift: f32) {
    rig.tick(idle());
    assert_eq!(rig.status(), status);
    rig.state.add_impulse(rig.to_world(vec3(0.0, lift, 12.0)));
    let (start, mut furthest) = (rig.feet().z, f64::MIN);
    rig.watch(0.3, ahead(0.5, 0.0), |rig, _| furthest = furthest.max(rig.feet().z - start));
    assert!(furthest > 0.7, "{furthest} m, {status:?}, {:?}", rig.settings.motor);
}

#[test]
fn an_impulse_knocks_a_character_away_in_every_state_with_any_settings() {
    in_every_frame(&ledge(4.0), |rig| {
        add_ladder(rig);
        add(rig, VolumeKind::Water, [2.0, 0.0, 0.0], [9.0, 3.0, 19.0]);
        for motor in motors() {
            rig.settings.motor = motor;
            for (feet, status) in [
                ([0.0, 0.0, 3.0], Status::Grounded),
                ([0.0, 3.0, 3.0], Status::Airborne),
                ([0.0, 0.03, 3.0], Status::Airborne),
                ([0.0, 2.0, 0.31], Status::Climbing),
                ([5.0, 1.0, 3.0], Status::Swimming),
            ] {
                for lift in [0.0, 0.6] {
                    rig.place(feet);
                    assert_is_knocked_away(rig, status, lift);
                }
            }
            rig.stand([0.0, 0.0, 3.0]);
            rig.state.motor.noclip = true;
            if rig.frame.velocity == Vec3::ZERO {
                assert_is_knocked_away(rig, Status::Airborne, 0.0);
            }
        }
    });
}

#[test]
fn a_slight_impulse_moves_a_climber_without_knocking_it_off() {
    in_every_frame(&ledge(4.0), |rig| {
        add_ladder(rig);
        rig.place([0.0, 2.0, 0.31]);
        rig.tick(idle());
        rig.state.add_impulse(rig.to_world(Vec3::X * 2.0));
        let moved = rig.watch(1.0, idle(), |rig, _| assert_eq!(rig.status(), Status::Climbing));
        assert_near(moved.x, 0.04, 0.005);
    });
}

#[test]
fn an_impulse_carries_on_out_of_the_water() {
    in_every_frame(&ledge(4.0), |rig| {
        add(rig, VolumeKind::Water, [-9.0, 0.0, 0.0], [9.0, 3.0, 19.0]);
        for motor in motors() {
            rig.settings.motor = motor;
            rig.place([0.0, 1.7, 3.0]);
            rig.hold(2.0, idle());
            assert_eq!(rig.status(), Status::Swimming);
            rig.state.add_impulse(rig.to_world(vec3(0.0, 12.0, 12.0)));
            let moved = rig.hold(0.5, idle());
            assert!(moved.z > 3.0, "{moved}, {motor:?}");
        }
    });
}

#[test]
fn a_wall_jump_keeps_an_impulse_of_the_same_step() {
    in_every_frame(&ledge(9.0), |rig| {
        for motor in motors() {
            rig.settings.motor = motor;
            rig.settings.motor.wall_jump = Some(WallJump::default());
            for way in [Vec3::Z, Vec3::X] {
                rig.place([0.0, 4.0, 0.31]);
                rig.hold(0.1, ahead(2.0, 0.0));
                rig.state.add_impulse(rig.to_world(way * 12.0));
                let moved = rig.tick(jumping(idle())) + rig.hold(0.3, idle());
                assert!(rig.events.contains(&Event::Jumped));
                assert!(moved.dot(way.into()) > 3.0, "{moved}, {motor:?}");
            }
        }
    });
}
