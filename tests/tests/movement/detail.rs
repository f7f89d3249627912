//! Meshes so fine that a mover searches them in place of caching them.

use glam::{Vec2, Vec3, vec3};
use octostep_controller::{Event, Mover, Settings, State};
use octostep_spatial::{Collider, Octree, Pose, Scene};
use testbed::kit::{Mesh, block, floor, heightfield, placed};
use testbed::random::Random;
use tests::rig::*;

const DT: f32 = 1.0 / 60.0;

fn bumps(x: f32, z: f32) -> f32 {
    0.1 * testbed::terrain::noise(x / 0.8, z / 0.8)
}

/// A square, upright sheet that faces along Z.
fn fine_wall(cells: u32, cell_size: f32) -> Mesh {
    let upright = Pose::IDENTITY.turned(Vec3::X, std::f32::consts::FRAC_PI_2);
    placed(heightfield(cells, cell_size, |_, _| 0.0), upright)
}

#[test]
fn fine_bumpy_ground_is_walked_at_full_speed() {
    let ground = heightfield(200, 0.02, bumps);
    for frame in [Frame::PLAIN, Frame::at(vec3(100.0, 3.0, -40.0), 0.7)] {
        let mut rig = Rig::new(frame, &ground);
        rig.place([-1.4, 0.15, -1.4]);
        rig.until(1.0, idle(), Rig::is_grounded);
        for _ in 0..50 {
            assert_near(rig.tick(go(3.0, 3.0)).with_y(0.0).length(), 18.0_f64.sqrt() / 60.0, 1e-4);
            assert!(rig.is_grounded());
        }
    }
}

#[test]
fn a_fine_wall_is_slid_along_as_a_plain_one_is() {
    // The capsule's side touches more of its triangles than a set of contacts holds.
    let mesh = [floor(9.0), placed(fine_wall(400, 0.01), vec3(0.0, 1.5, -1.0))].concat();
    let mut rig = Rig::new(Frame::PLAIN, &mesh);
    rig.stand([-1.5, 0.0, -0.6]);
    rig.hold(0.1, go(0.0, -3.0));
    for _ in 0..50 {
        let moved = rig.tick(go(3.0, -3.0));
        assert_near(moved.x, 0.05, 1e-5);
        assert_near(rig.gap(), SKIN, 2e-4);
        assert!(rig.is_grounded());
    }
}

#[test]
fn a_mover_stays_small_however_much_it_overlaps() {
    let board = heightfield(300, 0.005, |_, _| 0.0);
    let rack: Mesh =
        (-3..=4i8).flat_map(|y| placed(board.clone(), Vec3::Y * f32::from(y) * 0.6)).collect();
    let rack = [rack, block([-0.7, -3.0, -0.7], [0.7, 3.0, 0.7])].concat();
    let scene = Scene::from(Octree::new(&rack).unwrap());
    let (settings, mut state, mut mover) =
        (Settings::default(), State::at(Vec3::Y * 0.1), Mover::new());
    let memory = allocation_counter::measure(|| {
        for _ in 0..3 {
            mover.step(&settings, &mut state, &go(1.0, 0.0), &scene, DT).unwrap();
        }
    });
    assert!(memory.bytes_max + size_of::<Mover>() as u64 <= 256 * 1024, "{memory:?}");
}

#[test]
fn it_changes_nothing_whether_a_mesh_is_cached_or_searched() {
    // About as many triangles are near as a mover caches, so that a mover's history decides.
    let rubble = |seed| {
        let mut random = Random::new(seed);
        let stones = (0..60).flat_map(|_| {
            let pose =
                Pose { translation: random.offset(3.0) * vec3(1.0, 0.1, 1.0), ..random.pose(1.0) };
            placed(block([-0.2; 3], [0.2; 3]), pose)
        });
        stones.chain(heightfield(50, 0.16, bumps)).collect::<Mesh>()
    };
    let colliders = [
        Collider::mesh(Octree::new(&rubble(1)).unwrap()),
        Collider::mesh(Octree::new(&rubble(2)).unwrap()).with_scale(vec3(-1.1, 0.9, 1.0)),
        Collider::heightfield(tests::build::field([60, 60], Vec2::splat(0.14), bumps)),
    ];
    let courses: [fn(f32) -> Pose; 3] = [
        |_| Pose::IDENTITY,
        |time| Pose::at(vec3(4.0, 0.5, 0.0) * time),
        |time| Pose::at(Vec3::X * time).turned(vec3(0.1, 1.0, 0.0).normalize(), 0.9 * time),
    ];
    for (collider, course) in colliders.iter().flat_map(|it| courses.map(|course| (it, course))) {
        let (mut scene, settings, mut random) = (Scene::new(), Settings::default(), Random::new(5));
        let id = scene.insert(collider.clone(), Pose::IDENTITY).unwrap();
        let middle = scene.get(id).unwrap().bounds().center().with_y(1.0);
        let (mut mover, mut state) = (Mover::new(), State::at(middle));
        let (mut wish, mut ticks_apart, mut landings) = (Vec3::ZERO, 0, 0);
        for tick in 0..1500u16 {
            let pose = course(f32::from(tick) * DT);
            scene.begin_tick(DT).unwrap();
            if pose != Pose::IDENTITY {
                scene.move_to(id, pose).unwrap();
            }
            if tick % 20 == 0 {
                wish = (pose.transform_point(middle) - state.position()) * 2.0
                    + random.heading() * 3.0;
            }
            let input = go(wish.x, wish.z);
            let input = if tick % 97 == 0 { jumping(input) } else { input };
            let (mut fresh, mut again) = (Mover::new(), state.clone());
            mover.step(&settings, &mut state, &input, &scene, DT).unwrap();
            fresh.step(&settings, &mut again, &input, &scene, DT).unwrap();
            assert_eq!((&state, mover.report()), (&again, fresh.report()), "in tick {tick}");
            ticks_apart +=
                u32::from((mover.surfaces_tested() == 0) != (fresh.surfaces_tested() == 0));
            landings += mover
                .report()
                .events
                .iter()
                .filter(|it| matches!(it, Event::Landed { .. }))
                .count();
        }
        assert!(ticks_apart >= 10 && landings >= 10, "{ticks_apart} and {landings}");
    }
}
