use glam::{Vec3, vec3};
use octostep_controller::{Event, Input, Status};
use octostep_spatial::{Aabb, Collider, ColliderId, Pose, Region, VolumeKind};
use testbed::kit::{block, floor, ramp};
use tests::rig::*;

use crate::ledges::ledge;

pub fn add(rig: &mut Rig, kind: VolumeKind, min: [f32; 3], max: [f32; 3]) -> ColliderId {
    rig.add(Collider::volume(kind, Aabb::new(min.into(), max.into())), Pose::IDENTITY)
}

#[test]
fn a_thin_trigger_is_entered_and_left_once_at_any_speed() {
    in_every_frame(&[], |rig| {
        let lower = add(rig, VolumeKind::Trigger, [-2.0, -0.6, -2.0], [2.0, -0.5, 2.0]);
        let upper = add(rig, VolumeKind::Trigger, [-2.0, 0.0, -2.0], [2.0, 0.1, 2.0]);
        for start in [10.0, 10.7, 11.5, 12.4] {
            rig.place([0.0, start, 0.0]);
            rig.state.body.velocity = Vec3::NEG_Y * 200.0;
            rig.hold(0.2, idle());
            assert_eq!(
                rig.events,
                [
                    Event::Entered(upper),
                    Event::Entered(lower),
                    Event::Exited(upper),
                    Event::Exited(lower)
                ]
            );
        }
    });
}

#[test]
fn a_trigger_that_moves_or_goes_away_is_reported_and_a_teleport_skips_it() {
    let mut rig = Rig::new(Frame::PLAIN, &floor(30.0));
    let trigger = add(&mut rig, VolumeKind::Trigger, [4.0, 0.0, -2.0], [4.1, 2.0, 2.0]);
    rig.stand([0.0; 3]);
    rig.state.teleport(Vec3::X * 9.0);
    rig.tick(idle());
    assert_eq!(rig.events, []);
    for x in [9.0, 5.0] {
        rig.scene.begin_tick(rig.dt).unwrap();
        rig.scene.move_to(trigger, Vec3::X * x).unwrap();
        rig.step(idle());
        rig.step(idle());
    }
    assert_eq!(rig.state.body.volumes, [trigger]);
    rig.scene.remove(trigger).unwrap();
    rig.tick(idle());
    assert_eq!(rig.events, [Event::Entered(trigger), Event::Exited(trigger)].repeat(2));
}

#[test]
fn a_ladder_holds_it_still_and_takes_it_to_the_ledge_and_back() {
    for (depth, top) in [(0.1, 4.0), (0.6, 4.5)] {
        in_every_frame(&ledge(4.0), |rig| {
            add(rig, VolumeKind::Ladder, [-0.4, 0.0, 0.0], [0.4, top, depth]);
            rig.stand([0.0, 0.0, 1.5]);
            rig.until(2.0, ahead(2.0, 0.0), |rig| rig.feet().y > 1.0);
            assert_near(rig.hold(0.5, ahead(2.0, 10.0)).y, 1.0, 0.001);
            assert!(
                rig.watch(1.0, idle(), |rig, _| assert_eq!(rig.state.status(), Status::Climbing))
                    .length()
                    < 1e-6 + rig.pose_rounding()
            );
            rig.until(3.0, ahead(2.0, 0.0), |rig| rig.is_grounded() && rig.feet().z < -0.5);
            assert_near(rig.feet().y, 4.0 + SKIN, 0.001);
            rig.until(4.0, ahead(-2.0, 0.0), |rig| rig.feet().y < 0.1);
            assert!(rig.velocity().y > -2.1);
        });
    }
}

#[test]
fn a_jump_leaves_a_ladder() {
    let mut rig = Rig::new(Frame::PLAIN, &ledge(4.0));
    add(&mut rig, VolumeKind::Ladder, [-0.4, 0.0, 0.0], [0.4, 4.0, 0.1]);
    rig.stand([0.0, 0.0, 0.4]);
    rig.hold(1.0, ahead(2.0, 0.0));
    rig.tick(jumping(idle()));
    rig.until(1.0, idle(), Rig::is_grounded);
    assert!(rig.feet().z > 1.0);
}

#[test]
fn only_the_inside_of_a_wedge_of_water_is_wet() {
    let wedge = [-9.0, 9.0].map(|x| [vec3(x, 0.0, 0.0), vec3(x, 0.0, 20.0), vec3(x, -20.0, 0.0)]);
    in_every_frame(&[], |rig| {
        rig.add(
            Collider::volume(VolumeKind::Water, Region::hull(wedge.as_flattened()).unwrap()),
            Pose::IDENTITY,
        );
        for (feet, status) in
            [([0.0, -6.0, 5.0], Status::Swimming), ([0.0, -12.0, 10.5], Status::Airborne)]
        {
            rig.place(feet);
            rig.tick(idle());
            assert_eq!(rig.state.status(), status);
        }
    });
}

#[test]
fn a_beach_is_waded_into_and_out_of_with_no_jolt() {
    let beach = [floor(30.0), ramp(9.0, 16.0, 4.0)].concat();
    in_every_frame(&beach, |rig| {
        add(rig, VolumeKind::Water, [-9.0, 0.0, -16.0], [9.0, 3.0, 9.0]);
        for speed in [0.5, 3.0] {
            rig.stand([0.0, 2.3, -9.0]);
            rig.until(20.0, ahead(-speed, 0.0), |rig| rig.feet().z > -4.0);
            assert_eq!(rig.status(), Status::Swimming);
            rig.until(20.0, ahead(speed, 0.0), |rig| rig.feet().z < -9.0);
            assert!(rig.is_grounded() && !rig.events.contains(&Event::Jumped));
            assert!(
                rig.count(|event| matches!(event, Event::Landed { .. })) <= 1,
                "{:?}",
                rig.events
            );
        }
    });
}

#[test]
fn the_feel_of_ladders_and_water_is_in_the_settings() {
    let mut rig = Rig::new(Frame::PLAIN, &ledge(4.0));
    add(&mut rig, VolumeKind::Ladder, [-2.0, 0.0, 0.0], [2.0, 4.0, 0.2]);
    add(&mut rig, VolumeKind::Water, [4.0, 0.0, 0.0], [9.0, 3.0, 9.0]);
    rig.settings.motor.ladder.straight_angle = 0.0;
    rig.place([0.0, 1.0, 0.31]);
    assert_near(rig.hold(0.5, ahead(2.0, 30.0)).x, 0.5, 0.001);

    (rig.settings.motor.water.chest, rig.settings.motor.water.float_depth) = (0.5, 0.3);
    rig.place([6.0, 0.5, 4.0]);
    rig.hold(8.0, idle());
    assert_near(rig.feet().y, 3.0 - 0.9 - 0.3, 0.005);
}

#[test]
fn it_floats_dives_and_climbs_out() {
    in_every_frame(&[floor(30.0), block([-9.0, 0.0, -19.0], [9.0, 4.3, 0.0])].concat(), |rig| {
        add(rig, VolumeKind::Water, [-9.0, 0.0, 0.0], [9.0, 4.0, 9.0]);
        rig.place([0.0, 6.0, 4.0]);
        rig.hold(8.0, idle());
        assert!(
            rig.watch(1.0, idle(), |rig, _| assert_eq!(rig.state.status(), Status::Swimming))
                .length()
                < 0.005
        );
        assert_near(rig.feet().y + 1.65, 4.35, 0.1);
        assert!(rig.hold(1.0, Input::toward(Vec3::NEG_Y)).y < -2.0);
        rig.until(8.0, ahead(3.0, 0.0), |rig| rig.is_grounded() && rig.feet().y > 4.0);
    });
}
