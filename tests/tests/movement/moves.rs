//! The motor's move set.

use glam::{Vec2, Vec3, vec2, vec3};
use octostep_controller::{
    Body, Button, Event, Gait, Input, Motion, MotorSettings, Settings, Snap, Stance, Status,
    SteepSlopes, View, WallJump, camera_boom,
};
use octostep_spatial::{Aabb, Collider, Filter, Layers, Pose, Sphere};
use testbed::kit::{block, floor, placed, ramp};
use tests::rig::*;

use crate::ledges::ledge;
use crate::walls::walled_floor;

fn on_the_floor() -> Rig {
    let mut rig = Rig::new(Frame::PLAIN, &floor(200.0));
    rig.settings = Settings::default();
    rig.stand([0.0, SKIN, 0.0]);
    rig
}

fn jumps(rig: &Rig) -> usize {
    rig.count(|event| *event == Event::Jumped)
}

#[test]
fn a_jump_is_as_high_at_every_tick_rate() {
    in_every_frame(&floor(9.0), |rig| {
        for hz in [30.0, 60.0, 144.0, 1000.0] {
            rig.dt = 1.0 / hz;
            rig.stand([0.0; 3]);
            assert_near(rig.jump_height(idle()), 1.067, 0.0107);
            let [Event::Jumped, Event::Landed { speed }] = rig.events[..] else {
                panic!("{:?}", rig.events)
            };
            assert_near(speed.into(), 8.0, 30.0 * f64::from(rig.dt) + 0.01);
        }
    });
}

#[test]
fn speeding_up_and_stopping_cover_the_same_ground_at_every_tick_rate() {
    let distances = [30.0, 60.0, 1000.0].map(|hz| {
        let mut rig = on_the_floor();
        rig.dt = 1.0 / hz;
        let distance =
            rig.hold(0.5, Input::toward(Vec3::X)).x + rig.hold(0.1, Input::toward(Vec3::Z)).x;
        (distance + rig.hold(0.5, idle()).x, rig.velocity().length())
    });
    for (distance, speed) in distances {
        assert_near(distance, distances[0].0, 1e-4);
        assert_eq!(speed, 0.0);
        assert!((2.3..2.7).contains(&distance));
    }
}

#[test]
fn each_gait_has_its_speed() {
    for (gait, speed) in [(Gait::Run, 5.0), (Gait::Sprint, 8.0), (Gait::Crouch, 2.5)] {
        let mut rig = on_the_floor();
        rig.hold(1.0, Input::toward(vec3(3.0, 0.0, 3.0)).with_gait(gait));
        assert_near(rig.velocity().length(), speed, 1e-4);
    }
    let mut rig = on_the_floor();
    rig.settings = Settings::walking();
    rig.hold(1.0, jumping(Input::toward(Vec3::X)));
    assert!((rig.velocity().x - 1.4).abs() < 1e-4);
    assert_eq!(jumps(&rig), 0);
}

#[test]
fn steering_in_the_air_is_weaker_and_keeps_a_running_start() {
    let mut rig = on_the_floor();
    rig.tick(jumping(idle()));
    rig.hold(0.4, Input::toward(Vec3::X));
    assert_near(rig.velocity().x, 3.0, 1e-4);
    rig.hold(1.0, Input::toward(Vec3::X));
    rig.tick(jumping(Input::toward(Vec3::X)));
    rig.hold(0.4, idle());
    assert_near(rig.velocity().x, 5.0, 1e-4);
}

#[test]
fn a_jump_just_after_the_edge_works_but_not_a_late_one() {
    for (late, expected) in [(0.05, 1), (0.15, 0)] {
        let mut rig = Rig::new(Frame::PLAIN, &ledge(9.0));
        rig.stand([0.0, 9.0, -1.0]);
        rig.until(1.0, go(0.0, 5.0), |rig| !rig.is_grounded());
        rig.hold(late, go(0.0, 5.0));
        rig.hold(0.1, jumping(go(0.0, 5.0)));
        assert_eq!(jumps(&rig), expected);
    }
}

#[test]
fn a_press_just_before_landing_waits_but_not_an_early_one() {
    for (height, expected) in [(0.3, 1), (1.5, 0)] {
        let mut rig = on_the_floor();
        rig.place([0.0, 2.0, 0.0]);
        rig.until(1.0, idle(), |rig| rig.feet().y < height);
        rig.tick(jumping(idle()));
        rig.hold(1.0, idle().with_jump(Button::Held));
        assert_eq!(jumps(&rig), expected);
    }
}

#[test]
fn letting_go_can_cut_a_jump_short() {
    let mut rig = on_the_floor();
    rig.settings.motor.jump_release = 0.5;
    assert_near(rig.jump_height(idle().with_jump(Button::Held)), 1.067, 0.011);
    assert_near(rig.jump_height(idle()), 0.364, 0.01);
}

#[test]
fn air_jumps_run_out_and_come_back_on_landing() {
    let mut rig = on_the_floor();
    rig.settings.motor.air_jumps = 2;
    for expected in [3, 6] {
        for _ in 0..5 {
            rig.tick(jumping(idle()));
            rig.hold(0.15, idle());
        }
        rig.hold(2.0, idle());
        assert_eq!(jumps(&rig), expected);
    }
}

#[test]
fn one_wall_cannot_be_jumped_from_twice_in_a_row() {
    for (wall_jump, expected) in [(None, 0), (Some(WallJump::default()), 1)] {
        let mut rig = Rig::new(Frame::PLAIN, &walled_floor(0.0));
        rig.settings.motor = MotorSettings::default();
        rig.settings.motor.wall_jump = wall_jump;
        rig.settings.motor.air_acceleration = 60.0;
        rig.place([0.0, 7.0, 0.305]);
        let mut contacts_since = 0;
        rig.watch(0.6, jumping(ahead(5.0, 0.0)), |rig, _| {
            contacts_since += jumps(rig) * rig.mover.report().contacts.len();
        });
        assert_eq!((jumps(&rig), contacts_since > 0), (expected, expected > 0));
    }
}

#[test]
fn a_fall_stops_gaining_at_terminal_speed() {
    let mut rig = on_the_floor();
    rig.place([0.0, 500.0, 0.0]);
    rig.hold(4.0, idle());
    assert_eq!(rig.velocity().y, -55.0);
}

#[test]
fn an_impulse_throws_it_whatever_the_air_control() {
    for motor in [MotorSettings::default(), MotorSettings::default().instant()] {
        let mut rig = on_the_floor();
        rig.settings.motor = motor;
        rig.state.add_impulse(vec3(10.0, 15.0, 0.0));
        let moved = rig.hold(0.5, idle());
        assert!(moved.distance([5.0, 3.75, 0.0].into()) < 1e-3, "{moved}");
    }
}

#[test]
fn noclip_passes_through_everything_until_it_is_turned_off() {
    let rig = Rig::new(Frame::PLAIN, &walled_floor(0.0));
    let Rig { scene, settings, mut state, mut mover, .. } = rig;
    state.teleport(vec3(0.0, 1.0, 1.0));
    state.motor.noclip = true;
    mover
        .step(&settings, &mut state, &Input::at_velocity(vec3(0.0, 1.0, -3.0)), &scene, 1.0)
        .unwrap();
    assert_eq!(state.position(), vec3(0.0, 2.0, -2.0));
    state.motor.noclip = false;
    mover.step(&settings, &mut state, &idle(), &scene, 1.0).unwrap();
    assert_eq!(state.status(), Status::Grounded);
}

#[test]
fn a_motor_of_ones_own_can_surf_and_can_fly_off_a_crest() {
    let slope = ramp(9.0, 3.0, 6.0);
    let Rig { scene, settings, mut mover, .. } =
        Rig::new(Frame::PLAIN, &[floor(30.0), slope, ledge(0.3)].concat());
    for (rule, rises) in [(SteepSlopes::Block, false), (SteepSlopes::Deflect, true)] {
        let mut body = Body::at(vec3(0.0, 1.0, 1.0));
        let motion = Motion::at_velocity(Vec3::NEG_Z * 20.0, 0.1).with_steep_slopes(rule);
        mover.move_body(&settings.body, &mut body, &motion, &scene).unwrap();
        assert_eq!(body.velocity.y > 5.0, rises);
    }
    for (snap, stays) in [(Snap::ToGround, true), (Snap::Off, false)] {
        let mut body = Body::at(vec3(7.0, 0.3, -1.0));
        mover
            .move_body(
                &settings.body,
                &mut body,
                &Motion::by(Vec3::Z * 2.0, 0.1).with_snap(snap),
                &scene,
            )
            .unwrap();
        assert_eq!(body.ground().is_some(), stays);
    }
}

#[test]
fn each_character_has_its_own_filter() {
    let mut rig = on_the_floor();
    let slab = || Collider::solid(Aabb::new(vec3(-9.0, 0.0, -0.1), vec3(9.0, 3.0, 0.1)));
    rig.add(slab().with_tag(7), Vec3::NEG_Z);
    rig.add(slab().with_layers(Layers(4)), Vec3::NEG_Z * 2.0);
    let last = rig.add(slab(), Vec3::NEG_Z * 3.0);
    let reaches = |rig: &mut Rig| (rig.hold(1.0, ahead(5.0, 0.0)), -rig.feet().z.floor()).1;
    assert_eq!(reaches(&mut rig), 1.0);
    rig.settings.body.ignored_tags.push(7);
    assert_eq!(reaches(&mut rig), 2.0);
    rig.settings.body.blocked_by = !Layers(4);
    assert_eq!(reaches(&mut rig), 3.0);
    let contact = rig.mover.report().contacts[0];
    assert_eq!(contact.target.collider, last);
    assert_eq!(contact.normal, Vec3::Z);
    assert!(contact.speed > 0.0);
    rig.settings.body.ignored_colliders.push(last);
    assert!(reaches(&mut rig) > 5.0);
}

#[test]
fn the_scene_says_where_a_character_fits_and_where_a_camera_can_go() {
    let mut rig = Rig::new(Frame::PLAIN, &walled_floor(0.0));
    rig.add(Collider::solid(Aabb::new(vec3(5.0, 1.2, 0.0), vec3(9.0, 2.0, 9.0))), Pose::IDENTITY);
    rig.stand([0.0, 0.0, 3.0]);
    rig.state.body.publish(&rig.settings.body, &mut rig.scene).unwrap();
    let (settings, scene) = (&rig.settings.body, &rig.scene);
    let fits = |feet: Vec3, stance| {
        let mut body = Body::at(feet);
        body.stance = stance;
        body.fits(settings, scene)
    };
    assert!(fits(Vec3::Z, Stance::Standing));
    assert!(!fits(Vec3::Z * 0.2, Stance::Standing));
    assert!(fits(vec3(7.0, 0.0, 1.0), Stance::Crouched));
    assert!(!fits(vec3(7.0, 0.0, 1.0), Stance::Standing));
    assert!(!fits(Vec3::NAN, Stance::Standing));

    let above = Body::at(vec3(7.0, 9.0, 1.0));
    assert_near(above.find_floor(settings, scene, f32::INFINITY).unwrap().y, 2.0 + SKIN, 1e-4);
    assert_eq!(above.find_floor(settings, scene, 3.0), None);

    // A character is in everyone's way but its own.
    let mut lifted = rig.state.body.clone();
    lifted.teleport(vec3(0.0, 1.0, 3.0));
    assert!(lifted.fits(settings, scene));
    assert!(!fits(vec3(0.0, 1.0, 3.0), Stance::Standing));
    assert_near(lifted.find_floor(settings, scene, 2.0).unwrap().y, SKIN, 1e-4);

    let camera =
        camera_boom(scene, Sphere::new(vec3(0.0, 1.6, 1.0), 0.2), Vec3::NEG_Z * 4.0, &Filter::ALL);
    assert_near(camera.z.into(), 0.2, 1e-5);
}

#[test]
fn the_view_turns_keys_into_a_wish() {
    let mut view = View::default();
    assert_eq!(view.wish(Vec2::Y, Vec3::Y), Vec3::NEG_Z);
    view.turn(std::f32::consts::FRAC_PI_2, 9.0);
    view.turn(f32::NAN, 0.0);
    assert_eq!(view.pitch, View::MAX_PITCH);
    assert!(
        view.wish(vec2(1.0, 1.0), Vec3::Y).abs_diff_eq(vec3(-1.0, 0.0, -1.0).normalize(), 1e-6)
    );
    for up in [Vec3::Y, Vec3::Z, Vec3::NEG_Y, vec3(1.0, 2.0, 3.0)] {
        let direction = vec3(0.6, 0.48, -0.64);
        assert!(View::along(direction, up).forward(up).abs_diff_eq(direction, 1e-5));
        assert!(view.wish(Vec2::Y, up).dot(up).abs() < 1e-5);
    }
}

#[test]
fn the_nearest_floor_is_one_with_room_that_is_not_too_steep() {
    let low_roof = block([-4.0, 1.0, -4.0], [4.0, 1.1, 4.0]);
    let spike = placed(ramp(8.0, 8.0, 16.0), vec3(0.0, 1.1, 4.0));
    in_every_frame(&[floor(9.0), spike, low_roof].concat(), |rig| {
        let nearest = |from: Vec3, within| {
            let body = Body::at(rig.pose(from).translation);
            body.nearest_floor(&rig.settings.body, &rig.scene, within)
        };
        let distance = |from: Vec3, within| {
            nearest(from, within).map(|feet| feet.distance(rig.pose(from).translation.into()))
        };
        assert_near(distance(vec3(6.0, 3.0, 6.0), 9.0).unwrap(), 3.0 - SKIN, 0.001);
        assert_near(distance(vec3(6.0, -3.0, 6.0), 9.0).unwrap(), 3.0 + SKIN, 0.001);
        assert_near(distance(vec3(0.0, 0.0, 3.5), 9.0).unwrap(), 0.95, 0.2);
        assert_near(distance(vec3(29.0, 0.0, 0.0), f32::INFINITY).unwrap(), 21.5, 1.5);
        for within in [19.0, -1.0, f32::NAN] {
            assert_eq!(distance(vec3(29.0, 0.0, 0.0), within), None);
        }
    });
}
