//! Ladders as players use them: askew, at their tops and feet, in corners and pools, and in company.

use glam::{Vec3, vec3};
use octostep_controller::{Event, Input, Mover, Settings, State, Status};
use octostep_spatial::VolumeKind;
use testbed::kit::{Mesh, block, floor};
use tests::rig::*;

use crate::ledges::ledge;
use crate::volumes::add;

/// A ladder 4 m high, 0.9 m wide and 0.2 m deep, on the wall at z = 0.
pub fn add_ladder(rig: &mut Rig) {
    add(rig, VolumeKind::Ladder, [-0.45, 0.0, 0.0], [0.45, 4.0, 0.2]);
}

fn is_on_the_ledge(rig: &Rig) -> bool {
    rig.is_grounded() && rig.feet().y > 3.99 && rig.feet().z < -0.3
}

fn side_wall(x: f32) -> Mesh {
    block([x.min(x * 3.0), 0.0, 0.0], [x.max(x * 3.0), 4.0, 2.0])
}

fn landings(rig: &Rig) -> usize {
    rig.count(|event| matches!(event, Event::Landed { .. }))
}

#[test]
fn a_ladder_between_side_walls_or_in_a_corner_reaches_the_ledge() {
    for walls in [[side_wall(-0.5), side_wall(0.5)].concat(), side_wall(0.5)] {
        in_every_frame(&[ledge(4.0), walls].concat(), |rig| {
            add_ladder(rig);
            for (x, degrees) in [(0.0, 5.0), (0.0, 15.0), (0.19, -15.0), (0.19, 0.0), (0.0, 45.0)] {
                rig.stand([x, 0.0, 0.8]);
                rig.until(3.5, ahead(2.0, degrees), is_on_the_ledge);
            }
        });
    }
}

#[test]
fn a_ladder_is_climbed_straight_unless_the_wish_is_well_to_the_side() {
    in_every_frame(&ledge(4.0), |rig| {
        add_ladder(rig);
        for degrees in [15.0, 20.0, -20.0] {
            rig.stand([0.0, 0.0, 0.8]);
            rig.until(3.5, ahead(2.0, degrees), is_on_the_ledge);
            rig.until(1.0, ahead(2.0, 180.0), |rig| rig.status() == Status::Climbing);
            rig.until(3.0, ahead(2.0, 180.0 + degrees), |rig| {
                assert!(rig.velocity().y > -2.1);
                rig.feet().y < 0.1
            });
        }
        for degrees in [60.0, 90.0, -120.0] {
            rig.place([0.0, 2.0, 0.31]);
            let sideways = rig.hold(0.2, ahead(2.0, degrees)).x;
            assert_near(sideways, 0.4 * libm::sin(f64::from(degrees).to_radians()), 0.01);
        }
    });
}

#[test]
fn a_ladder_with_no_wall_is_climbed_from_off_its_middle_and_from_either_side() {
    in_every_frame(&floor(30.0), |rig| {
        add_ladder(rig);
        for (z, degrees) in [(0.9, 0.0), (-0.7, 180.0)] {
            rig.stand([0.4, 0.0, z]);
            rig.until(2.5, ahead(2.0, degrees), |rig| rig.feet().y > 3.5);
            assert_near(rig.feet().x, 0.4, 0.01);
        }
    });
}

#[test]
fn of_two_ladders_in_a_corner_either_is_climbed() {
    in_every_frame(&[ledge(4.0), side_wall(0.5)].concat(), |rig| {
        add_ladder(rig);
        add(rig, VolumeKind::Ladder, [0.3, 0.0, 0.0], [0.5, 4.0, 0.9]);
        for degrees in [0.0, 90.0] {
            rig.stand([0.19, 0.0, 0.31]);
            rig.until(3.5, ahead(2.0, degrees), |rig| rig.is_grounded() && rig.feet().y > 3.99);
        }
    });
}

#[test]
fn a_ladder_is_taken_from_a_landing_in_its_upper_half() {
    let landing = block([-2.0, 0.0, 0.0], [2.0, 6.0, 2.0]);
    in_every_frame(&[ledge(9.0), landing].concat(), |rig| {
        add(rig, VolumeKind::Ladder, [-0.45, 0.0, 0.0], [0.45, 9.0, 0.2]);
        rig.stand([0.0, 6.0, 1.0]);
        rig.until(3.0, ahead(2.0, 0.0), |rig| rig.is_grounded() && rig.feet().y > 8.99);
    });
}

#[test]
fn a_swimmer_leaves_a_pools_ladder_and_climbs_out_by_it() {
    in_every_frame(&ledge(4.0), |rig| {
        add_ladder(rig);
        add(rig, VolumeKind::Water, [-9.0, 0.0, 0.0], [9.0, 3.0, 19.0]);
        let afloat = 3.0 - 1.8 * 0.65 - 0.12;
        rig.place([0.0, afloat, 0.31]);
        let away = rig.watch(2.0, ahead(-3.0, 0.0), |rig, _| {
            assert_eq!(rig.status(), Status::Swimming);
            assert_near(rig.feet().y, afloat, 0.02);
        });
        assert!(away.z > 5.0);
        assert_eq!(landings(rig), 0);

        rig.until(5.0, ahead(3.0, 0.0), is_on_the_ledge);
        rig.until(4.0, ahead(-2.0, 0.0), |rig| {
            assert!(rig.feet().y > afloat - 0.3);
            rig.feet().z > 2.0
        });
    });
}

#[test]
fn one_who_has_come_down_on_anothers_head_climbs_on() {
    let mut rig = Rig::new(Frame::PLAIN, &ledge(4.0));
    add_ladder(&mut rig);
    let (settings, mut below) = (Settings::default(), State::at(vec3(0.0, 0.5, 0.305)));
    let mut mover = Mover::new();
    rig.place([0.0, 2.8, 0.305]);
    let mut play = |rig: &mut Rig, seconds: f32, upper: Input, lower: Vec3| {
        for _ in 0..rig.ticks_in(seconds) {
            rig.tick(upper);
            mover.step(&settings, &mut below, &Input::toward(lower), &rig.scene, rig.dt).unwrap();
            below.body.publish(&settings.body, &mut rig.scene).unwrap();
            rig.state.body.publish(&rig.settings.body, &mut rig.scene).unwrap();
        }
        below.position()
    };
    let lower = play(&mut rig, 1.0, ahead(-2.0, 0.0), Vec3::ZERO);
    assert_near(rig.feet().y, f64::from(lower.y) + 1.8, 0.03);
    assert_near(lower.y.into(), 0.5, 0.001);
    play(&mut rig, 1.5, ahead(2.0, 0.0), Vec3::ZERO);
    assert!(is_on_the_ledge(&rig));
    assert!(play(&mut rig, 2.2, ahead(2.0, 0.0), Vec3::NEG_Z).y > 3.99);
}

#[test]
fn a_wish_straight_up_climbs_whichever_way_it_leans() {
    in_every_frame(&ledge(4.0), |rig| {
        add_ladder(rig);
        for (rise, lean) in [(1.0, 0.001), (1.0, -0.001), (-1.0, 0.001), (-1.0, -0.001)] {
            rig.place([0.0, 2.0, 0.31]);
            let moved = rig.hold(0.3, Input::toward(vec3(0.0, rise, lean)));
            assert!(moved.y * f64::from(rise) > 0.5, "{moved}");
        }
    });
}
