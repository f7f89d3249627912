//! Heightfields: the scenarios that one can hold, and what is under it.

use glam::{Vec2, Vec3, vec2, vec3};
use octostep_controller::{Body, Mover};
use octostep_spatial::{Aabb, Collider, LineKind, Octree, Terrain};
use testbed::kit::{block, floor, placed};
use tests::build::field;
use tests::rig::*;

use crate::stairs::{FLIGHTS, goes_up_and_down};

#[test]
fn stairs_whose_risers_are_one_cell_deep_are_taken_at_full_speed() {
    for (rise, run) in FLIGHTS {
        let height = |_, z: f32| rise * ((8.0 - z) / run - 0.01).ceil().clamp(0.0, 10.0);
        let terrain = Collider::heightfield(field([9, 1001], vec2(3.0, 0.01), height));
        for frame in Frame::parked() {
            let mut rig = Rig::of_collider(frame, terrain.clone(), vec3(-12.0, 0.0, -8.0));
            for (speed, degrees) in [(1.0, 0.0), (5.0, 45.0), (10.0, 0.0)] {
                goes_up_and_down(&mut rig, (rise, run), speed, degrees);
            }
        }
    }
}

/// Flat ground at zero, with a hole from x = 10 to 13.
fn with_hole() -> Collider {
    let mut ground = field([41, 21], Vec2::ONE, |_, _| 0.0);
    ground.set_cells([10, 0], &[Terrain::Hole; 60], 3).unwrap();
    Collider::heightfield(ground)
}

#[test]
fn one_who_drops_through_a_hole_stays_under_the_ground() {
    let lower = Collider::heightfield(field([41, 21], Vec2::ONE, |_, _| -4.0));
    let cave = Collider::mesh(Octree::new(&placed(floor(50.0), Vec3::Y * -4.0)).unwrap());
    for below in [None, Some(lower), Some(cave)] {
        let mut rig = Rig::new(Frame::PLAIN, &[]);
        let id = rig.add(with_hole(), Vec3::ZERO);
        let has_floor = below.map(|below| rig.add(below, Vec3::ZERO)).is_some();
        rig.stand([9.0, 0.0, 10.0]);
        rig.hold(1.5, go(3.0, 0.0));
        for tick in 0..120 {
            rig.scene
                .edit_heightfield(id, |field| field.set_heights([30, 3], &[tick as f32], 1))
                .unwrap();
            rig.tick(if tick % 50 == 0 { jumping(go(3.0, 0.0)) } else { go(3.0, 0.0) });
            assert!(
                rig.feet().y < -1.8 && rig.state.body.fits(&rig.settings.body, &rig.scene),
                "{}",
                rig.feet()
            );
        }
        assert!(rig.feet().x > 18.0 && (rig.feet().y > -4.0) == has_floor, "{}", rig.feet());
    }
}

#[test]
fn one_who_steps_off_the_edge_and_comes_back_beneath_it_is_not_lifted_by_any_mover() {
    let mut rig = Rig::new(Frame::PLAIN, &placed(floor(90.0), Vec3::Y * -4.0));
    rig.add(Collider::heightfield(field([31, 31], Vec2::ONE, |_, _| 0.0)), Vec3::ZERO);
    rig.stand([12.0, 0.0, 15.0]);
    for tick in 0..400 {
        let (input, mut twin) =
            (jumping(go(if tick < 150 { -6.0 } else { 6.0 }, 0.0)), rig.state.clone());
        rig.tick(input);
        Mover::new().step(&rig.settings, &mut twin, &input, &rig.scene, rig.dt).unwrap();
        assert_eq!(rig.state, twin);
    }
    assert!(
        rig.feet().x > 15.0 && rig.feet().y < -2.0 && rig.state.body.terrain_overhead.is_some()
    );
}

#[test]
fn one_who_stands_on_the_sill_of_a_door_in_a_cliff_is_not_lifted_by_any_mover() {
    let mut cliff = field([101, 3], vec2(0.1, 4.0), |x, _| if x < 5.05 { 0.0 } else { 6.0 });
    cliff.set_cells([50, 0], &[Terrain::Hole; 2], 1).unwrap();
    let mut rig = Rig::new(Frame::PLAIN, &placed(floor(20.0), Vec3::Y * -0.3));
    rig.add(Collider::heightfield(cliff), Vec3::ZERO);
    rig.stand([4.0, 0.0, 3.0]);
    for _ in 0..200 {
        rig.mover = Mover::new();
        rig.tick(go(1.0, 0.0));
        assert!(rig.feet().y < 0.01);
    }
}

#[test]
fn one_who_is_put_in_a_cave_stays_there() {
    let mut rig = Rig::new(Frame::PLAIN, &block([0.0, -20.0, 0.0], [9.0, -10.0, 9.0]));
    rig.add(with_hole(), Vec3::ZERO);
    rig.add(Collider::solid(Aabb::new(vec3(0.0, -2.0, 0.0), vec3(3.0, -1.0, 3.0))), Vec3::ZERO);
    // On a floor, high over one but under a roof, and with neither.
    for (feet, expected) in
        [([5.0, -10.0, 5.0], -10.0), ([2.0, -5.0, 2.0], -10.0), ([20.0, -5.0, 5.0], 0.0)]
    {
        assert_eq!(Body::at(feet).fits(&rig.settings.body, &rig.scene), expected < 0.0);
        rig.stand(feet);
        rig.hold(0.5, idle());
        assert_near(rig.feet().y, expected + SKIN, 1e-3);
    }
}

#[test]
fn a_hole_that_opens_drops_a_character_and_a_rollback_of_the_edit_does_not() {
    let mut rig = Rig::new(Frame::PLAIN, &[]);
    let id = rig.add(with_hole(), Vec3::ZERO);
    rig.stand([5.0, 0.0, 5.0]);
    let (snapshot, state) = (rig.scene.snapshot(), rig.state.clone());
    let before = rig
        .scene
        .edit_heightfield(id, |field| field.set_cells([4, 4], &[Terrain::Hole; 4], 2))
        .unwrap();
    assert!(rig.hold(1.0, idle()).y < -3.0);
    rig.scene.replace(id, before).unwrap();
    rig.scene.restore(&snapshot).unwrap();
    rig.state = state;
    assert_eq!(rig.hold(1.0, idle()).y, 0.0);
}

#[test]
fn its_surfaces_are_drawn_as_walkable_or_steep() {
    let mut rig = Rig::new(Frame::PLAIN, &[]);
    rig.add(
        Collider::heightfield(field([3, 2], Vec2::ONE, |x, _| x.min(1.0)))
            .with_scale(vec3(1.0, 3.0, 1.0)),
        Vec3::ZERO,
    );
    let mut kinds = Vec::new();
    let around = Aabb::from_center(Vec3::ZERO, Vec3::splat(5.0));
    rig.settings.body.draw_surfaces(&rig.scene, around, &mut |_, _, kind| kinds.push(kind));
    assert_eq!(kinds, [[LineKind::Steep; 6], [LineKind::Walkable; 6]].concat());
}
