use glam::{DVec3, Vec3, vec3};
use octostep_controller::{Event, SlopeSpeed, Status};
use octostep_spatial::Pose;
use testbed::kit::{Mesh, floor, heightfield, placed, quad, ramp, stairs};
use tests::rig::*;

/// Rises toward -Z, through the origin.
pub fn tilted(mesh: Mesh, degrees: f32) -> Mesh {
    placed(mesh, Pose::IDENTITY.turned(Vec3::X, degrees.to_radians()))
}

/// The height of the feet at rest over the origin of such a slope.
pub fn resting_height(degrees: f32) -> f64 {
    0.305 / libm::cos(degrees.to_radians().into()) - 0.3
}

#[test]
fn a_finely_cut_floor_is_as_one_face() {
    for degrees in [0.0_f32, 20.0] {
        let normal = Pose::IDENTITY
            .turned(Vec3::X, degrees.to_radians())
            .transform_vector(Vec3::Y)
            .as_dvec3();
        for frame in Frame::all() {
            let rig = &mut Rig::new(
                Frame { cuts: frame.cuts.min(2), ..frame },
                &tilted(heightfield(48, 0.25, |_, _| 0.0), degrees),
            );
            let check_normal = |rig: &Rig| {
                let found = rig.to_local(rig.state.body.ground().unwrap().normal);
                assert!(found.distance(normal) < 0.1_f64.to_radians(), "{found}");
            };
            for x in [0.0, 0.1, 0.125] {
                rig.stand([x, 1.0, normal.z * 0.305]);
                check_normal(rig);
                rig.watch(1.0, ahead(5.0, 33.0), |rig, moved| {
                    assert_near(moved.with_y(0.0).length() * 60.0, 5.0, 0.001);
                    check_normal(rig);
                });
            }
        }
    }
}

pub fn stays_put(rig: &mut Rig, feet: [f64; 3]) {
    rig.stand(feet);
    assert!(rig.watch(10.0, idle(), |rig, _| assert!(rig.is_grounded())).length() < 0.001);
}

#[test]
fn it_does_not_creep_down_slopes_or_off_a_stair() {
    for degrees in [5.0, 30.0, 49.0] {
        in_every_frame(&tilted(floor(9.0), degrees), |rig| stays_put(rig, [0.0, 0.5, 0.0]));
    }
    in_every_frame(&[floor(9.0), stairs(3.0, 1, 0.18, 1.0)].concat(), |rig| {
        stays_put(rig, [0.0, 0.3, 0.1]);
    });
}

#[test]
fn it_keeps_its_heading_across_a_ramp_and_its_footing_over_a_crest() {
    let run = 6.0;
    let height = 6.0 * libm::tanf(30_f32.to_radians());
    let far_side = placed(
        ramp(60.0, run, height),
        Pose::at(Vec3::NEG_Z * 2.0 * run).turned(Vec3::Y, std::f32::consts::PI),
    );
    in_every_frame(&[floor(40.0), ramp(60.0, run, height), far_side].concat(), |rig| {
        for (speed, degrees) in [(5.0, 45.0), (5.0, 0.0), (15.0, -30.0)] {
            rig.stand([0.0, 0.0, 1.0]);
            rig.watch(22.0 / speed, ahead(speed, degrees), |rig, moved| {
                assert!(rig.is_grounded());
                assert_near(libm::atan2(moved.x, -moved.z).to_degrees(), degrees.into(), 0.1);
                assert_near(moved.with_y(0.0).length() * 60.0, speed.into(), 0.005);
            });
            assert!(rig.feet().z < -13.0);
        }
    });
}

/// A floor, and a slope 6 m high that rises from it toward -Z.
pub fn foot_of_a_slope(degrees: f32) -> Mesh {
    [floor(60.0), ramp(100.0, 6.0 / libm::tanf(degrees.to_radians()), 6.0)].concat()
}

pub fn can_neither_walk_nor_jump_up(rig: &mut Rig) {
    for heading in [0.0, 45.0] {
        rig.stand([-20.0, 0.0, 1.0]);
        rig.watch(2.0, ahead(5.0, heading), |rig, _| {
            assert!(rig.is_grounded());
            assert_near(rig.feet().y, SKIN, 0.001);
        });
        rig.watch(5.0, jumping(ahead(5.0, heading)), |rig, _| {
            assert!(rig.feet().y < SKIN + 1.068);
        });
    }
}

#[test]
fn a_steep_slope_can_be_neither_walked_nor_jumped_up() {
    for degrees in [51.0, 60.0, 80.0] {
        in_every_frame(&foot_of_a_slope(degrees), can_neither_walk_nor_jump_up);
    }
}

/// From the origin toward -Z, slopes that each have these degrees and this height.
fn hillside(slopes: &[(f32, f32)]) -> Mesh {
    let mut foot = Vec3::ZERO;
    let slope = |&(degrees, height): &(f32, f32)| {
        let (from, side) = (foot, Vec3::X * 9.0);
        foot += vec3(0.0, height, -height / libm::tanf(degrees.to_radians()));
        quad([from - side, from + side, foot + side, foot - side])
    };
    slopes.iter().flat_map(slope).chain(floor(9.0)).collect()
}

#[test]
fn a_steep_bank_under_a_walkable_slope_is_a_step_if_it_is_no_higher_than_one() {
    let reaches_the_top = |rig: &mut Rig, speed: f32, degrees: f32| {
        rig.stand([0.0, 0.0, 1.0]);
        let mut highest = 0.0_f64;
        rig.watch(5.5 / speed, ahead(speed, degrees), |rig, _| {
            assert!(rig.is_grounded());
            highest = highest.max(rig.feet().y);
        });
        highest > 2.0
    };
    for (hill, below) in [(40.0, 0.0), (40.0, 0.8), (48.0, 0.0), (25.0, 0.8)] {
        for (bank, height) in [(60.0, 0.1), (60.0, 0.2), (55.0, 0.3), (75.0, 0.3), (60.0, 0.6)] {
            let slopes = [(hill, below), (bank, height), (hill, 9.0)];
            in_every_frame(&hillside(&slopes[usize::from(below == 0.0)..]), |rig| {
                for (speed, degrees) in [(5.0, 0.0), (1.0, 0.0), (5.0, 15.0)] {
                    let has_climbed = reaches_the_top(rig, speed, degrees);
                    assert_eq!(has_climbed, height < 0.4, "{slopes:?} at {speed} m/s, {degrees}°");
                }
            });
        }
    }
}

#[test]
fn a_slow_walk_keeps_its_footing_over_the_edge_of_a_bank_on_a_hillside() {
    in_every_frame(&hillside(&[(40.0, 0.8), (60.0, 0.36), (1.0, 0.1)]), |rig| {
        rig.stand([0.0, 0.0, 0.5]);
        rig.watch(10.0, ahead(0.3, 0.0), |rig, _| assert!(rig.is_grounded()));
        assert!(rig.feet().y > 1.16);
    });
}

#[test]
fn a_steep_slope_with_narrow_walkable_ledges_is_no_staircase() {
    let terraces = [(70.0, 0.37), (45.0, 0.04)].repeat(12);
    in_every_frame(&hillside(&terraces), |rig| {
        rig.stand([0.0, 0.0, 1.0]);
        rig.watch(2.0, ahead(5.0, 0.0), |rig, _| assert_near(rig.feet().y, SKIN, 0.001));
    });
}

#[test]
fn it_slides_down_a_steep_slope_as_gravity_has_it() {
    in_every_frame(&tilted(floor(30.0), 55.0), |rig| {
        rig.place([0.0, resting_height(55.0), 0.0]);
        let moved =
            rig.watch(1.0, idle(), |rig, _| assert_eq!(rig.state.status(), Status::Sliding));
        let expected = 30.0 * libm::sin(55_f64.to_radians());
        assert_near(rig.velocity().length(), expected, expected * 0.02);
        assert_near(moved.length(), expected / 2.0, expected * 0.01);
    });
}

#[test]
fn a_gully_between_steep_slopes_is_ground() {
    let side = |x: f32| {
        quad([vec3(0.0, 0.0, 20.0), vec3(0.0, 0.0, -20.0), vec3(x, 6.0, -20.0), vec3(x, 6.0, 20.0)])
    };
    in_every_frame(&[side(2.0), side(-3.0)].concat(), |rig| {
        rig.stand([0.5, 3.0, 0.0]);
        let moved = rig.watch(1.0, ahead(5.0, 0.0), |rig, _| assert!(rig.is_grounded()));
        assert!(moved.distance(DVec3::NEG_Z * 5.0) < 0.01);
        assert_near(rig.jump_height(idle()), 1.0667, 0.011);
    });
}

#[test]
fn an_uneven_tick_rate_never_lifts_it_off_the_ground() {
    in_every_frame(&crate::walls::walled_floor(0.0), |rig| {
        let mut random = testbed::random::Random::new(1);
        rig.stand([0.0, 0.0, 2.0]);
        while rig.scene.time() < 62.0 {
            rig.dt = random.between(1.0 / 240.0, 1.0 / 30.0);
            rig.tick(if rig.scene.time() < 60.0 { idle() } else { ahead(5.0, 10.0) });
            assert!(rig.is_grounded());
        }
        assert_eq!(rig.count(|event| matches!(event, Event::Landed { .. })), 0);
    });
}

#[test]
fn speed_can_be_kept_along_the_surface() {
    in_every_frame(&tilted(floor(30.0), 35.0), |rig| {
        rig.settings.motor.slope_speed = SlopeSpeed::AlongSurface;
        rig.stand([0.0, 0.5, 0.0]);
        for heading in [0.0, 50.0, 180.0] {
            assert_near(rig.hold(1.0, ahead(5.0, heading)).length(), 5.0, 0.005);
        }
    });
}

#[test]
fn a_steep_face_that_falls_away_does_not_stop_a_walk_down_a_slope() {
    let steeper = placed(tilted(floor(9.0), 54.0), Pose::IDENTITY.turned(Vec3::Y, -0.25));
    in_every_frame(&[tilted(floor(9.0), 49.0), steeper].concat(), |rig| {
        rig.stand([-2.0, 1.0, 0.0]);
        let moved = rig.hold(0.6, go(4.0, 2.0));
        assert!(moved.x > 2.3, "{moved}");
    });
}

#[test]
fn the_side_of_a_ramp_has_the_same_overhang_as_a_level_ledge() {
    in_every_frame(&tilted(floor(3.0), 45.0), |rig| stays_put(rig, [3.05, 0.5, 0.0]));
}
