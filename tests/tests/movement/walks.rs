//! The standard walk under the independent check.

use glam::{DVec3, Vec2, dvec3, vec3};
use octostep_controller::{Body, BodySettings, Mover};
use octostep_spatial::{Aabb, Collider, ConvexHull, Octree, Pose, Repeat, Scene, Track, Triangle};
use rayon::prelude::*;
use testbed::check::{Checker, Fault, Move};
use testbed::course::course;
use testbed::kit::{block, floor};
use testbed::random::Random;
use testbed::terrain::{heap, hills, terrain};
use testbed::walk::{Company, Plan, Walk, WalkOptions};
use tests::build::{field, hulls_of, surface_of};
use tests::data::{self, Expected};
use tests::soak::{VARIANTS, assert_clean, level_of, variant, with_other_limits};
use tests::throng;

fn smaller(options: WalkOptions) -> WalkOptions {
    WalkOptions { bots: 48, ..options }
}

fn walk_on(triangles: &[Triangle], options: WalkOptions) -> Walk {
    let scene = Octree::new(triangles).unwrap().into();
    let plan = Plan::new(&scene, triangles, &options).unwrap();
    Walk::new(scene, plan, options).unwrap()
}

#[test]
fn the_course_has_no_faults() {
    assert_clean("course", &course(), WalkOptions::default());
    assert_clean(
        "course",
        &course(),
        WalkOptions { company: Company::Crowd, ..WalkOptions::default() },
    );
}

#[test]
fn terrain_and_heaps_have_no_faults_at_any_size_or_speed() {
    for seed in 0..VARIANTS {
        assert_clean("heap", &level_of(heap(seed)), smaller(variant(seed)));
        assert_clean("terrain", &level_of(terrain(10_000)), smaller(variant(seed)));
    }
}

#[test]
fn walks_on_heightfields_hulls_and_scaled_meshes_have_no_faults_and_the_bits_of_their_meshes() {
    for seed in 0..VARIANTS / 2 {
        let mut random = Random::new(seed);
        let rock = |_| {
            let (center, size) = (random.offset(12.0).with_y(0.0), random.offset(2.0).abs() + 0.2);
            ConvexHull::new(&[(); 12].map(|()| center + random.offset(1.0) * size)).unwrap()
        };
        let ground = hulls_of(&floor(30.0), Pose::IDENTITY).0;
        let colliders = [
            Collider::compound((0..80).map(rock).chain(ground)),
            Collider::heightfield(field([70, 70], Vec2::ONE, hills)),
            Collider::mesh(Octree::new(&heap(seed)).unwrap()).with_scale(vec3(-1.3, 0.7, 1.9)),
        ];
        for collider in colliders {
            let (triangles, mut scene) = (surface_of(&collider, Pose::IDENTITY), Scene::new());
            scene.insert(collider, Pose::IDENTITY).unwrap();
            let options = WalkOptions { bots: 24, ..variant(seed * 2) };
            let plan = Plan::new(&scene, &triangles, &options).unwrap();
            let mut walks = [scene, Octree::new(&triangles).unwrap().into()]
                .map(|scene| Walk::new(scene, plan.clone(), options.clone()).unwrap());
            let checker = Checker::new(triangles.iter().map(Triangle::corners));
            for _ in 0..options.ticks {
                walks.iter_mut().for_each(|walk| walk.step(None).unwrap());
                for (bot, twin) in walks[0].bots.iter().zip(&walks[1].bots) {
                    assert_eq!(walks[0].fault(bot, &checker), None, "seed {seed}");
                    assert_eq!(bot.state.body.position, twin.state.body.position, "seed {seed}");
                }
                walks.iter_mut().for_each(|walk| walk.settle().unwrap());
            }
        }
    }
}

#[test]
fn other_slope_step_and_snap_limits_have_no_faults() {
    for seed in 0..VARIANTS {
        let options = smaller(with_other_limits(variant(seed)));
        assert_clean("heap", &level_of(heap(seed)), options.clone());
        assert_clean("course", &course(), options);
    }
}

/// Their pockets, pinches and gullies are the hardest that the long soak knows.
#[test]
fn the_most_awkward_heaps_have_no_faults() {
    for seed in [0, 18, 19, 24_000, 24_002, 24_007, 24_014] {
        assert_clean("heap", &level_of(heap(seed)), variant(seed));
    }
}

#[test]
fn throngs_stay_out_of_the_level_and_open_out_when_they_stop() {
    for (seed, triangles) in [(0, testbed::static_triangles(&course())), (3, heap(3))] {
        assert!(throng::soak(&triangles, seed).unwrap() > 30_000);
    }
}

#[test]
#[ignore = "needs OCTOSTEP_TEST_DATA"]
fn real_levels_have_no_faults() {
    for row in Expected::all_in(&data::folder().join("levels")) {
        let name = row.text("file").replace('/', "-");
        let level = row.level();
        let scene = level.to_scene().unwrap().0;
        let middle = Body::at(level.bounds().center());
        assert!(
            middle.nearest_floor(&BodySettings::default(), &scene, f32::INFINITY).is_some(),
            "{name}"
        );
        assert_clean(&name, &level, WalkOptions::default());
        (0..VARIANTS).into_par_iter().for_each(|seed| {
            assert_clean(&name, &level, smaller(variant(seed)));
            assert_clean(&name, &level, smaller(with_other_limits(variant(seed))));
        });
    }
}

#[test]
fn platforms_and_doors_never_push_anyone_into_the_level() {
    for seed in 0..6 {
        let triangles = heap(seed);
        let mut random = Random::new(seed);
        let checker = Checker::new(triangles.iter().map(Triangle::corners));
        let mut walk = walk_on(&triangles, smaller(variant(seed * 4)));
        for index in 0..30 {
            let size = random.offset(1.5).abs() + 0.01;
            let collider = match index % 2 {
                0 => Collider::solid(Aabb::new(-size, size)),
                _ => Collider::mesh(Octree::new(&block(-size, size)).unwrap()),
            };
            let from = Pose::at(random.offset(13.0).with_y(random.between(-1.0, 3.0)));
            let to = Pose::at(from.translation + random.offset(4.0))
                .turned(random.direction(), random.between(0.0, 3.0));
            let track = Track::new([(0.0, from), (random.between(0.2, 4.0).into(), to)]).unwrap();
            let id = walk.scene.insert(collider, from).unwrap();
            walk.scene.set_track(id, track.with_repeat(Repeat::PingPong)).unwrap();
        }
        let mut is_in_the_level = vec![false; walk.bots.len()];
        for tick in 0..600 {
            let grounds = walk.bots.iter().map(|bot| bot.state.body.ground().map(|it| it.target));
            let grounds = Vec::from_iter(grounds);
            walk.step(None).unwrap();
            for (index, bot) in walk.bots.iter().enumerate() {
                // Nobody is pressed through what they stand on, so there the level has to give.
                let carrier = grounds[index].map(|ground| ground.collider);
                is_in_the_level[index] |= carrier.is_some() && bot.state.body.crushed_by == carrier;
                let fault = walk.fault(bot, &checker).filter(|fault| *fault <= Fault::Crossing);
                is_in_the_level[index] &= fault.is_some();
                let fault = fault.filter(|_| !is_in_the_level[index]);
                assert_eq!(fault, None, "seed {seed}, tick {tick}: {:?}", bot.mover.report());
            }
            walk.settle().unwrap();
        }
    }
}

#[test]
fn the_check_fires_on_each_kind_of_wrong_trace() {
    let mesh =
        [floor(9.0), testbed::kit::wall([-9.0, 0.0].into(), [9.0, 0.0].into(), 3.0)].concat();
    let checker = Checker::new(mesh.iter().map(Triangle::corners));
    let fault = |from: f64, to: DVec3| {
        let path = [dvec3(0.0, 0.005, from), to];
        checker.fault(&Move {
            path: &path,
            up: DVec3::Y,
            radius: 0.3,
            height: 1.8,
            max_slope: 50_f64.to_radians(),
            step_height: 0.4,
            is_grounded: true,
            wish: Some(DVec3::NEG_Z * 0.1),
        })
    };
    assert_eq!(fault(2.0, dvec3(0.0, 0.005, 1.9)), None);
    assert_eq!(fault(0.305, dvec3(0.0, 0.005, 0.305)), None);
    assert_eq!(fault(2.0, dvec3(0.0, -0.002, 1.9)), Some(Fault::Penetration));
    assert_eq!(fault(0.305, dvec3(0.0, 0.005, -0.305)), Some(Fault::Crossing));
    assert_eq!(fault(2.0, dvec3(0.0, 0.03, 1.9)), Some(Fault::Hovering));
    assert_eq!(fault(2.0, dvec3(0.0, 0.005, 1.96)), Some(Fault::Snag));

    let cell = block([-0.305, 0.0, -0.305], [0.305, 1.81, 0.305]);
    let mut walk =
        walk_on(&[floor(9.0), cell].concat(), WalkOptions { bots: 2, ..WalkOptions::default() });
    walk.bots[0].state.teleport(dvec3(0.0, 0.005, 0.0));
    walk.step(None).unwrap();
    assert!(walk.is_trapped(&walk.bots[0].state));
    assert!(!walk.is_trapped(&walk.bots[1].state));
}

/// The walk is taken twice. The first time grows each mover's buffers to the densest place on its
/// way, and the second gathers, slides, steps and crouches just as often.
#[test]
fn a_mover_whose_buffers_have_grown_allocates_nothing() {
    let level = course();
    let options = WalkOptions { company: Company::Crowd, bots: 64, ..variant(12) };
    let scene = level.to_scene().unwrap().0;
    let plan = Plan::new(&scene, &testbed::static_triangles(&level), &options).unwrap();
    let start = Walk::new(scene, plan, options).unwrap();
    let mut movers = vec![Mover::new(); start.bots.len()];
    let mut count_allocations = || {
        let mut walk = start.clone();
        let mut count = 0;
        for _ in 0..600 {
            let mut states: Vec<_> = walk.bots.iter().map(|bot| bot.state.clone()).collect();
            // A clone has no spare capacity, which a state that is kept from step to step has.
            states.iter_mut().for_each(|state| state.body.volumes.reserve(4));
            let mut scene = walk.scene.clone();
            scene.begin_tick(walk.dt()).unwrap();
            walk.step(None).unwrap();
            let step_all = || {
                for ((bot, mover), state) in walk.bots.iter().zip(&mut movers).zip(&mut states) {
                    mover
                        .step(&walk.options.settings, state, &bot.input, &scene, walk.dt())
                        .unwrap();
                }
            };
            count += allocation_counter::measure(step_all).count_total;
            assert!(walk.bots.iter().map(|bot| &bot.state).eq(&states));
        }
        count
    };
    assert!(count_allocations() > 0);
    assert_eq!(count_allocations(), 0);
}

/// In these walks a crusher and a train cut into a bot, and become its ground.
#[test]
fn what_has_cut_into_a_character_never_drags_it_into_the_level() {
    assert_clean("course", &course(), variant(2));
    assert_clean("course", &course(), with_other_limits(variant(11)));
}
