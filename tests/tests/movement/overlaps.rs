use glam::{Vec3, vec2, vec3};
use octostep_controller::Event;
use octostep_spatial::{Capsule, Cast, Filter, StartOverlap};
use testbed::kit::{block, floor, heightfield, wall};
use tests::rig::*;

#[test]
fn a_spawn_in_the_floor_comes_out_on_top() {
    for mesh in
        [floor(9.0), block([-9.0, -0.3, -9.0], [9.0, 0.0, 9.0]), heightfield(10, 0.3, |_, _| 0.0)]
    {
        in_every_frame(&mesh, |rig| {
            for (depth, input) in [0.1, 0.3, 0.5, 0.85]
                .into_iter()
                .flat_map(|depth| [(depth, idle()), (depth, go(5.0, 0.0))])
            {
                rig.place([0.0, -depth, 0.0]);
                rig.hold(0.05, input);
                assert_near(rig.feet().y, SKIN, SKIN);
                assert!(rig.is_grounded());
                assert!(rig.velocity().length() < 5.001);
                assert!(rig.velocity().y.abs() < 1e-4);
            }
        });
    }
}

#[test]
fn a_spawn_astride_a_wall_comes_out_on_its_centres_side() {
    for (mesh, half) in [
        (wall(vec2(-9.0, 0.0), vec2(9.0, 0.0), 3.0), 0.0),
        (block([-9.0, 0.0, -0.1], [9.0, 3.0, 0.1]), 0.1),
    ] {
        in_every_frame(&[floor(9.0), mesh].concat(), |rig| {
            for (z, input) in
                [0.02, -0.02, 0.2, -0.15].into_iter().flat_map(|z| [(z, idle()), (z, go(5.0, 0.0))])
            {
                rig.place([0.0, 0.0, z]);
                rig.hold(0.05, input);
                assert_near(rig.feet().z * z.signum(), 0.305 + half, 0.01);
                assert!(rig.gap() > 0.0);
                assert!(rig.velocity().z.abs() < 1e-3);
            }
            rig.place([0.0; 3]);
            rig.hold(0.05, idle());
            assert!(rig.gap() > 0.0);
        });
    }
}

#[test]
fn a_spawn_with_no_room_is_reported_and_stays_in_the_level() {
    in_every_frame(&[floor(9.0), block([-9.0, 1.3, -9.0], [9.0, 1.5, 9.0])].concat(), |rig| {
        rig.place([0.0; 3]);
        rig.hold(0.05, idle());
        assert_eq!(rig.count(|event| *event == Event::Stuck), 3);
        assert!(rig.feet().length() < 0.01);
        rig.hold(0.05, crouching(idle()));
        assert!(rig.is_grounded());
        assert!(!rig.mover.report().events.contains(&Event::Stuck));
    });
}

#[test]
fn a_spawn_in_a_gap_of_its_own_width_can_walk_out() {
    let sides = [-0.301, 0.301].map(|x| wall(vec2(x, -2.0), vec2(x, 2.0), 3.0));
    in_every_frame(&[floor(9.0), sides.concat()].concat(), |rig| {
        rig.place([0.0; 3]);
        assert!(rig.hold(1.0, ahead(5.0, 0.0)).z < -4.5);
        assert_eq!(rig.events, []);
    });
}

#[test]
fn a_cast_that_starts_in_a_triangle_says_how_deep() {
    in_every_frame(&floor(9.0), |rig| {
        let capsule =
            Capsule::standing(rig.pose(vec3(0.0, -0.1, 0.0)).translation, Vec3::Y, 1.8, 0.3);
        let hit = rig.scene.cast(Cast::new(capsule, Vec3::X), &Filter::ALL).unwrap();
        assert_eq!(hit.distance, 0.0);
        assert!(hit.is_overlap());
        assert_near(hit.depth.into(), 0.1, 1e-4);
        let leaving = Cast::new(capsule, Vec3::Y).with_start_overlap(StartOverlap::IgnoreIfLeaving);
        assert_eq!(rig.scene.cast(leaving, &Filter::ALL), None);
    });
}
