//! The scenarios of slopes and stairs again, rescaled for other slope, step and snap limits.

use glam::Vec3;
use octostep_controller::Status;
use testbed::kit::{block, floor, placed, stairs};
use tests::rig::*;

use crate::slopes::{
    can_neither_walk_nor_jump_up, foot_of_a_slope, resting_height, stays_put, tilted,
};
use crate::stairs::{flight, goes_up_and_down};

const SLOPE_LIMITS: [f32; 2] = [30.0, 65.0];
/// The step height and the snap distance.
const STEP_LIMITS: [(f32, f32); 4] = [(0.2, 0.1), (0.2, 0.8), (0.6, 0.1), (0.6, 0.8)];

fn set_limits(rig: &mut Rig, degrees: f32, (step_height, snap_distance): (f32, f32)) {
    let body = &mut rig.settings.body;
    body.max_slope = degrees.to_radians();
    (body.step_height, body.snap_distance) = (step_height, snap_distance);
}

fn every_limit() -> impl Iterator<Item = (f32, (f32, f32))> {
    SLOPE_LIMITS.into_iter().flat_map(|degrees| STEP_LIMITS.map(|steps| (degrees, steps)))
}

#[test]
fn it_does_not_creep_down_the_steepest_slope_or_off_a_stair() {
    for (limit, steps) in every_limit() {
        in_every_frame(&tilted(floor(9.0), limit - 1.0), |rig| {
            set_limits(rig, limit, steps);
            stays_put(rig, [0.0, 0.6, 0.0]);
        });
        in_every_frame(&[floor(9.0), stairs(3.0, 1, 0.45 * steps.0, 1.0)].concat(), |rig| {
            set_limits(rig, limit, steps);
            stays_put(rig, [0.0, 0.4, 0.1]);
        });
    }
}

#[test]
fn a_slope_beyond_the_limit_can_be_neither_walked_nor_jumped_up() {
    for (limit, steps) in every_limit() {
        for degrees in [limit + 1.0, limit + 10.0, 80.0] {
            in_every_frame(&foot_of_a_slope(degrees), |rig| {
                set_limits(rig, limit, steps);
                can_neither_walk_nor_jump_up(rig);
            });
        }
    }
}

#[test]
fn it_slides_down_a_slope_beyond_the_limit_as_gravity_has_it() {
    for (limit, steps) in every_limit() {
        let degrees = limit + 5.0;
        in_every_frame(&tilted(floor(30.0), degrees), |rig| {
            set_limits(rig, limit, steps);
            rig.place([0.0, resting_height(degrees), 0.0]);
            rig.watch(1.0, idle(), |rig, _| assert_eq!(rig.state.status(), Status::Sliding));
            let expected = 30.0 * libm::sin(degrees.to_radians().into());
            assert_near(rig.velocity().length(), expected, expected * 0.02);
        });
    }
}

#[test]
fn stairs_within_the_limits_are_taken_at_full_speed() {
    for (limit, steps) in every_limit() {
        let most = steps.0.min(steps.1);
        for size in [(0.45 * most, 0.28), (0.875 * most, 0.4), (most.min(0.35) - 0.01, 0.4)] {
            in_every_frame(&flight(size), |rig| {
                set_limits(rig, limit, steps);
                for (hz, speed, degrees) in
                    [(30.0, 10.0, 0.0), (60.0, 5.0, 45.0), (60.0, 1.0, 0.0), (144.0, 5.0, 0.0)]
                {
                    rig.dt = 1.0 / hz;
                    goes_up_and_down(rig, size, speed, degrees);
                }
            });
        }
    }
}

#[test]
fn the_step_height_is_the_limit_whatever_the_other_limits() {
    for (limit, steps) in every_limit() {
        for height in [steps.0 - 0.01, steps.0 + 0.01, steps.0 * 2.0] {
            let step = block([-9.0, 0.0, -9.0], [9.0, height, 0.0]);
            in_every_frame(&[floor(20.0), step].concat(), |rig| {
                set_limits(rig, limit, steps);
                for (start, speed, degrees) in [(3.0, 5.0, 0.0), (0.305, 0.5, 30.0)] {
                    rig.stand([0.0, 0.0, start]);
                    let mut highest = 0.0_f64;
                    rig.watch(1.3, ahead(speed, degrees), |rig, _| {
                        highest = highest.max(rig.feet().y)
                    });
                    let expected = if height < steps.0 { height.into() } else { 0.0 };
                    assert_near(highest, expected + SKIN, 0.001);
                }
            });
        }
    }
}

#[test]
fn a_nearly_vertical_floor_takes_nobody_through_a_ceiling() {
    let ceiling = placed(floor(9.0), Vec3::Y * 3.0);
    in_every_frame(&[tilted(floor(9.0), 88.0), ceiling].concat(), |rig| {
        rig.settings.body.max_slope = 89.0_f32.to_radians();
        rig.stand([0.0, 0.0, 0.295]);
        rig.watch(0.5, ahead(6.5, 0.0), |rig, _| assert!(rig.feet().y < 1.2));
    });
}
