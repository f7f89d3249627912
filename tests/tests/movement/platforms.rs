use glam::{DVec3, Vec3, vec3};
use octostep_controller::{Event, Status};
use octostep_spatial::{
    Aabb, Collider, ColliderId, Easing, Octree, Pose, Repeat, SceneError, Track,
};
use testbed::kit::{block, cylinder, floor, wall};
use tests::rig::*;

/// Both a mesh and a solid, for the same box.
pub fn both(min: [f32; 3], max: [f32; 3]) -> [Collider; 2] {
    [
        Collider::mesh(Octree::new(&block(min, max)).unwrap()),
        Collider::solid(Aabb::new(min.into(), max.into())),
    ]
}

pub fn decks() -> [Collider; 2] {
    both([-3.0, -0.2, -3.0], [3.0, 0.0, 3.0])
}

pub fn follow(rig: &mut Rig, id: ColliderId, keys: &[(f64, Pose)]) -> Track {
    let track = Track::new(keys.iter().map(|&(time, pose)| (time, rig.pose(pose))))
        .unwrap()
        .starting_at(rig.scene.time());
    rig.scene.set_track(id, track.clone()).unwrap();
    track
}

/// Sets a collider going from `from` at a steady velocity.
pub fn send(rig: &mut Rig, id: ColliderId, from: Vec3, velocity: Vec3) {
    follow(rig, id, &[(0.0, from.into()), (4.0, (from + velocity * 4.0).into())]);
}

pub fn crushes(rig: &Rig) -> usize {
    rig.count(|event| matches!(event, Event::Crushed { .. } | Event::Stuck))
}

#[test]
fn a_lift_keeps_its_rider_at_one_gap() {
    for (deck, easing) in decks().into_iter().zip([Easing::Linear, Easing::Smooth]) {
        in_every_frame(&[], |rig| {
            let lift = rig.add(deck.clone(), Vec3::NEG_Y * 2.0);
            rig.stand([0.0, -1.9, 0.0]);
            let track = follow(
                rig,
                lift,
                &[(0.0, (Vec3::NEG_Y * 2.0).into()), (2.0, (Vec3::Y * 2.0).into())],
            );
            rig.scene
                .set_track(lift, track.with_easing(easing).with_repeat(Repeat::PingPong))
                .unwrap();
            rig.watch(60.0, idle(), |rig, _| {
                assert!(rig.is_grounded());
                let deck = rig.scene.get(lift).unwrap().pose().translation.y;
                assert_near(rig.state.body.position.y - f64::from(deck), SKIN, 0.0005);
            });
            assert_eq!(rig.events, []);
        });
    }
}

#[test]
fn a_platform_that_stands_still_is_like_the_floor_beside_it() {
    for deck in decks() {
        in_every_frame(&block([-9.0, -1.0, 3.0], [9.0, 0.0, 9.0]), |rig| {
            let platform = rig.add(deck.clone(), Vec3::Y);
            rig.scene.move_within_parent(platform, rig.pose(Pose::IDENTITY)).unwrap();
            rig.stand([0.0, 0.1, 5.0]);
            for speed in [5.0, -5.0] {
                rig.watch(1.3, ahead(speed, 0.0), |rig, moved| {
                    assert!(rig.is_grounded());
                    assert!(moved.distance(DVec3::NEG_Z * f64::from(speed) / 60.0) < 1e-4);
                });
            }
        });
    }
}

#[test]
fn a_thin_wall_pushes_and_then_crushes_but_never_through_a_fixed_one() {
    let sheet = || wall([0.0, -5.0].into(), [0.0, 5.0].into(), 3.0);
    for speed in [1.0, 30.0] {
        in_every_frame(
            &[floor(30.0), testbed::kit::placed(sheet(), Vec3::X * 2.0)].concat(),
            |rig| {
                let pusher = rig.add(Collider::mesh(Octree::new(&sheet()).unwrap()), Vec3::NEG_X);
                rig.stand([0.0; 3]);
                send(rig, pusher, Vec3::NEG_X, Vec3::X * speed);
                let mut at = -1.0;
                rig.watch(3.5 / speed, idle(), |rig, _| {
                    at += f64::from(speed) / 60.0;
                    assert!(rig.feet().x < 1.701);
                    assert!(rig.feet().y < 0.01);
                    assert!(
                        at > 1.39 || rig.feet().x > at + 0.299 && crushes(rig) == 0,
                        "{at} {}",
                        rig.feet()
                    );
                });
                assert!(
                    rig.events.contains(&Event::Crushed { pusher }),
                    "{speed}: {:?}",
                    rig.events
                );
            },
        );
    }
}

#[test]
fn a_crusher_from_above_never_pushes_it_through_the_floor() {
    for deck in decks() {
        in_every_frame(&floor(9.0), |rig| {
            let pusher = rig.add(deck.clone(), Vec3::Y * 3.0);
            rig.stand([0.0; 3]);
            send(rig, pusher, Vec3::Y * 3.0, Vec3::NEG_Y);
            rig.watch(2.0, idle(), |rig, _| assert!(rig.feet().y > -0.001));
            assert!(rig.events.contains(&Event::Crushed { pusher }));
        });
    }
}

#[test]
fn a_turntable_keeps_its_rider_at_one_radius_and_turns_the_view() {
    in_every_frame(&[], |rig| {
        let disc = rig.add(
            Collider::mesh(Octree::new(&cylinder(4.0, -0.2, 0.0, 32)).unwrap()),
            Pose::IDENTITY,
        );
        rig.stand([3.0, 0.1, 0.0]);
        let spin = Track::spin(rig.pose(Pose::IDENTITY), Vec3::Y, 1.0)
            .unwrap()
            .starting_at(rig.scene.time());
        rig.scene.set_track(disc, spin).unwrap();
        let mut turn = 0.0;
        rig.watch(60.0, idle(), |rig, _| {
            assert_near(rig.feet().with_y(0.0).length(), 3.0, 0.005);
            turn += f64::from(rig.mover.report().turn);
        });
        assert_near(turn, 60.0, 0.01);
    });
}

#[test]
fn leaving_a_platform_keeps_its_velocity() {
    for deck in decks() {
        in_every_frame(&[], |rig| {
            let platform = rig.add(deck.clone(), Pose::IDENTITY);
            rig.settings.motor.jump_speed = 3.0;
            rig.stand([0.0, 0.1, 0.0]);
            send(rig, platform, Vec3::ZERO, Vec3::NEG_Y * 3.0);
            rig.hold(0.5, idle());
            rig.tick(jumping(idle()));
            assert!(rig.until(1.0, idle(), Rig::is_grounded).abs_diff(12) <= 1);

            follow(rig, platform, &[(0.0, Pose::IDENTITY)]);
            rig.stand([0.0, 0.1, 2.0]);
            send(rig, platform, Vec3::ZERO, Vec3::X * 10.0);
            rig.tick(jumping(idle()));
            rig.until(1.0, idle(), Rig::is_grounded);
            assert!(rig.velocity().length() < 0.01);
            rig.until(1.0, go(0.0, 5.0), |rig| rig.state.status() == Status::Airborne);
            rig.hold(0.5, go(0.0, 5.0));
            assert_near(rig.velocity().x, 10.0, 0.01);
        });
    }
}

#[test]
fn a_ceiling_that_descends_does_not_hold_it() {
    for deck in decks() {
        in_every_frame(&floor(9.0), |rig| {
            let ceiling = rig.add(deck.clone(), Vec3::Y * 2.9);
            rig.stand([0.0; 3]);
            send(rig, ceiling, Vec3::Y * 2.9, Vec3::NEG_Y);
            rig.tick(jumping(idle()));
            assert!(rig.until(1.0, idle(), Rig::is_grounded) < 25);
            assert!(rig.events.contains(&Event::HitCeiling));
            assert_eq!(crushes(rig), 0);
        });
    }
}

#[test]
fn a_door_blocks_at_its_new_pose_in_the_tick_that_it_shuts() {
    for panel in both([0.0, 0.0, -0.05], [2.0, 2.5, 0.05]) {
        in_every_frame(&floor(9.0), |rig| {
            let door = rig.add(panel.clone(), Pose::at(Vec3::NEG_X).turned(Vec3::Y, 1.5));
            rig.stand([0.0, 0.0, 0.38]);
            rig.scene.begin_tick(rig.dt).unwrap();
            rig.scene.move_within_parent(door, rig.pose(Vec3::NEG_X)).unwrap();
            rig.step(ahead(5.0, 0.0));
            assert!(rig.feet().distance([0.0, SKIN, 0.355].into()) < 0.006, "{}", rig.feet());
        });
    }
}

#[test]
fn a_swinging_door_sweeps_it_aside() {
    for panel in both([0.0, 0.0, -0.02], [2.0, 2.5, 0.02]) {
        in_every_frame(&floor(9.0), |rig| {
            let door = rig.add(panel.clone(), Pose::IDENTITY);
            rig.stand([1.0, 0.0, -0.5]);
            follow(
                rig,
                door,
                &[(0.0, Pose::IDENTITY), (0.25, Pose::IDENTITY.turned(Vec3::Y, 1.57))],
            );
            rig.hold(0.5, idle());
            assert!(rig.feet().x < -0.3, "{}", rig.feet());
            assert_eq!(crushes(rig), 0, "{}", rig.feet());
        });
    }
}

#[test]
fn removing_the_ground_drops_it_and_the_old_id_names_nothing() {
    let mut rig = Rig::new(Frame::PLAIN, &[]);
    let [first, second] = decks();
    let old = rig.add(first, Pose::IDENTITY);
    rig.stand([0.0; 3]);
    rig.scene.remove(old).unwrap();
    let new = rig.add(second, Vec3::X * 50.0);
    rig.tick(idle());
    assert!(rig.hold(0.5, idle()).distance(DVec3::NEG_Y * 3.75) < 1e-4);
    assert_eq!(rig.scene.move_to(old, Vec3::ONE), Err(SceneError::NoSuchCollider(old)));
    assert!(new != old);
    assert!(rig.scene.get(old).is_none());
}

#[test]
fn rewinding_or_teleporting_carries_nobody_and_a_tick_carries_once() {
    for deck in decks() {
        let mut rig = Rig::new(Frame::PLAIN, &[]);
        let lift = rig.add(deck, Pose::IDENTITY);
        rig.stand([0.0, 0.1, 0.0]);
        let velocity = vec3(1.0, 2.0, 0.0);
        send(&mut rig, lift, Vec3::ZERO, velocity);
        rig.hold(0.5, idle());
        let scene = rig.scene.snapshot();
        let state = rig.state.clone();
        let pose = rig.scene.get(lift).unwrap().pose();
        rig.hold(1.0, idle());
        rig.scene.restore(&scene).unwrap();
        rig.state = state.clone();
        assert_eq!(rig.step(idle()), DVec3::ZERO);
        rig.scene.begin_tick(rig.dt).unwrap();
        let moved = rig.step(idle()) + rig.step(idle()) + rig.step(idle());
        assert!(moved.distance(velocity.as_dvec3() / 60.0) < 1e-6);

        rig.hold(1.0, idle());
        rig.scene.set_track(lift, None).unwrap();
        rig.scene.teleport(lift, pose).unwrap();
        rig.state = state;
        assert_eq!(rig.tick(idle()), DVec3::ZERO);
        rig.scene.teleport(lift, pose.translation + Vec3::X).unwrap();
        assert_eq!((rig.tick(idle()), crushes(&rig)), (DVec3::ZERO, 0));
    }
}

#[test]
fn a_rider_that_misses_ticks_catches_up() {
    let mut rig = Rig::new(Frame::PLAIN, &[]);
    let lift = rig.add(decks()[0].clone(), Pose::IDENTITY);
    rig.stand([0.0, 0.1, 0.0]);
    send(&mut rig, lift, Vec3::ZERO, Vec3::Y * 6.0);
    (0..29).for_each(|_| rig.scene.begin_tick(1.0 / 60.0).unwrap());
    assert_near(rig.tick(idle()).y, 3.0, 1e-4);
}

#[test]
fn a_conveyor_carries_it_until_a_wall() {
    in_every_frame(&wall([2.0, -5.0].into(), [2.0, 5.0].into(), 3.0), |rig| {
        rig.add(decks()[1].clone().with_surface_velocity(Vec3::X * 2.0), Pose::IDENTITY);
        rig.stand([-2.0, 0.1, 0.0]);
        assert_near(rig.hold(1.0, idle()).x, 2.0, 1e-4);
        rig.hold(2.0, idle());
        assert_near(rig.feet().x, 1.695, 0.001);
    });
}

#[test]
fn a_platform_that_tilts_keeps_its_rider_on_it() {
    in_every_frame(&[], |rig| {
        let seesaw = rig.add(decks()[0].clone(), Pose::IDENTITY);
        rig.stand([2.0, 0.1, 0.0]);
        follow(rig, seesaw, &[(0.0, Pose::IDENTITY), (1.0, Pose::IDENTITY.turned(Vec3::Z, 0.6))]);
        rig.watch(1.5, idle(), |rig, _| assert!(rig.is_grounded()));
        assert_near(
            (rig.feet() + DVec3::Y * 0.3).length(),
            DVec3::new(2.0, 0.305, 0.0).length(),
            0.001,
        );
    });
}

#[test]
fn a_move_after_the_end_of_a_tick_pushes_in_the_next() {
    let mut rig = Rig::new(Frame::PLAIN, &floor(20.0));
    let [_, thin_wall] = both([-0.01, 0.0, -3.0], [0.01, 3.0, 3.0]);
    let pusher = rig.add(thin_wall, Vec3::NEG_X);
    rig.stand([0.0; 3]);
    rig.scene.end_tick();
    rig.scene.move_to(pusher, Vec3::X * 2.0).unwrap();
    rig.tick(idle());
    assert_near(rig.feet().x, 2.31 + SKIN, 0.001);
}
