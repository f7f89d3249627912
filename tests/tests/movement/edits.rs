//! Ground that changes under a character, and characters that are put inside things.

use glam::{DVec3, Vec2, Vec3, vec2, vec3};
use octostep_controller::{Body, BodySettings, Event, Mover, Settings, State};
use octostep_spatial::{
    Aabb, Collider, ColliderId, ConvexHull, Layers, Octree, Pose, Scene, Track, Triangle,
};
use testbed::kit::{Mesh, block, floor, placed, wall};
use testbed::random::Random;
use tests::build::{field, hulls_of};
use tests::rig::*;

fn as_hulls(mesh: &[Triangle]) -> Collider {
    Collider::compound(hulls_of(mesh, Pose::IDENTITY).0)
}

fn as_closed(mesh: &[Triangle]) -> Collider {
    Collider::closed_mesh(Octree::new(mesh).unwrap())
}

/// Columns of voxels from -2 up to `top`, over a square of 8 m from the origin.
fn voxels(top: impl Fn(u8, u8) -> f32) -> Mesh {
    let column = |x: u8, z: u8| {
        let (at, top) = (vec3(x.into(), 0.0, z.into()), top(x, z));
        let bottoms = (-2..).map(|y| y as f32).take_while(move |&y| y < top);
        bottoms.flat_map(move |y| block(at.with_y(y), (at + 1.0).with_y(top.min(y + 1.0))))
    };
    (0..64).flat_map(|index| column(index % 8, index / 8)).collect()
}

/// Level ground at `top` over that square, in each form that has an inside.
fn grounds(top: f32) -> [Collider; 5] {
    let slab = block([0.0, top - 0.05, 0.0], [8.0, top, 8.0]);
    let stretched = field([9, 9], Vec2::ONE, |_, _| top * 4.0);
    [
        as_hulls(&voxels(|_, _| top)),
        as_closed(&voxels(|_, _| top)),
        as_hulls(&block([-1.0, -9.0, 0.0], [0.0, top * 2.0, 1.0])).with_scale(vec3(-8.0, 0.5, 8.0)),
        Collider::heightfield(stretched).with_scale(vec3(1.0, 0.25, 1.0)),
        if top < 1.4 {
            as_hulls(&slab)
        } else {
            as_closed(&block([0.0, -9.0, 0.0], [8.0, top, 8.0]))
        },
    ]
}

fn standing_on(frame: Frame, ground: Collider, feet: [f64; 3]) -> (Rig, ColliderId) {
    let mut rig = Rig::new(frame, &[]);
    let id = rig.add(ground, Vec3::ZERO);
    rig.stand(feet);
    (rig, id)
}

#[test]
fn a_character_comes_out_on_top_of_ground_that_is_raised() {
    for frame in Frame::parked().into_iter().chain(Frame::moving().take(2)) {
        for rise in [0.1, 0.3, 0.31, 1.0, 1.3, 2.0, 7.0] {
            for (kind, (low, high)) in grounds(0.0).into_iter().zip(grounds(rise)).enumerate() {
                // On a corner of the voxels, in the middle of one, and by the edge of the chunk.
                for (x, z, input) in
                    [(4.0, 4.0, idle()), (3.5, 2.5, jumping(idle())), (0.4, 4.0, idle())]
                {
                    let (mut rig, id) = standing_on(frame, low.clone(), [x, 0.0, z]);
                    rig.tick(input);
                    rig.scene.replace(id, high.clone()).unwrap();
                    rig.tick(idle());
                    assert!(
                        rig.feet().y > f64::from(rise) - 1e-3,
                        "{kind} by {rise}: {}",
                        rig.feet()
                    );
                    rig.hold(1.5, idle());
                    let expected = DVec3::new(x, f64::from(rise) + SKIN, z);
                    assert!(
                        rig.is_grounded() && rig.feet().abs_diff_eq(expected, 0.01),
                        "{kind} by {rise}: {}",
                        rig.feet()
                    );
                    assert_eq!(
                        rig.count(|event| matches!(event, Event::Stuck | Event::Crushed { .. })),
                        0
                    );
                }
            }
        }
    }
}

#[test]
fn so_it_does_when_the_ground_is_a_new_collider_or_is_switched_on_or_teleported() {
    type Change = fn(&mut Scene, ColliderId, Collider);
    let changes: [Change; 3] = [
        |scene, old, new| {
            _ = scene.remove(old).and_then(|_| scene.insert(new, Vec3::ZERO)).unwrap()
        },
        |scene, _, new| _ = scene.insert(new, Vec3::ZERO).unwrap(),
        |scene, old, _| scene.teleport(old, Vec3::Y).unwrap(),
    ];
    for change in changes {
        for (low, high) in grounds(0.0).into_iter().zip(grounds(1.0)) {
            let (mut rig, id) = standing_on(Frame::PLAIN, low, [4.0, 0.0, 4.0]);
            change(&mut rig.scene, id, high);
            rig.hold(0.2, idle());
            assert_near(rig.feet().y, 1.0 + SKIN, 1e-3);
        }
    }
    for high in grounds(1.0) {
        let mut rig = Rig::new(Frame::PLAIN, &floor(20.0));
        let id = rig.add(high, Vec3::ZERO);
        rig.scene.set_enabled(id, false).unwrap();
        rig.stand([4.0, 0.0, 4.0]);
        rig.scene.set_enabled(id, true).unwrap();
        rig.hold(0.2, idle());
        assert_near(rig.feet().y, 1.0 + SKIN, 1e-3);
    }
}

#[test]
fn a_patch_that_is_raised_in_every_tick_lifts_a_walker() {
    let (mut rig, id) = standing_on(
        Frame::PLAIN,
        Collider::heightfield(field([40, 40], Vec2::ONE, |_, _| 0.0)),
        [15.0, 0.0, 20.0],
    );
    for tick in 1..=120 {
        let top = tick as f32 * 0.4;
        rig.scene
            .edit_heightfield(id, |field| field.set_heights([10, 10], &[top; 400], 20))
            .unwrap();
        rig.tick(go(3.0, 0.0));
        assert!(rig.is_grounded());
        assert_near(rig.feet().y, f64::from(top) + SKIN, 1e-3);
    }
    assert_near(rig.feet().x, 21.0, 0.01);
}

#[test]
fn a_character_leaves_a_tall_pillar_by_its_side_and_a_low_tunnel_along_it() {
    let roof = block([0.0, 2.0, 0.0], [8.0, 30.0, 8.0]);
    for build in [as_hulls, as_closed] {
        for (top, above) in [(20.0, &[][..]), (1.0, &roof)] {
            let level = |top| {
                build(
                    &[&voxels(|x, z| if (x, z) == (3, 3) { top } else { 0.0 })[..], above].concat(),
                )
            };
            let (mut rig, id) = standing_on(Frame::PLAIN, level(0.0), [3.6, 0.0, 3.5]);
            rig.scene.replace(id, level(top)).unwrap();
            rig.hold(0.2, idle());
            assert!(
                rig.is_grounded() && rig.feet().abs_diff_eq(DVec3::new(4.305, SKIN, 3.5), 0.01),
                "{}",
                rig.feet()
            );
        }
    }
}

#[test]
fn the_way_out_by_the_side_leads_through_no_wall() {
    let mut rig =
        Rig::new(Frame::PLAIN, &[floor(20.0), wall(vec2(0.0, -9.0), vec2(0.0, 9.0), 9.0)].concat());
    rig.stand([0.4, 0.0, 0.0]);
    rig.add(as_hulls(&block([0.0, 0.0, -3.0], [2.0, 8.0, 3.0])), Vec3::ZERO);
    rig.tick(idle());
    assert_near(rig.feet().x, 2.305, 0.01);
}

#[test]
fn chunks_need_only_the_faces_that_can_be_reached() {
    let sheet = |y: f32| placed(floor(9.0), Vec3::Y * y);
    let ceiling = sheet(9.0).into_iter().map(|it| Triangle::new(it.a, it.c, it.b));
    // A cave in the lower chunk, whose rock goes on into the upper one.
    for roof in [None, Some(Mesh::from_iter(ceiling))] {
        let chunk = |y| as_closed(&[sheet(y), roof.clone().unwrap_or_default()].concat());
        let (mut rig, id) = standing_on(Frame::PLAIN, chunk(0.0), [4.0, 0.0, 4.0]);
        roof.as_ref().map(|_| rig.add(as_closed(&sheet(20.0)), Vec3::ZERO));
        rig.scene.replace(id, chunk(3.0)).unwrap();
        let fits = |y| Body::at(Vec3::Y * y).fits(&rig.settings.body, &rig.scene);
        assert_eq!([-9.0, 4.0, 12.0, 21.0].map(fits), [false, true, roof.is_none(), true]);
        rig.hold(0.2, idle());
        assert_near(rig.feet().y, 3.0 + SKIN, 1e-3);
    }
}

#[test]
fn one_who_stands_on_a_tile_and_leans_over_the_next_rises_with_both() {
    let tile = |left: f32, lift: f32| {
        Collider::heightfield(field([9, 9], Vec2::ONE, |x, _| (left + x) * 0.5 + lift))
    };
    let mut rig = Rig::new(Frame::PLAIN, &[]);
    let tiles = [-8.0, 0.0].map(|left| (left, rig.add(tile(left, 0.0), Vec3::X * left)));
    rig.stand([-0.05, 0.1, 4.0]);
    tiles.into_iter().for_each(|(left, id)| _ = rig.scene.replace(id, tile(left, 5.0)).unwrap());
    assert_near(rig.hold(0.5, idle()).y, 5.0, 1e-3);
}

#[test]
fn one_who_has_jumped_off_a_lift_comes_out_on_top_too() {
    for (low, high) in grounds(-1.0).into_iter().zip(grounds(5.0)) {
        let mut rig = Rig::new(Frame::PLAIN, &[]);
        let id = rig.add(low, Vec3::ZERO);
        let lift = rig
            .add(Collider::solid(Aabb::new(vec3(0.0, -0.1, 0.0), vec3(8.0, 0.0, 8.0))), Vec3::ZERO);
        rig.scene
            .set_track(lift, Track::new([(0.0, Vec3::ZERO), (9.0, Vec3::Y)]).unwrap())
            .unwrap();
        rig.stand([4.0, 0.1, 4.0]);
        rig.hold(0.1, jumping(idle()));
        rig.scene.replace(id, high).unwrap();
        rig.hold(1.5, idle());
        assert_near(rig.feet().y, 5.0 + SKIN, 1e-3);
    }
}

#[test]
fn nobody_fits_inside_and_one_who_is_put_there_comes_out() {
    let settings = BodySettings::default();
    for ground in grounds(9.0) {
        let mut rig = Rig::new(Frame::PLAIN, &[]);
        let id = rig.add(ground.clone(), Vec3::ZERO);
        let fits = |scene: &Scene, y| Body::at(vec3(4.0, y, 4.0)).fits(&settings, scene);
        assert_eq!([6.0, 8.5, 9.0, 12.0].map(|y| fits(&rig.scene, y)), [false, false, true, true]);
        let floor =
            Body::at(vec3(4.0, 6.0, 4.0)).nearest_floor(&settings, &rig.scene, 9.0).unwrap();
        assert_near(floor.y, 9.0 + SKIN, 1e-3);
        rig.stand([4.0, 7.0, 4.0]);
        assert_near(rig.feet().y, 9.0 + SKIN, 1e-3);
        for harmless in [ground.clone().with_layers(Layers::NONE), ground.one_way()] {
            rig.scene.replace(id, harmless).unwrap();
            assert!(fits(&rig.scene, 6.0));
            rig.place([4.0, 6.5, 4.0]);
            assert!(rig.hold(0.3, idle()).y < -0.2);
        }
    }
    let hollow = Octree::new(&block([-9.0; 3], [9.0; 3])).unwrap();
    assert!(Body::at(Vec3::ZERO).fits(&settings, &hollow.into()));
}

#[test]
fn a_hull_with_an_ignored_tag_is_walked_through() {
    let mut rig = Rig::new(Frame::PLAIN, &floor(20.0));
    let corners =
        Vec::from_iter(block([2.0, 0.0, -3.0], [6.0, 1.0, 3.0]).iter().flat_map(Triangle::corners));
    let bush = ConvexHull::new(&corners).unwrap();
    rig.add(Collider::compound([bush]).with_tag(4), Vec3::ZERO);
    rig.settings.body.ignored_tags = vec![4];
    rig.stand([0.0; 3]);
    let moved = rig.watch(2.0, go(4.0, 0.0), |rig, _| assert_near(rig.feet().y, SKIN, 1e-3));
    assert_near(moved.x, 8.0, 1e-3);
}

/// A fresh mover tests for burial in every tick, and one that is kept does so only after a change.
#[test]
fn edits_replay_to_the_same_bits_with_any_mover_and_nobody_is_lost() {
    let settings = Settings::default();
    for kind in 0..3 {
        let mut random = Random::new(kind);
        let level = |random: &mut Random| {
            let tops = Vec::from_iter((0..81).map(|_| random.below(4) as f32));
            let top = |x: u8, z: u8| tops[usize::from(x / 2 * 9 + z / 2)];
            match kind {
                0 => as_hulls(&voxels(top)),
                1 => as_closed(&voxels(top)),
                _ => Collider::heightfield(field([9, 9], Vec2::ONE, |x, z| top(x as u8, z as u8))),
            }
        };
        let (mut scene, mut mover, mut state) =
            (Scene::new(), Mover::new(), State::at(vec3(4.0, 0.0, 4.0)));
        let id = scene.insert(level(&mut random), Vec3::ZERO).unwrap();
        for tick in 0..4000 {
            if tick % 23 == 0 {
                scene.replace(id, level(&mut random)).unwrap();
            }
            let wish =
                (vec3(4.0, 0.0, 4.0) - state.body.position.as_vec3()) * 3.0 + random.offset(12.0);
            let input =
                if tick % 50 == 0 { jumping(go(wish.x, wish.z)) } else { go(wish.x, wish.z) };
            scene.begin_tick(1.0 / 60.0).unwrap();
            let mut again: State =
                postcard::from_bytes(&postcard::to_allocvec(&state).unwrap()).unwrap();
            mover.step(&settings, &mut state, &input, &scene, 1.0 / 60.0).unwrap();
            Mover::new().step(&settings, &mut again, &input, &scene, 1.0 / 60.0).unwrap();
            assert_eq!(state, again);
            assert!(
                state.body.position.y > -0.1 && state.body.fits(&settings.body, &scene),
                "{kind} in tick {tick}: {state:?}"
            );
        }
    }
}

#[test]
fn a_change_nearby_is_seen_among_any_number_of_far_ones() {
    let slab = Collider::solid(Aabb::new(vec3(-2.0, 0.0, -0.1), vec3(2.0, 3.0, 0.1)));
    for (far_changes, is_moved_in) in
        [0, 3, 100].into_iter().flat_map(|it| [(it, false), (it, true)])
    {
        let mut rig = Rig::new(Frame::PLAIN, &floor(50.0));
        let wall = rig.add(slab.clone(), Vec3::X * 40.0);
        let mover = rig.add(slab.clone(), Vec3::X * -40.0);
        rig.scene.move_to(mover, Vec3::X * -41.0).unwrap();
        rig.stand([0.0; 3]);
        rig.hold(0.2, go(0.0, -1.0));
        rig.scene.teleport(if is_moved_in { mover } else { wall }, Vec3::NEG_Z).unwrap();
        for _ in 0..far_changes {
            let far = rig.add(slab.clone(), Vec3::X * 900.0);
            rig.scene.move_to(far, Vec3::X * 901.0).unwrap();
        }
        rig.hold(1.0, go(0.0, -1.0));
        assert_near(rig.feet().z, -0.6 + SKIN, 1e-4);
    }
}
