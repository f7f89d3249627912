//! Pushes and squeezes.

use glam::{Vec3, vec3};
use octostep_controller::Event;
use octostep_spatial::{Aabb, Collider, Octree, Pose};
use testbed::kit::{block, floor, placed, room, wall};
use tests::rig::*;

use crate::platforms::{both, crushes, decks, follow, send};

fn sheet(x: f32) -> testbed::kit::Mesh {
    wall([x, -5.0].into(), [x, 5.0].into(), 3.0)
}

#[test]
fn a_hollow_ram_that_closes_on_a_wall_always_crushes() {
    let ram = Collider::mesh(Octree::new(&block([-2.0, -0.5, -2.0], [0.0, 3.0, 2.0])).unwrap());
    for frame in [Frame::PLAIN].into_iter().chain(Frame::moving()) {
        for trial in 0..100_u8 {
            let mut rig = Rig::new(frame, &[floor(20.0), sheet(0.0)].concat());
            rig.dt = 1.0 / [20.0, 30.0, 60.0][usize::from(trial / 3 % 3)];
            let (speed, from) =
                ([10.0, 20.0, 30.0][usize::from(trial % 3)], 2.0 + f32::from(trial) * 0.031);
            let pusher = rig.add(ram.clone(), Vec3::NEG_X * from);
            rig.stand([-1.0, 0.0, 0.0]);
            let keys =
                [(0.0, Pose::at(Vec3::NEG_X * from)), ((from / speed).into(), Pose::IDENTITY)];
            follow(&mut rig, pusher, &keys);
            rig.watch(1.0, idle(), |rig, _| assert!(rig.feet().x < -0.299));
            assert!(rig.events.contains(&Event::Crushed { pusher }), "{trial}: {:?}", rig.events);
        }
    }
}

#[test]
fn a_pushed_character_takes_steps_but_no_higher_ones_than_it_walks() {
    for height in [0.05, 0.2, 0.3, 0.39, 0.45] {
        in_every_frame(
            &[floor(20.0), block([1.0, 0.0, -9.0], [9.0, height, 9.0])].concat(),
            |rig| {
                let slab = Collider::solid(Aabb::new(vec3(-0.2, 0.46, -3.0), vec3(0.0, 3.0, 3.0)));
                let pusher = rig.add(slab, Vec3::NEG_X * 0.5);
                rig.stand([0.0; 3]);
                send(rig, pusher, Vec3::NEG_X * 0.5, Vec3::X);
                rig.hold(2.5, idle());
                assert_eq!(crushes(rig) == 0, height < 0.4, "{height}");
                if height < 0.4 {
                    assert_near(rig.feet().y, f64::from(height) + SKIN, 0.001);
                    assert_near(rig.feet().x, 2.305, 0.001);
                }
            },
        );
    }
}

#[test]
fn a_press_that_stops_goes_on_crushing_and_nobody_leaves_the_cabin() {
    for press in both([-1.0, 0.0, -1.0], [1.0, 2.0, 1.0]) {
        in_every_frame(&room([-0.9, 0.0, -0.9], [0.9, 5.0, 0.9]), |rig| {
            let pusher = rig.add(press.clone(), Vec3::Y * 2.5);
            rig.stand([0.5, 0.0, 0.0]);
            follow(rig, pusher, &[(0.0, (Vec3::Y * 2.5).into()), (0.5, (Vec3::Y * 1.2).into())]);
            rig.hold(0.6, idle());
            rig.watch(0.5, idle(), |rig, _| {
                assert_eq!(rig.mover.report().events, [Event::Crushed { pusher }]);
            });
            follow(rig, pusher, &[(0.0, (Vec3::Y * 1.2).into()), (0.2, (Vec3::Y * 2.5).into())]);
            rig.hold(0.3, idle());
            assert_eq!(rig.state.body.crushed_by, None);
        });
    }
}

#[test]
fn a_lift_that_rises_into_a_ceiling_never_lets_its_rider_through_its_floor() {
    for deck in decks() {
        for speed in [1.0, 20.0] {
            let mut rig = Rig::new(Frame::PLAIN, &placed(floor(9.0), Vec3::Y * 3.0));
            let pusher = rig.add(deck.clone(), Pose::IDENTITY);
            rig.stand([0.0; 3]);
            send(&mut rig, pusher, Vec3::ZERO, Vec3::Y * speed);
            for _ in 0..rig.ticks_in(2.9 / speed) {
                rig.scene.begin_tick(rig.dt).unwrap();
                let (settings, scene) = (&rig.settings, &rig.scene);
                let report =
                    rig.mover.step(settings, &mut rig.state, &idle(), scene, rig.dt).unwrap();
                let floor = scene.get(pusher).unwrap().pose().translation.y;
                assert!(rig.state.position().y > floor - 0.001);
                assert!(
                    !(1.21..=2.1).contains(&floor)
                        || report.events.contains(&Event::Crushed { pusher })
                );
            }
        }
    }
}

#[test]
fn two_walls_that_close_as_a_wedge_squeeze_it_out_and_two_that_are_parallel_crush() {
    for (angle, is_crushed) in [(0.35, false), (0.0, true)] {
        in_every_frame(&floor(30.0), |rig| {
            let jaw = Collider::mesh(Octree::new(&sheet(0.0)).unwrap());
            let poses = |x: f32| {
                [-1.0, 1.0]
                    .map(|side: f32| Pose::at(Vec3::X * x * side).turned(Vec3::Y, angle * side))
            };
            let jaws = poses(1.0).map(|pose| rig.add(jaw.clone(), pose));
            rig.stand([0.1, 0.0, 0.0]);
            for (index, jaw) in jaws.into_iter().enumerate() {
                follow(rig, jaw, &[(0.0, poses(1.0)[index]), (0.25, poses(0.1)[index])]);
            }
            rig.watch(0.5, idle(), |rig, _| assert!(is_crushed || rig.feet().x.abs() < 0.11));
            assert_eq!(crushes(rig) > 0, is_crushed);
        });
    }
}

#[test]
fn a_fast_ram_that_drives_it_into_a_moving_wall_crushes() {
    let mut rig = Rig::new(Frame::PLAIN, &floor(30.0));
    rig.dt = 1.0 / 20.0;
    let [ram, door] = [-1.0, 0.6]
        .map(|x| rig.add(Collider::mesh(Octree::new(&sheet(x)).unwrap()), Pose::IDENTITY));
    rig.stand([0.0; 3]);
    send(&mut rig, ram, Vec3::ZERO, Vec3::X * 40.0);
    send(&mut rig, door, Vec3::ZERO, Vec3::Z * 0.1);
    rig.tick(idle());
    assert_eq!(crushes(&rig), 1);
}
