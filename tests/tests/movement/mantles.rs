//! Finding ledges, and climbing onto them.

use glam::{Vec3, vec3};
use octostep_controller::{Button, Event, Eye, Input, LedgeSearch, Mantle, Stance, Status};
use octostep_spatial::{Aabb, Collider, ColliderId, Octree, Pose, Track};
use testbed::kit::{block, floor, placed, ramp};
use tests::rig::*;

use crate::ledges::ledge;

fn is_mantling(rig: &Rig) -> bool {
    rig.status() == Status::Mantling
}

/// Stands before the wall at z = 0 and presses jump. Says whether that was a mantle, and sees it through.
fn mantle(rig: &mut Rig, degrees: f32) -> bool {
    rig.settings.motor.mantle = Some(Mantle::default());
    rig.stand([0.0, 0.0, 0.5]);
    rig.tick(jumping(ahead(2.0, degrees)));
    let has_mantled = is_mantling(rig);
    rig.until(1.5, idle(), Rig::is_grounded);
    assert_eq!(rig.events.contains(&Event::Jumped), !has_mantled);
    has_mantled
}

fn add_box(rig: &mut Rig, height: f32) -> ColliderId {
    let shape = Aabb::new(vec3(-9.0, -9.0, -6.0), vec3(9.0, height, 0.0));
    rig.add(Collider::solid(shape), Pose::IDENTITY)
}

#[test]
fn ledges_within_reach_are_mantled_squarely_and_askew() {
    for height in [0.6, 1.0, 1.6] {
        in_every_frame(&ledge(height), |rig| {
            for degrees in [0.0, 40.0] {
                assert!(mantle(rig, degrees));
                assert_near(rig.feet().y, f64::from(height) + SKIN, 0.001);
                assert_near(rig.feet().z, -0.3, 0.01);
                assert_eq!(rig.state.body.stance, Stance::Standing);
            }
            assert!(!mantle(rig, 80.0) && !mantle(rig, 180.0));
        });
    }
}

#[test]
fn mantling_is_off_by_default_and_reaches_higher_from_a_jump() {
    in_every_frame(&ledge(2.5), |rig| {
        let reach = ahead(2.0, 0.0).with_jump(Button::Held);
        for (setting, height) in [(None, 0.0), (Some(Mantle::default()), 2.5)] {
            rig.settings.motor.mantle = setting;
            rig.stand([0.0, 0.0, 0.5]);
            rig.tick(jumping(reach));
            rig.until(2.0, reach, Rig::is_grounded);
            assert_near(rig.feet().y, height + SKIN, 0.001);
        }
    });
}

#[test]
fn slanted_tops_leaning_walls_rails_and_slabs_are_mantled() {
    let turned = |axis, degrees: f32| {
        let pose = Pose::at(Vec3::Y * 1.2).turned(axis, degrees.to_radians());
        placed(block([-3.0, -2.0, -3.0], [3.0, 0.0, 0.0]), pose)
    };
    let bank = [ramp(6.0, 0.5, 1.4), block([-3.0, 0.0, -3.0], [3.0, 1.4, -0.5])].concat();
    let rail = block([-3.0, 0.0, -0.1], [3.0, 1.2, 0.0]);
    let slab = block([-3.0, 1.3, -3.0], [3.0, 1.4, 0.0]);
    let slope = placed(ramp(6.0, 2.0, 1.0), Vec3::Y * 1.2);
    let roof = [block([-3.0, 0.0, -2.0], [3.0, 1.2, 0.0]), slope].concat();
    for mesh in [turned(Vec3::Z, 20.0), turned(Vec3::X, -20.0), roof, bank, rail, slab] {
        in_every_frame(&[floor(30.0), mesh].concat(), |rig| {
            assert!(mantle(rig, 0.0));
            assert!(rig.feet().y > 1.0 && rig.feet().z < 0.0, "{}", rig.feet());
        });
    }
}

#[test]
fn a_low_opening_is_entered_crouched_and_one_with_no_room_is_refused() {
    for (room, stance) in
        [(2.0, Some(Stance::Standing)), (1.1, Some(Stance::Crouched)), (0.9, None)]
    {
        let lintel = block([-9.0, 1.2 + room, -9.0], [9.0, 6.0, 0.0]);
        in_every_frame(&[ledge(1.2), lintel].concat(), |rig| {
            assert_eq!(mantle(rig, 0.0), stance.is_some());
            assert_eq!(rig.state.body.stance, stance.unwrap_or_default());
            assert_near(rig.feet().y, stance.map_or(0.0, |_| 1.2) + SKIN, 0.001);
        });
    }
    let ceiling = block([-9.0, 2.0, 0.0], [9.0, 2.2, 9.0]);
    for mesh in [ledge(2.0), [ledge(1.5), ceiling].concat()] {
        in_every_frame(&mesh, |rig| assert!(!mantle(rig, 0.0)));
    }
}

#[test]
fn a_ledge_that_moves_is_mantled_at_the_same_place_on_it() {
    for velocity in [Vec3::X * 3.0, Vec3::Z * 1.5, Vec3::Z * -1.5, Vec3::Y, Vec3::NEG_Y * 0.5] {
        in_every_frame(&floor(30.0), |rig| {
            rig.settings.motor.mantle = Some(Mantle::default());
            let id = add_box(rig, 1.4);
            rig.stand([0.0, 0.0, 0.5]);
            let keys = [(0.0, rig.pose(Vec3::ZERO)), (9.0, rig.pose(velocity * 9.0))];
            rig.scene
                .set_track(id, Track::new(keys).unwrap().starting_at(rig.scene.time()))
                .unwrap();
            rig.tick(jumping(ahead(2.0, 0.0)));
            assert!(is_mantling(rig));
            let ticks = 1 + rig.until(1.0, idle(), |rig| {
                assert!(rig.state.body.fits(&rig.settings.body, &rig.scene));
                rig.is_grounded()
            });
            let on_ledge = rig.feet().as_vec3() - velocity * rig.dt * ticks as f32;
            assert!(on_ledge.abs_diff_eq(vec3(0.0, 1.405, -0.3), 0.06), "{on_ledge}, {velocity}");
        });
    }
}

#[test]
fn a_mantle_lets_go_when_it_is_hit_blocked_or_its_ledge_goes() {
    let interruptions: [fn(&mut Rig, ColliderId); 5] = [
        |rig, _| rig.state.add_impulse(Vec3::Z * 12.0),
        |rig, id| drop(rig.scene.remove(id)),
        |rig, id| rig.scene.set_enabled(id, false).unwrap(),
        |rig, id| rig.scene.teleport(id, Vec3::NEG_Z * 5.0).unwrap(),
        |rig, _| {
            let lid = Aabb::new(vec3(-2.0, 2.6, -2.0), vec3(2.0, 3.0, 2.0));
            rig.add(Collider::solid(lid), Pose::IDENTITY);
        },
    ];
    for interrupt in interruptions {
        let mut rig = Rig::new(Frame::PLAIN, &floor(30.0));
        rig.settings.motor.mantle = Some(Mantle::default());
        let id = add_box(&mut rig, 1.6);
        rig.stand([0.0, 0.0, 0.5]);
        rig.tick(jumping(ahead(2.0, 0.0)));
        rig.hold(0.1, idle());
        assert!(is_mantling(&rig));
        interrupt(&mut rig, id);
        rig.until(2.0, idle(), Rig::is_grounded);
        assert!(rig.feet().y < 0.01 && rig.feet().z > 0.49, "{}", rig.feet());
        assert_eq!(rig.state.motor.mantle, None);
    }
}

#[test]
fn the_eye_eases_over_a_mantle() {
    let mut rig = Rig::new(Frame::PLAIN, &ledge(1.6));
    rig.settings.motor.mantle = Some(Mantle::default());
    rig.stand([0.0, 0.0, 0.5]);
    let mut eye = Eye::of(&rig.settings.body, &rig.state.body);
    let mut heights = vec![eye.position(1.0).y; 2];
    for tick in 0..90 {
        rig.tick(if tick == 0 { jumping(ahead(2.0, 0.0)) } else { Input::default() });
        eye.follow(&rig.settings.body, &rig.state.body, rig.mover.report(), &rig.scene, rig.dt);
        heights.push(eye.position(1.0).y);
    }
    // The feet start and stop within a tick, by 5.8 cm.
    assert!(
        heights.windows(3).all(|it| (it[0] - 2.0 * it[1] + it[2]).abs() < 0.015),
        "{heights:?}"
    );
    assert_near((heights[91] - heights[0]).into(), 1.6, 0.001);
}

#[test]
fn the_query_describes_the_ledge_and_minds_who_is_on_it() {
    let mut rig = Rig::new(Frame::PLAIN, &ledge(1.2));
    rig.stand([0.0, 0.0, 0.5]);
    let find = |rig: &Rig, direction| {
        rig.state.body.find_ledge(
            &rig.settings.body,
            &rig.scene,
            direction,
            &LedgeSearch::default(),
        )
    };
    let ledge = find(&rig, Vec3::NEG_Z).unwrap();
    assert_near(ledge.height.into(), 1.2 - SKIN, 1e-4);
    assert!(ledge.wall_normal.abs_diff_eq(Vec3::Z, 1e-6) && ledge.stance == Stance::Standing);
    assert!([Vec3::ZERO, Vec3::NAN, Vec3::Y].into_iter().all(|way| find(&rig, way).is_none()));

    rig.state_at([0.0, 1.205, -0.3]).body.publish(&rig.settings.body, &mut rig.scene).unwrap();
    assert_eq!(find(&rig, Vec3::NEG_Z), None);
}

#[test]
fn a_mantle_ends_in_one_place_on_a_vehicle_that_speeds_up_or_with_ticks_skipped() {
    let cases = [
        (Vec3::ZERO, Vec3::Y * 9.0, 1),
        (Vec3::ZERO, vec3(5.0, -5.0, 0.0), 1),
        (Vec3::X * 100.0, Vec3::ZERO, 2),
    ];
    for (velocity, acceleration, ticks_per_step) in cases {
        let mut rig = Rig::new(Frame::PLAIN, &[]);
        rig.settings.motor.mantle = Some(Mantle::default());
        let deck = rig.add(Collider::mesh(Octree::new(&ledge(1.5)).unwrap()), Pose::IDENTITY);
        rig.stand([0.0, 0.0, 0.5]);
        let mut travelled = Vec3::ZERO;
        for tick in 1..=60 {
            let time = tick as f32 * rig.dt;
            travelled = (velocity + acceleration * time / 2.0) * time;
            rig.scene.begin_tick(rig.dt).unwrap();
            rig.scene.move_to(deck, travelled).unwrap();
            if tick % ticks_per_step == 0 {
                let input = if tick == 10 { jumping(ahead(2.0, 0.0)) } else { idle() };
                let dt = rig.dt * ticks_per_step as f32;
                rig.mover.step(&rig.settings, &mut rig.state, &input, &rig.scene, dt).unwrap();
                let aside = rig.feet().x - f64::from(travelled.x);
                assert_near(aside, 0.0, 0.06);
            }
        }
        let on_deck = rig.feet().as_vec3() - travelled;
        assert!(on_deck.abs_diff_eq(vec3(0.0, 1.505, -0.3), 0.06), "{on_deck}, {acceleration}");
    }
}
