use glam::{DVec3, Vec3, vec3};
use octostep_controller::{Event, Stance};
use octostep_spatial::{Capsule, Cast, Filter};
use testbed::kit::{Mesh, block, floor};
use tests::rig::*;

/// A drop of `height` at z = 0, toward +Z.
pub fn ledge(height: f32) -> Mesh {
    [floor(30.0), block([-9.0, 0.0, -9.0], [9.0, height, 0.0])].concat()
}

#[test]
fn it_stays_on_a_ledge_up_to_the_overhang_setting() {
    in_every_frame(&ledge(2.0), |rig| {
        for overhang in [0.055, 0.195, 0.275] {
            rig.settings.body.ledge_overhang = overhang;
            for beyond in (0..30).map(|centimetres| f64::from(centimetres) / 100.0) {
                rig.place([0.0, 2.01, beyond]);
                rig.hold(2.0, idle());
                assert!(rig.is_grounded());
                assert_eq!(rig.feet().y > 1.5, beyond < overhang.into(), "{beyond} of {overhang}");
            }
        }
    });
}

#[test]
fn it_snaps_down_a_drop_only_as_deep_as_the_setting() {
    for (height, stays_grounded) in [(0.39, true), (0.42, false), (0.6, false)] {
        in_every_frame(&ledge(height), |rig| {
            for speed in [1.0, 5.0, 15.0] {
                rig.stand([0.0, height.into(), -0.5]);
                rig.hold(1.5, go(0.0, speed));
                assert_eq!(
                    rig.count(|event| matches!(event, Event::Landed { .. })) == 0,
                    stays_grounded,
                    "{height} {speed}"
                );
            }
        });
    }
}

#[test]
fn a_cast_onto_an_edge_has_both_normals_and_the_triangle() {
    for frame in Frame::parked() {
        let rig = Rig::new(frame, &ledge(2.0));
        let triangles = frame.apply(&ledge(2.0));
        let capsule =
            Capsule::standing(rig.pose(vec3(1.0, 3.0, 0.15)).translation, Vec3::Y, 1.8, 0.3);
        let hit = rig.scene.cast(Cast::new(capsule, Vec3::NEG_Y * 5.0), &Filter::ALL).unwrap();
        assert_near(libm::acos(hit.normal.y.into()).to_degrees(), 30.0, 0.01);
        assert!(rig.to_local(hit.face_normal).distance(DVec3::Y) < 1e-4);
        let named = triangles[hit.target.triangle.unwrap() as usize];
        assert!(octostep_shapes::closest_point(hit.point, named).unwrap().distance < 1e-4);
        assert!(named.normal().unwrap().y.abs() > 0.999);
    }
}

#[test]
fn a_ceiling_ends_a_jump() {
    in_every_frame(&[floor(9.0), block([-9.0, 2.1, -9.0], [9.0, 3.0, 9.0])].concat(), |rig| {
        rig.stand([0.0; 3]);
        rig.tick(jumping(idle()));
        rig.until(0.2, idle(), |rig| rig.events.contains(&Event::HitCeiling));
        assert!(rig.until(1.0, idle(), Rig::is_grounded) <= 10);
    });
}

#[test]
fn it_stays_crouched_until_there_is_room() {
    in_every_frame(&[floor(9.0), block([-2.0, 1.2, -2.0], [2.0, 1.4, 2.0])].concat(), |rig| {
        rig.stand([0.0, 0.0, 3.0]);
        rig.hold(0.6, crouching(ahead(5.0, 0.0)));
        for _ in 0..10 {
            assert!(rig.jump_height(idle()) < 0.2);
            assert_eq!(rig.state.body.stance, Stance::Crouched);
        }
        rig.until(2.0, ahead(1.5, 0.0), |rig| rig.state.body.stance == Stance::Standing);
        assert_near(rig.feet().z, -2.33, 0.03);
    });
}

#[test]
fn it_jumps_onto_a_ledge_that_is_too_high_to_step_on() {
    in_every_frame(&ledge(1.0), |rig| {
        rig.stand([0.0, 0.0, 0.305]);
        rig.tick(jumping(ahead(5.0, 0.0)));
        rig.hold(1.0, ahead(5.0, 0.0));
        assert_near(rig.feet().y, 1.0 + SKIN, 0.001);
    });
}

#[test]
fn it_walks_along_the_top_of_a_wall_of_no_thickness() {
    in_every_frame(&testbed::kit::wall([0.0, 9.0].into(), [0.0, -9.0].into(), 2.0), |rig| {
        rig.stand([0.05, 2.1, 3.0]);
        assert_near(
            rig.watch(1.0, ahead(5.0, 0.0), |rig, _| assert!(rig.is_grounded())).z,
            -5.0,
            0.01,
        );
    });
}

#[test]
fn hanging_on_an_edge_under_a_low_ceiling_it_can_still_walk_off() {
    let corners = [[-3.0, 2.16, -0.1], [3.0, 2.16, -0.1], [3.0, 1.85, 0.52], [-3.0, 1.85, 0.52]];
    let beam = testbed::kit::quad(corners.map(Vec3::from));
    in_every_frame(&[ledge(0.35), beam].concat(), |rig| {
        rig.stand([0.0, 0.13, 0.295]);
        assert!(rig.feet().y > 0.1);
        assert!(rig.hold(1.0, go(0.0, 2.0)).z > 1.8);
    });
}
