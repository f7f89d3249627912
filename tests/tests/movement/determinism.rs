use glam::{Vec3, vec3};
use octostep_controller::{Input, Mover, SIMULATION_VERSION, Settings, State};
use octostep_spatial::{
    Aabb, Collider, ColliderId, Octree, OctreeOptions, Pose, Repeat, Scene, SceneSnapshot,
    SimdTier, Track,
};
use testbed::hash::Hash;
use testbed::kit::{floor, stairs};
use testbed::walk::{Company, Crouching, Plan, Walk, WalkOptions};
use tests::rig::*;

/// If this changes, so must the simulation version.
const PINNED: (u32, Hash) = (1, Hash(0x5d994f938e76c427));

#[derive(Clone, Copy, PartialEq)]
enum Caches {
    Warm,
    Cold,
}

/// A crowd on the course, from the stairs to the lift and the turntable, with the default feel.
fn course_hash(octree: OctreeOptions, caches: Caches) -> Hash {
    let (level, mut scene) = (testbed::course::course(), Scene::with_simd(octree.simd));
    level.add_to(&mut scene, &octree, |_, class| class).unwrap();
    let (company, crouching, settings) =
        (Company::Crowd, Crouching::Sometimes, Settings::default());
    let options = WalkOptions { bots: 200, company, crouching, settings, ..WalkOptions::default() };
    let stations = Aabb::new(vec3(-20.0, -1.0, -42.0), vec3(20.0, 7.0, 0.0));
    let plan = Plan::within(stations, &scene, &[], &options).unwrap();
    let (mut walk, mut rides) =
        (Walk::new(scene, plan, options).unwrap(), std::collections::BTreeSet::new());
    for _ in 0..400 {
        if caches == Caches::Cold {
            walk.bots.iter_mut().for_each(|bot| bot.mover = Mover::new());
        }
        walk.step(None).unwrap();
        walk.settle().unwrap();
        let grounds = walk.bots.iter().filter_map(|bot| bot.state.body.ground());
        rides.extend(
            grounds
                .filter(|it| {
                    walk.scene.get(it.target.collider).unwrap().collider().octree().is_some()
                })
                .map(|it| it.target.collider),
        );
    }
    assert!(rides.len() >= 3, "the lift and the turntable must be ridden");
    walk.hash
}

#[test]
fn every_instruction_set_tree_and_cache_gives_the_pinned_bits() {
    let default = OctreeOptions::default();
    for simd in SimdTier::available() {
        assert_eq!(
            (SIMULATION_VERSION, course_hash(default.with_simd(simd), Caches::Warm)),
            PINNED,
            "{simd:?}"
        );
    }
    assert_eq!(course_hash(default, Caches::Cold), PINNED.1);
    assert_eq!(course_hash(default.with_leaf_size(3).with_max_depth(2), Caches::Warm), PINNED.1);
}

#[test]
fn caches_change_nothing_in_a_heap_either() {
    for seed in 0..6 {
        let (triangles, options) = (
            testbed::terrain::heap(seed),
            WalkOptions { bots: 64, ..tests::soak::variant(seed * 5) },
        );
        let scene = Octree::new(&triangles).unwrap().into();
        let plan = Plan::new(&scene, &triangles, &options).unwrap();
        let mut warm = Walk::new(scene, plan, options).unwrap();
        let mut cold = warm.clone();
        for _ in 0..400 {
            cold.bots.iter_mut().for_each(|bot| bot.mover = Mover::new());
            warm.step(None).and(cold.step(None)).unwrap();
            for (warm, cold) in warm.bots.iter().zip(&cold.bots) {
                assert_eq!((&warm.state, warm.mover.report()), (&cold.state, cold.mover.report()));
            }
        }
    }
}

/// Stairs up to a lift, added in the given order.
fn stairs_and_lift(order: [usize; 3]) -> Scene {
    let lift = Collider::solid(Aabb::new(vec3(-2.0, -0.2, -9.0), vec3(2.0, 0.0, -1.7)));
    let [ground, flight] = [floor(30.0), stairs(4.0, 6, 0.18, 0.28)]
        .map(|it| Collider::mesh(Octree::new(&it).unwrap()));
    let (colliders, mut scene) = ([ground, flight, lift], Scene::new());
    for index in order {
        scene
            .insert_as(ColliderId(index as u64), colliders[index].clone(), Pose::IDENTITY)
            .unwrap();
    }
    scene
}

fn play(scene: &mut Scene, state: &mut State, ticks: std::ops::Range<u16>) -> Vec<State> {
    let (mut mover, settings) = (Mover::new(), Settings::default());
    let tick = |tick: u16| {
        let input: Input = ahead(2.0, f32::from(tick % 40) - 20.0);
        scene.begin_tick(1.0 / 60.0).unwrap();
        mover
            .step(
                &settings,
                state,
                &if tick == 130 { jumping(input) } else { input },
                scene,
                1.0 / 60.0,
            )
            .unwrap();
        state.clone()
    };
    ticks.map(tick).collect()
}

/// The scene and the character after 100 ticks.
fn halfway() -> (Scene, State) {
    let (mut scene, mut state) = (stairs_and_lift([0, 1, 2]), State::at(Vec3::Z * 0.5));
    let track = Track::new([(0.0, Vec3::ZERO), (4.0, Vec3::Y * 3.0)])
        .unwrap()
        .with_repeat(Repeat::PingPong);
    scene.set_track(ColliderId(2), track).unwrap();
    play(&mut scene, &mut state, 0..100);
    assert_eq!(state.body.ground().unwrap().target.collider, ColliderId(2));
    (scene, state)
}

#[test]
fn a_save_replays_to_the_same_bits_in_a_world_built_in_another_order() {
    let (mut scene, mut state) = halfway();
    let saved = serde_json::to_string(&(scene.snapshot(), &state, Settings::default())).unwrap();
    let expected = play(&mut scene, &mut state, 100..200);

    let (snapshot, mut state, _): (SceneSnapshot, State, Settings) =
        serde_json::from_str(&saved).unwrap();
    let mut other = stairs_and_lift([2, 1, 0]);
    other.restore(&snapshot).unwrap();
    assert_eq!(play(&mut other, &mut state, 100..200), expected);
}

#[test]
fn state_stored_in_format_1_still_loads_and_a_newer_format_says_so() {
    let stored = include_str!("../../fixtures/state-1.json");
    let (snapshot, state, settings): (SceneSnapshot, State, Settings) =
        serde_json::from_str(stored).unwrap();
    let mut scene = stairs_and_lift([1, 2, 0]);
    scene.restore(&snapshot).unwrap();
    assert_eq!((scene.tick(), settings.body.radius), (100, 0.3));
    assert_eq!(state.body.ground().unwrap().pose, scene.get(ColliderId(2)).unwrap().pose());

    let read = |text: &str| {
        serde_json::from_str::<(SceneSnapshot, State, Settings)>(text).unwrap_err().to_string()
    };
    assert!(read(&stored.replace("\"format\":1", "\"format\":2")).contains("format 2 is newer"));
    assert!(read(&stored[..200]).contains("EOF"));
}
