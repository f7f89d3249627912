use glam::{Vec3, vec3};
use octostep_controller::{Event, Eye};
use octostep_spatial::{Aabb, Collider, Pose};
use testbed::kit::{Mesh, block, floor, placed, quad, ramp, stairs};
use tests::rig::*;

pub const FLIGHTS: [(f32, f32); 2] = [(0.18, 0.28), (0.35, 0.4)];

/// Ten stairs toward -Z, and a landing.
pub fn flight((rise, run): (f32, f32)) -> Mesh {
    [
        floor(20.0),
        stairs(24.0, 10, rise, run),
        block([-12.0, 0.0, -10.0 * run - 4.0], [12.0, 10.0 * rise, -10.0 * run]),
    ]
    .concat()
}

pub fn goes_up_and_down(rig: &mut Rig, (rise, run): (f32, f32), speed: f32, degrees: f32) {
    let top = 10.0 * f64::from(rise);
    let end = -9.0 * f64::from(run);
    rig.stand([-2.0, 0.0, 0.52]);
    for (speed, is_there) in [(speed, end - 0.5..end - 9.0), (-speed, 0.5..9.0)] {
        let mut last = rig.feet();
        let mut covered = 0.0;
        let mut ticks = 0.0;
        rig.until(40.0, ahead(speed, degrees), |rig| {
            assert!(
                rig.is_grounded(),
                "{speed} m/s, {degrees}°, {} Hz, at {}",
                1.0 / rig.dt,
                rig.feet()
            );
            if (end..0.3).contains(&rig.feet().z) {
                covered += (rig.feet() - last).with_y(0.0).length();
                ticks += 1.0;
            }
            last = rig.feet();
            (last.z - is_there.start) * (is_there.end - is_there.start) > 0.0
        });
        assert_near(rig.feet().y, if speed > 0.0 { top } else { 0.0 } + SKIN, 0.005);
        let share = covered / ticks / f64::from(rig.dt * speed.abs());
        assert!(share >= 0.95, "{share} of {speed} m/s, {degrees}°, {} Hz", 1.0 / rig.dt);
    }
}

fn at_every_speed_and_rate(size: (f32, f32)) {
    in_every_frame(&flight(size), |rig| {
        for hz in [30.0, 60.0, 144.0, 1000.0] {
            rig.dt = 1.0 / hz;
            for speed in [0.2, 1.0, 5.0, 10.0] {
                goes_up_and_down(rig, size, speed, 0.0);
                goes_up_and_down(rig, size, speed, 45.0);
            }
        }
    });
}

#[test]
fn low_stairs_are_taken_at_full_speed() {
    at_every_speed_and_rate(FLIGHTS[0]);
}

#[test]
fn high_stairs_are_taken_at_full_speed() {
    at_every_speed_and_rate(FLIGHTS[1]);
}

#[test]
fn stairs_do_not_depend_on_the_overhang_setting() {
    for size in FLIGHTS {
        in_every_frame(&flight(size), |rig| {
            for overhang in [0.0, 0.1, 0.3] {
                rig.settings.body.ledge_overhang = overhang;
                goes_up_and_down(rig, size, 1.0, 0.0);
                goes_up_and_down(rig, size, 5.0, 45.0);
            }
        });
    }
}

#[test]
fn stairs_of_other_builds_are_taken_too() {
    let (rise, run) = (0.2, 0.3);
    let each = |stair: &dyn Fn(f32, f32) -> Mesh| -> Mesh {
        let landing = block([-12.0, 0.0, -7.0], [12.0, 2.0, -9.0 * run - 0.1]);
        (0..10_u8)
            .map(f32::from)
            .flat_map(|index| stair(rise * (index + 1.0), -run * index))
            .chain(floor(20.0))
            .chain(landing)
            .collect()
    };
    let sheets = each(&|y, z| {
        quad([vec3(-12.0, y, z), vec3(12.0, y, z), vec3(12.0, y, z - run), vec3(-12.0, y, z - run)])
    });
    let nosed = each(&|y, z| {
        [
            block([-12.0, y - 0.04, z - run], [12.0, y, z + 0.04]),
            block([-12.0, 0.0, z - run], [12.0, y - 0.04, z]),
        ]
        .concat()
    });
    let bevelled = each(&|y, z| {
        [
            placed(ramp(24.0, 0.08, rise), vec3(0.0, y - rise, z)),
            block([-12.0, 0.0, z - run - 0.08], [12.0, y, z - 0.08]),
        ]
        .concat()
    });
    for mesh in [sheets, nosed, bevelled] {
        in_every_frame(&mesh, |rig| {
            for (speed, degrees) in [(0.5, 0.0), (5.0, 0.0), (5.0, 45.0), (10.0, 20.0)] {
                goes_up_and_down(rig, (rise, run), speed, degrees);
            }
        });
    }
    in_every_frame(&flight((0.25, 0.2)), |rig| goes_up_and_down(rig, (0.25, 0.2), 5.0, 0.0));
}

#[test]
fn stairs_of_solid_boxes_are_as_stairs_of_triangles() {
    in_every_frame(&floor(20.0), |rig| {
        for stair in (0..10_u8).map(f32::from) {
            let solid =
                Aabb::new(vec3(-12.0, 0.0, -9.0), vec3(12.0, 0.35 * (stair + 1.0), -0.4 * stair));
            rig.add(Collider::solid(solid), Pose::IDENTITY);
        }
        goes_up_and_down(rig, FLIGHTS[1], 0.5, 0.0);
        goes_up_and_down(rig, FLIGHTS[1], 5.0, 45.0);
    });
}

#[test]
fn the_step_height_is_the_limit_whatever_the_run_up() {
    for (height, tilt) in
        [0.39, 0.41, 0.8].into_iter().flat_map(|height| [(height, 1e-7), (height, -1e-7)])
    {
        let step = placed(
            block([-9.0, 0.0, -9.0], [9.0, height, 0.0]),
            Pose::IDENTITY.turned(Vec3::X, tilt),
        );
        in_every_frame(&[floor(20.0), step].concat(), |rig| {
            for (start, speed, degrees) in
                [(3.0, 5.0, 0.0), (0.305, 5.0, 0.0), (0.305, 0.5, 30.0), (1.0, 8.0, -50.0)]
            {
                rig.stand([0.0, 0.0, start]);
                let mut highest = 0.0_f64;
                rig.watch(1.3, ahead(speed, degrees), |rig, _| highest = highest.max(rig.feet().y));
                assert_near(highest, if height < 0.4 { height.into() } else { 0.0 } + SKIN, 0.001);
            }
        });
    }
}

#[test]
fn a_step_height_below_what_the_cap_could_roll_over_still_holds() {
    in_every_frame(&[floor(20.0), block([-9.0, 0.0, -9.0], [9.0, 0.08, 0.0])].concat(), |rig| {
        rig.settings.body.step_height = 0.05;
        rig.stand([0.0, 0.0, 1.0]);
        rig.hold(1.0, ahead(5.0, 0.0));
        assert!(rig.feet().z > 0.0);
    });
}

#[test]
fn pressing_squarely_against_an_edge_with_a_seam_does_not_turn_it() {
    let halves =
        [block([-9.0, 0.0, -9.0], [0.0, 0.15, 0.0]), block([0.0, 0.0, -9.0], [9.0, 0.15, 0.0])];
    in_every_frame(&[floor(20.0), halves.concat()].concat(), |rig| {
        rig.settings.body.step_height = 0.05;
        for x in [-0.004, 0.004] {
            rig.stand([x, 0.0, 1.0]);
            assert_near(rig.hold(1.0, ahead(5.0, 0.0)).x, 0.0, 1e-4);
        }
    });
}

#[test]
fn a_step_under_a_low_lintel_is_climbed() {
    let doorway =
        [block([-9.0, 0.0, -9.0], [9.0, 0.2, 0.0]), block([-9.0, 2.04, -9.0], [9.0, 4.0, 0.0])];
    in_every_frame(&[floor(20.0), doorway.concat()].concat(), |rig| {
        for speed in [1.0, 5.0, 10.0] {
            rig.stand([0.0, 0.0, 1.0]);
            assert!(
                rig.watch(3.0 / speed, ahead(speed, 0.0), |rig, _| assert!(rig.is_grounded())).z
                    < -2.8
            );
        }
    });
}

#[test]
fn stairs_beside_a_wall_are_climbed_while_pressing_into_it() {
    in_every_frame(
        &[flight(FLIGHTS[0]), block([0.0, 0.0, -9.0], [1.0, 6.0, 3.0])].concat(),
        |rig| {
            rig.stand([-0.305, 0.0, 0.5]);
            assert_near(rig.hold(1.0, ahead(5.0, 45.0)).z, -3.535, 0.05);
        },
    );
}

#[test]
fn steps_are_reported_and_the_eye_eases_over_them() {
    in_every_frame(&flight(FLIGHTS[1]), |rig| {
        rig.stand([0.0, 0.0, 1.0]);
        let mut eye = Eye::of(&rig.settings.body, &rig.state.body);
        let mut steepest = [0.0_f32; 2];
        for _ in 0..150 {
            let height =
                |rig: &Rig, eye: &Eye| rig.local_position(eye.position(1.0).into()).y as f32;
            let before = height(rig, &eye);
            let moved = rig.tick(ahead(2.5, 0.0));
            eye.follow(&rig.settings.body, &rig.state.body, rig.mover.report(), &rig.scene, rig.dt);
            steepest =
                [steepest[0].max(moved.y as f32), steepest[1].max(height(rig, &eye) - before)];
            assert_near(
                eye.height(0.5).into(),
                eye.position(0.5).distance(eye.feet(0.5)).into(),
                0.002,
            );
        }
        let rises = rig
            .events
            .iter()
            .map(|event| if let Event::Stepped { rise } = event { *rise } else { 0.0 });
        assert_near(rises.sum::<f32>().into(), 3.5, 0.03);
        assert!(steepest[1] < steepest[0] / 2.0, "{steepest:?}");
        assert_near((eye.position(1.0).y - rig.state.position().y).into(), 1.65, 0.01);
    });
}
