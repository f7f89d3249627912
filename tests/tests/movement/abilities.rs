//! Motions and accelerations of the game's own, flight, and looking ahead.

use glam::{Vec3, vec3};
use octostep_controller::{Ability, Button, Event, Input, MotorSettings, Status};
use octostep_spatial::{Aabb, Collider, Pose, Repeat, Track, VolumeKind};
use testbed::kit::{block, floor, stairs};
use tests::rig::*;

use crate::ladders::add_ladder;
use crate::ledges::ledge;
use crate::volumes::add;

fn dash(velocity: Vec3) -> Input {
    idle().with_ability(Ability::replace(velocity).with_exit_speed(0.0))
}

fn motors() -> [MotorSettings; 2] {
    [MotorSettings::default(), MotorSettings::default().instant()]
}

fn jumps(rig: &Rig) -> usize {
    rig.count(|event| *event == Event::Jumped)
}

#[test]
fn a_dash_goes_as_far_on_the_ground_as_in_the_air_and_stops_there() {
    in_every_frame(&floor(30.0), |rig| {
        for (motor, height) in motors().into_iter().flat_map(|it| [(it, 0.0), (it, 5.0)]) {
            rig.settings.motor = motor;
            rig.place([0.0, height, 0.0]);
            rig.hold(0.1, idle());
            let status = rig.status();
            let moved =
                rig.watch(0.2, dash(Vec3::X * 20.0), |rig, _| assert_eq!(rig.status(), status));
            assert!(moved.abs_diff_eq(glam::DVec3::X * 4.0, 0.001), "{moved}");
            assert_near(rig.hold(0.3, idle()).x, 0.0, 0.001);
        }
    });
}

#[test]
fn timers_run_during_a_dash_so_a_late_jump_is_refused() {
    in_every_frame(&ledge(2.0), |rig| {
        for (seconds, expected) in [(0.1, 1), (1.0, 0)] {
            rig.stand([0.0, 2.0, -0.1]);
            assert_near(rig.hold(seconds, dash(Vec3::Z * 5.0)).z, f64::from(seconds) * 5.0, 0.01);
            rig.tick(jumping(idle()));
            assert_eq!(jumps(rig), expected);
        }
    });
}

#[test]
fn a_dash_takes_stairs_crosses_triggers_and_stops_at_a_wall() {
    let wall = block([-2.0, 0.0, -6.0], [2.0, 5.0, -5.0]);
    let top = block([-2.0, 0.0, -5.0], [2.0, 1.08, -1.68]);
    in_every_frame(&[floor(30.0), stairs(4.0, 6, 0.18, 0.28), top, wall].concat(), |rig| {
        let trigger = add(rig, VolumeKind::Trigger, [-2.0, 0.0, -3.1], [2.0, 3.0, -3.0]);
        rig.stand([0.0, 0.0, 1.0]);
        rig.watch(0.5, jumping(dash(Vec3::Z * -20.0)), |rig, _| assert!(rig.is_grounded()));
        assert_near(rig.feet().z, -4.7 + SKIN, 0.001);
        assert!(rig.events.contains(&Event::Exited(trigger)));
        assert_eq!(jumps(rig), 0);
    });
}

#[test]
fn a_grapple_leaves_its_momentum_and_an_added_motion_leaves_none() {
    in_every_frame(&floor(60.0), |rig| {
        for motor in motors() {
            rig.settings.motor = motor;
            rig.stand([0.0; 3]);
            rig.hold(0.2, idle().with_ability(Ability::replace(vec3(10.0, 15.0, 0.0))));
            assert_near(rig.hold(0.5, idle()).x, 5.0, 0.01);

            rig.stand([0.0; 3]);
            rig.hold(0.5, go(0.0, 2.0));
            let moved = rig.hold(0.5, go(0.0, 2.0).with_ability(Ability::additive(Vec3::X * 4.0)));
            assert!(moved.abs_diff_eq(glam::dvec3(2.0, 0.0, 1.0), 0.001), "{moved}");
            assert_near(rig.hold(0.5, idle()).x, 0.0, 0.001);
        }
    });
}

#[test]
fn root_motion_still_falls_jumps_and_feels_impulses() {
    in_every_frame(&floor(60.0), |rig| {
        let walk = idle().with_ability(Ability::replace_horizontal(vec3(2.0, 9.0, 0.0)));
        rig.stand([0.0; 3]);
        assert_near(rig.jump_height(walk), 64.0 / 60.0, 0.01);
        for input in [walk, dash(Vec3::X * 2.0)] {
            rig.state.add_impulse(rig.to_world(Vec3::Z * 12.0));
            let moved = rig.hold(0.5, input);
            assert_near(moved.x, 1.0, 0.001);
            assert_near(moved.z, 0.856, 0.002);
        }
    });
}

#[test]
fn a_wind_moves_a_character_by_the_formula_at_any_tick_rate() {
    let wind = idle().with_acceleration(Vec3::X * 30.0);
    for frame in Frame::all().step_by(3) {
        let mut rig = Rig::new(frame, &floor(90.0));
        // The usual steering takes 0.107 s to reach the drift of 6 m/s, and falls 0.287 m behind.
        for (motor, on_ground) in motors().into_iter().zip([11.713, 12.0]) {
            for hz in [20.0, 60.0, 240.0] {
                (rig.settings.motor, rig.dt) = (motor, 1.0 / hz);
                rig.stand([0.0; 3]);
                assert_near(rig.hold(2.0, wind).x, on_ground, 0.005);
                rig.settings.motor.gravity = 1.0;
                rig.place([0.0, 5.0, 0.0]);
                assert_near(rig.hold(2.0, wind).x, 60.0, 0.1);
            }
        }
    }
}

#[test]
fn an_updraught_lifts_only_when_it_beats_gravity_and_a_current_carries_a_swimmer() {
    in_every_frame(&floor(30.0), |rig| {
        add(rig, VolumeKind::Water, [5.0, 0.0, -20.0], [9.0, 4.0, 20.0]);
        for (lift, height) in [(25.0, 0.0), (40.0, 1.25)] {
            rig.stand([0.0; 3]);
            assert_near(rig.hold(0.5, idle().with_acceleration(Vec3::Y * lift)).y, height, 0.01);
        }
        rig.place([7.0, 2.7, 0.0]);
        let current = idle().with_acceleration(Vec3::Z * 10.0);
        rig.hold(2.0, current);
        assert_near(rig.hold(1.0, current).z, 2.0, 0.01);
    });
}

#[test]
fn a_flyer_hovers_collides_and_falls_when_it_stops() {
    let ceiling = block([-9.0, 5.0, 0.0], [9.0, 6.0, 9.0]);
    in_every_frame(&[ledge(9.0), ceiling].concat(), |rig| {
        add_ladder(rig);
        rig.stand([0.0, 0.0, 3.0]);
        rig.state.start_flying();
        assert_near(rig.hold(0.5, Input::toward(Vec3::Y)).y, 2.5, 0.001);
        let drift = rig.watch(1.0, idle(), |rig, _| assert_eq!(rig.status(), Status::Flying));
        assert!(drift.length() < 0.002, "{drift}");
        rig.hold(2.0, Input::toward(vec3(0.0, 1.0, -1.0)));
        assert!(rig.feet().abs_diff_eq(glam::dvec3(0.0, 3.2 - SKIN, 0.3 + SKIN), 0.005));
        rig.hold(1.0, Input::toward(Vec3::NEG_Y));
        assert_near(rig.hold(0.5, Input::toward(vec3(0.0, 0.6, 0.8))).y, 1.5, 0.001);

        rig.state.add_impulse(rig.to_world(Vec3::Z * 12.0));
        assert_near(rig.hold(0.5, idle()).z, 0.856, 0.002);
        rig.state.stop_flying();
        rig.until(0.5, idle(), Rig::is_grounded);
    });
}

#[test]
fn a_flyer_doesnt_follow_the_platform_that_it_took_off_from() {
    let mut rig = Rig::new(Frame::PLAIN, &floor(30.0));
    rig.settings.motor = MotorSettings::default();
    let lift =
        rig.add(Collider::solid(Aabb::new(Vec3::NEG_ONE, vec3(1.0, 0.0, 1.0))), Pose::IDENTITY);
    let keys = [(0.0, Vec3::Y), (1.0, Vec3::Y * 3.0)];
    rig.scene.set_track(lift, Track::new(keys).unwrap().with_repeat(Repeat::PingPong)).unwrap();
    rig.stand([0.0, 1.2, 0.0]);
    rig.state.start_flying();
    rig.hold(0.8, Input::toward(vec3(1.0, 1.0, 0.0)));
    rig.hold(0.5, idle());
    rig.watch(3.0, idle(), |_, moved| assert!(moved.length() < 1e-5, "{moved}"));
    rig.state.teleport(Vec3::Y * 9.0);
    assert_eq!(rig.hold(0.5, idle()).y, 0.0);
}

#[test]
fn a_ladder_or_a_pool_that_passes_leaves_a_flyer_where_it_is() {
    for kind in [VolumeKind::Ladder, VolumeKind::Water] {
        let mut rig = Rig::new(Frame::PLAIN, &floor(30.0));
        rig.settings.motor = MotorSettings::default();
        let volume = add(&mut rig, kind, [-3.0, 0.0, -1.0], [-1.0, 9.0, 1.0]);
        let track = Track::new([(0.0, Vec3::ZERO), (4.0, Vec3::X * 8.0)]).unwrap();
        rig.scene.set_track(volume, track).unwrap();
        rig.place([0.0, 4.0, 0.0]);
        rig.state.start_flying();
        let moved = rig.hold(4.0, idle());
        assert!(moved.length() < 0.01, "{moved}");
    }
}

#[test]
fn a_swimmer_that_an_ability_holds_doesnt_leap_onto_the_side() {
    in_every_frame(&ledge(3.1), |rig| {
        add(rig, VolumeKind::Water, [-9.0, 0.0, 0.0], [9.0, 3.0, 9.0]);
        rig.place([0.0, 1.7, 0.31]);
        rig.hold(2.0, idle());
        rig.hold(0.2, ahead(2.0, 0.0).with_ability(Ability::replace(Vec3::ZERO)));
        assert_eq!((rig.count(|it| *it == Event::Jumped), rig.status()), (0, Status::Swimming));
        rig.hold(0.2, ahead(2.0, 0.0));
        assert!(rig.events.contains(&Event::Jumped));
    });
}

#[test]
fn looking_ahead_says_what_then_happens_and_changes_nothing() {
    in_every_frame(&ledge(2.0), |rig| {
        add(rig, VolumeKind::Water, [3.0, 0.0, 0.0], [9.0, 1.9, 20.0]);
        for (x, input, status) in [
            (0.0, jumping(go(0.0, 4.0)), Status::Grounded),
            (0.0, go(0.0, 4.0), Status::Grounded),
            (6.0, go(0.0, 4.0), Status::Swimming),
        ] {
            rig.stand([x, 2.0, -1.0]);
            rig.tick(input.with_jump(Button::Released));
            let (report, in_world) = (rig.mover.report().clone(), rig.input_to_world(input));
            let mut look = |within| {
                rig.mover.look_ahead(
                    &rig.settings,
                    &rig.state,
                    &in_world,
                    &rig.scene,
                    rig.dt,
                    within,
                )
            };
            assert_eq!(look(0.2), Ok(None));
            let landing = look(3.0).unwrap().unwrap();
            assert_eq!((rig.mover.report(), landing.state.status()), (&report, status));

            let foreseen = rig.local_position(landing.state.body.position);
            rig.tick(input);
            rig.hold(landing.time - 2.0 * rig.dt, input.with_jump(Button::Held));
            assert_eq!(rig.status(), Status::Airborne);
            rig.tick(input.with_jump(Button::Held));
            assert_eq!(rig.status(), status);
            assert!(rig.feet().distance(foreseen) < 0.002, "{} and {foreseen}", rig.feet());
            assert_eq!(landing.speed > 10.0, status == Status::Grounded);
        }
    });
}
