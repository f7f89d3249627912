//! Jumping on slopes, on stairs and at walls, with the default acceleration.

use glam::Vec3;
use octostep_controller::{Event, Gait, Input, MotorSettings};
use testbed::kit::{Mesh, block, floor, ramp, stairs};
use tests::rig::*;

use crate::ledges::ledge;
use crate::slopes::tilted;

/// The height of a jump on flat ground.
const JUMP: f64 = 1.0667;
const GAITS: [Gait; 2] = [Gait::Run, Gait::Sprint];

fn with_the_default_feel(mesh: &Mesh, scenario: impl Fn(&mut Rig)) {
    in_every_frame(mesh, |rig| {
        rig.settings.motor = MotorSettings::default();
        scenario(rig);
    });
}

fn forward(gait: Gait) -> Input {
    Input::toward(Vec3::NEG_Z).with_gait(gait)
}

/// A wall 6 m high, of courses that are each set `back` from the one below.
fn coursed_wall(back: f32, height: f32) -> Mesh {
    let courses = (0..(6.0 / height).round() as u8).map(f32::from).flat_map(|index| {
        block([-12.0, height * index, -9.0], [12.0, height * (index + 1.0), -back * index])
    });
    courses.chain(floor(20.0)).collect()
}

#[test]
fn a_wall_of_narrow_ledges_is_no_staircase() {
    for (back, height) in [(0.04, 0.3), (0.02, 0.15), (0.04, 0.1), (0.06, 0.09), (0.05, 0.38)] {
        with_the_default_feel(&coursed_wall(back, height), |rig| {
            for input in [forward(Gait::Run), Input::toward(Vec3::new(0.3, 0.0, -1.0))] {
                rig.stand([-5.0, 0.0, 1.0]);
                rig.watch(2.0, input, |rig, _| assert!(rig.feet().y < 0.4 + SKIN));
                rig.watch(5.0, jumping(input), |rig, _| assert!(rig.feet().y < JUMP + 0.4 + SKIN));
            }
        });
    }
}

#[test]
fn a_low_kerb_of_narrow_ledges_is_still_a_step() {
    let kerb = [stairs(9.0, 3, 0.1, 0.04), block([-4.5, 0.0, -9.0], [4.5, 0.3, -0.08])].concat();
    with_the_default_feel(&[floor(20.0), kerb].concat(), |rig| {
        rig.stand([0.0, 0.0, 1.0]);
        rig.watch(1.0, forward(Gait::Run), |rig, _| assert!(rig.is_grounded()));
        assert_near(rig.feet().y, 0.3 + SKIN, 0.001);
    });
}

#[test]
fn a_jump_up_a_slope_leaves_the_ground() {
    for degrees in [30.0, 40.0, 45.0, 49.0] {
        with_the_default_feel(&tilted(floor(30.0), degrees), |rig| {
            for input in GAITS.map(forward) {
                rig.stand([0.0, 0.5, 0.0]);
                rig.hold(0.5, input);
                rig.tick(jumping(input));
                let mut ticks_clear = 0;
                rig.until(1.0, input, |rig| {
                    ticks_clear += usize::from(rig.gap() > 2.0 * SKIN);
                    rig.is_grounded()
                });
                assert!(ticks_clear >= rig.ticks_in(0.1), "{ticks_clear} ticks at {degrees}°");
            }
        });
    }
}

#[test]
fn the_lip_of_a_ramp_is_no_springboard() {
    for run in [1.5, 0.9] {
        with_the_default_feel(&[floor(30.0), ramp(9.0, run, 1.0)].concat(), |rig| {
            for (input, before_lip) in GAITS
                .map(forward)
                .into_iter()
                .flat_map(|input| [0.0, 0.15, 0.3, 0.6].map(|before_lip| (input, before_lip)))
            {
                rig.stand([0.0, 0.0, 4.0]);
                rig.until(2.0, input, |rig| rig.feet().z < before_lip - f64::from(run));
                assert!(rig.jump_height(input) < JUMP + 0.15);
                assert_eq!(rig.count(|event| *event == Event::Jumped), 1);
                assert!(rig.feet().z < -3.0, "the jump was lost: {}", rig.feet());
            }
        });
    }
}

#[test]
fn a_jump_up_stairs_is_not_stopped_by_a_nose() {
    for (rise, run) in [(0.18, 0.28), (0.2, 0.25), (0.35, 0.4)] {
        with_the_default_feel(&[floor(20.0), stairs(6.0, 60, rise, run)].concat(), |rig| {
            for (input, moment) in
                GAITS.map(forward).into_iter().flat_map(|input| (0..40).map(move |at| (input, at)))
            {
                rig.stand([0.0, 0.0, 2.0 + f64::from(moment) * 0.003]);
                rig.hold(0.25 + moment as f32 / 60.0, input);
                rig.tick(jumping(input));
                assert!(!rig.is_grounded());
                rig.watch(0.7, input, |rig, moved| {
                    assert!(-moved.z * 60.0 >= 1.0 && -rig.velocity().z >= 1.0, "moment {moment}");
                });
            }
        });
    }
}

#[test]
fn a_lone_ledge_is_reached_only_by_what_the_jump_and_the_overhang_give() {
    // With its axis as far beyond an edge as the overhang allows, the feet hang 7.5 cm below it.
    for (height, is_reached) in [(1.13, true), (1.16, false), (1.3, false), (1.45, false)] {
        with_the_default_feel(&ledge(height), |rig| {
            let reaches = |(input, start): (Input, f64)| {
                rig.stand([0.0, 0.0, start]);
                let mut has_stood_on_it = false;
                rig.watch(1.5, jumping(input), |rig, _| {
                    has_stood_on_it |= rig.is_grounded() && rig.feet().y > 0.5;
                });
                has_stood_on_it
            };
            let tries = GAITS.map(forward).into_iter().flat_map(|input| {
                (0..20).map(move |index| (input, 0.305 + f64::from(index) * 0.1))
            });
            assert_eq!(tries.into_iter().any(reaches), is_reached, "{height}");
        });
    }
}
