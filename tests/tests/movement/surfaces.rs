//! Ice and mud, and what a platform hands over.

use glam::{Vec3, vec3};
use octostep_controller::{Input, MotorSettings, PlatformMomentum, Surface};
use octostep_spatial::{Aabb, Collider, ColliderId, Pose, Track};
use testbed::kit::{floor, placed};
use tests::rig::*;

const ICE: u16 = 7;

fn add_slab(rig: &mut Rig, x: f32, tag: u16) -> ColliderId {
    let slab = Aabb::new(vec3(-4.0, -1.0, -25.0), vec3(4.0, 0.1, 25.0));
    rig.add(Collider::solid(slab).with_tag(tag), Vec3::X * x)
}

/// Runs along the strip at `x`. Returns the top speed, and how far it then takes to stop.
fn run_and_stop(rig: &mut Rig, x: f64) -> (f64, f64) {
    rig.stand([x, 0.1, 20.0]);
    rig.hold(2.0, Input::toward(Vec3::NEG_Z));
    (-rig.velocity().z, -rig.hold(2.0, idle()).z)
}

#[test]
fn grip_and_top_speed_follow_the_tag_or_the_collider() {
    in_every_frame(&floor(30.0), |rig| {
        add_slab(rig, 10.0, ICE);
        let mud = add_slab(rig, -10.0, ICE);
        let usual = MotorSettings::default();
        rig.settings.surfaces =
            vec![Surface::collider(mud).with_speed_factor(0.4), Surface::tag(ICE).with_grip(0.1)];
        for (motor, on_stone) in [(usual, 0.2115), (usual.instant(), 0.0)] {
            rig.settings.motor = motor;
            for (x, speed, coast) in [(0.0, 5.0, on_stone), (10.0, 5.0, 2.115)] {
                let run = run_and_stop(rig, x);
                assert_near(run.0, speed, 0.001);
                assert_near(run.1, coast, 0.002);
            }
            assert_near(run_and_stop(rig, -10.0).0, 2.0, 0.001);
        }
    });
}

#[test]
fn with_no_grip_at_all_a_character_keeps_going_and_a_wind_takes_it() {
    let mut rig = Rig::new(Frame::PLAIN, &floor(30.0));
    rig.settings.surfaces = vec![Surface::tag(0).with_grip(0.0)];
    rig.stand([0.0; 3]);
    rig.state.add_impulse(Vec3::X * 4.0);
    assert_near(rig.hold(1.0, idle()).x, 4.0, 0.05);
    assert_near(rig.hold(1.0, idle().with_acceleration(Vec3::Z * 5.0)).z, 3.0, 0.05);
}

#[test]
fn a_character_keeps_the_chosen_share_of_a_platforms_velocity() {
    let half = PlatformMomentum::new(0.5, 1.0, 0.0);
    for (kept, velocity, expected) in [
        (PlatformMomentum::ALL, vec3(4.0, 2.0, 0.0), vec3(4.0, 2.0, 0.0)),
        (PlatformMomentum::NONE, vec3(4.0, 2.0, 0.0), Vec3::ZERO),
        (half, vec3(4.0, 2.0, 0.0), vec3(2.0, 2.0, 0.0)),
        (half, vec3(4.0, -0.1, 0.0), vec3(2.0, 0.0, 0.0)),
    ] {
        in_every_frame(&placed(floor(30.0), Vec3::NEG_Y * 3.0), |rig| {
            rig.settings.body.platform_momentum = kept;
            let id = add_slab(rig, 0.0, 0);
            rig.stand([0.0, 0.1, 0.0]);
            let keys = [(0.0, rig.pose(Pose::IDENTITY)), (9.0, rig.pose(velocity * 9.0))];
            rig.scene
                .set_track(id, Track::new(keys).unwrap().starting_at(rig.scene.time()))
                .unwrap();
            rig.hold(0.2, idle());
            rig.tick(jumping(idle()));
            let flown = rig.hold(0.1, idle()).as_vec3() / 0.1 - Vec3::Y * (7.5 - 1.5);
            assert!(flown.abs_diff_eq(expected, 0.02), "{flown}, {kept:?}");
        });
    }
}
