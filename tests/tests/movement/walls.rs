use glam::{DVec3, Vec3, vec2, vec3};
use octostep_controller::Status;
use octostep_spatial::{Capsule, Cast, Filter, Pose, StartOverlap};
use testbed::kit::{Mesh, block, cylinder, floor, on_circle, placed, quad, wall};
use tests::rig::*;

/// A floor, and a wall along x whose face is at z = 0 and which leans back by `degrees`.
pub fn walled_floor(degrees: f32) -> Mesh {
    let top = -10.0 * libm::tanf(degrees.to_radians());
    let face = [[-9.0, 0.0, 0.0], [60.0, 0.0, 0.0], [60.0, 10.0, top], [-9.0, 10.0, top]];
    [floor(70.0), quad(face.map(Vec3::from))].concat()
}

#[test]
fn seams_between_flush_boxes_take_no_speed() {
    let a_box = |index: u8| {
        block(
            [f32::from(index), 0.0, -1.0],
            [f32::from(index + 1), 2.0 + f32::from(index % 3) * 0.4, 0.0],
        )
    };
    let pieces: Vec<_> = (0..10).map(a_box).chain([floor(20.0)]).collect();
    let apart: Vec<_> = pieces.iter().map(Vec::as_slice).collect();
    for frame in Frame::all() {
        for mut rig in [Rig::new(frame, &pieces.concat()), Rig::of_pieces(frame, &apart)] {
            rig.stand([0.3, 0.0, 0.32]);
            rig.watch(1.9, ahead(5.0, 70.0), |_, moved| {
                assert_near(moved.x * 60.0, 4.698, 0.004_698);
            });
        }
    }
}

pub fn slides_along_the_wall(rig: &mut Rig) {
    for degrees in [5.0_f32, 15.0, 45.0, 75.0, 85.0] {
        rig.stand([0.0, 0.0, 0.305]);
        let moved = rig.watch(10.0, ahead(5.0, 90.0 - degrees), |_, moved| assert!(moved.x > 0.0));
        let expected = 50.0 * libm::cos(degrees.to_radians().into());
        assert_near(moved.x, expected, expected * 0.01);
    }
}

#[test]
fn pressing_into_a_wall_keeps_the_speed_along_it() {
    in_every_frame(&walled_floor(0.0), slides_along_the_wall);
}

#[test]
fn a_wall_does_not_slow_a_fall() {
    in_every_frame(&walled_floor(0.0), |rig| {
        let [pressing, free] = [0.305, 9.0].map(|z| {
            rig.place([0.0, 5.0, z]);
            rig.until(2.0, ahead(5.0, 0.0), Rig::is_grounded)
        });
        assert!(pressing.abs_diff(free) <= 1);
    });
}

#[test]
fn a_wall_that_leans_back_is_no_ground_and_no_ramp() {
    for degrees in [0.0, 0.01, 1.0] {
        in_every_frame(&walled_floor(degrees), |rig| {
            rig.stand([0.0, 0.0, 0.4]);
            rig.hold(0.2, ahead(5.0, 0.0));
            assert_near(rig.jump_height(ahead(5.0, 0.0)), 1.0667, 0.0107);
            assert_near(rig.feet().y, SKIN, 0.001);
        });
    }
}

/// Two walls that meet at the origin and open toward +Z.
pub fn corner(degrees: f32) -> Mesh {
    let side = |sign: f32| {
        wall(vec2(0.0, 0.0), on_circle(12.0, (90.0 + sign * degrees / 2.0).to_radians()), 3.0)
    };
    [floor(20.0), side(1.0), side(-1.0)].concat()
}

pub fn rests_in_the_corner(rig: &mut Rig) {
    for off in [0.0, 3.0] {
        rig.stand([0.0, 0.0, 6.0]);
        rig.hold(3.0, ahead(5.0, off));
        rig.watch(1.0, ahead(5.0, off), |_, moved| assert!(moved.length() < 1e-4));
        assert!(rig.tick(ahead(-5.0, off)).z > 0.08);
    }
}

#[test]
fn corners_bring_it_to_rest_and_let_it_go() {
    for degrees in [10.0, 30.0, 90.0, 135.0] {
        in_every_frame(&corner(degrees), rests_in_the_corner);
    }
}

#[test]
fn a_ceiling_that_slopes_down_to_the_floor_brings_it_to_rest() {
    for rise in [0.2, 1.0, 5.0] {
        let roof = [
            [-9.0, 0.0, 0.0],
            [9.0, 0.0, 0.0],
            [9.0, 20.0 * rise, 20.0],
            [-9.0, 20.0 * rise, 20.0],
        ];
        in_every_frame(&[floor(30.0), quad(roof.map(Vec3::from))].concat(), |rig| {
            rig.stand([0.0, 0.0, 12.0]);
            rig.hold(3.0, ahead(5.0, 0.0));
            rig.watch(0.5, ahead(5.0, 0.0), |rig, moved| {
                assert!(moved.length() < 1e-4 && rig.is_grounded());
            });
        });
    }
}

#[test]
fn no_speed_gets_through_a_wall_of_no_thickness() {
    in_every_frame(&walled_floor(0.0), |rig| {
        for (speed, hz) in
            [10.0, 100.0, 1000.0].into_iter().flat_map(|speed| [(speed, 20.0), (speed, 60.0)])
        {
            for (side, height) in [(1.0, 0.0), (-1.0, 0.0), (1.0, 7.0), (-1.0, 7.0)] {
                rig.dt = 1.0 / hz;
                rig.place([0.0, height, 3.0 * side]);
                rig.hold(0.5, go(0.0, -speed * side as f32));
                assert_near(rig.feet().z * side, 0.305, 0.001);
                assert!(rig.velocity().z.abs() < 1e-3);
            }
        }
    });
}

#[test]
fn grazing_a_wall_gives_its_normal_and_never_more_overlap() {
    in_every_frame(&walled_floor(0.0), |rig| {
        let is_the_walls = |rig: &Rig, normal: Vec3| {
            normal.is_normalized() && rig.to_local(normal).distance(DVec3::Z) < 1e-4
        };
        for degrees in [0.1, 1.0, 5.0] {
            for gap in [-0.0001, 0.0, 0.001, 0.003, 0.005, 0.02] {
                rig.place([0.0, SKIN, 0.3 + gap]);
                rig.watch(3.0, ahead(5.0, 90.0 - degrees), |rig, _| {
                    assert!(rig.feet().z - 0.3 >= gap.min(SKIN) - 2e-5);
                    assert!(
                        rig.mover
                            .report()
                            .contacts
                            .iter()
                            .all(|contact| is_the_walls(rig, contact.normal))
                    );
                });
                assert!(rig.feet().z < 0.31);
                let feet = rig.pose(vec3(0.0, 1.0, 0.3 + gap as f32)).translation
                    + rig.travelled.as_vec3();
                let motion =
                    rig.to_world(vec3(40.0, 0.0, -40.0 * libm::tanf(degrees.to_radians())));
                let cast = Cast::new(Capsule::standing(feet, Vec3::Y, 1.8, 0.3), motion);
                let hit = rig
                    .scene
                    .cast(cast.with_start_overlap(StartOverlap::IgnoreIfLeaving), &Filter::ALL);
                assert!(is_the_walls(rig, hit.unwrap().normal));
            }
        }
    });
}

#[test]
fn passing_an_edge_just_beyond_the_skin_does_not_turn_it() {
    let pillar = placed(
        block([-0.5, 0.0, -0.5], [0.5, 3.0, 0.5]),
        Pose::at(vec3(-0.5 * 2_f32.sqrt(), 0.0, -4.0)).turned(Vec3::Y, 45_f32.to_radians()),
    );
    in_every_frame(
        &[floor(30.0), wall(vec2(-5.0, 0.0), vec2(0.0, 0.0), 3.0), pillar].concat(),
        |rig| {
            for speed in [5.0, 15.0] {
                rig.stand([0.315, 0.0, 2.03]);
                rig.watch(1.5, ahead(speed, 0.0), |_, moved| {
                    assert!(moved.distance(DVec3::NEG_Z * f64::from(speed) / 60.0) < 1e-4);
                });
            }
        },
    );
}

#[test]
fn it_rounds_a_pillar_of_many_faces_without_stopping() {
    in_every_frame(&[floor(30.0), cylinder(1.0, 0.0, 3.0, 48)].concat(), |rig| {
        rig.stand([0.3, 0.0, 3.0]);
        rig.watch(2.0, ahead(5.0, 0.0), |rig, moved| {
            assert!(moved.z < 0.0 && rig.state.status() == Status::Grounded);
        });
        assert!(rig.feet().z < -3.0);
    });
}

#[test]
fn a_doorway_two_centimetres_wider_than_it_lets_it_through() {
    let jambs =
        [block([-5.0, 0.0, -1.0], [-0.31, 3.0, 0.0]), block([0.31, 0.0, -1.0], [5.0, 3.0, 0.0])];
    in_every_frame(&[floor(30.0), jambs.concat()].concat(), |rig| {
        rig.stand([0.15, 0.0, 2.0]);
        assert!(rig.hold(1.5, ahead(5.0, 0.0)).z < -5.0);
    });
}
