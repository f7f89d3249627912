//! The pinned hash. It lives in this crate, which has few dependencies, so that CI can also build it
//! for ARM and run it under an emulator.

use glam::vec3;
use octostep_controller::{Mover, SIMULATION_VERSION, Settings};
use octostep_spatial::{Aabb, OctreeOptions, Scene, SimdTier};
use testbed::hash::Hash;
use testbed::walk::{Company, Crouching, Plan, Walk, WalkOptions};

/// If this changes, so must the simulation version.
const PINNED: (u32, Hash) = (2, Hash(0x1caf_a2c7_35dd_e7be));

#[derive(Clone, Copy, PartialEq)]
enum Caches {
    Warm,
    Cold,
}

/// A crowd on the avenue, from the stairs to the lift and the turntable, with the default feel and a mass.
/// The hash covers every state, event, contact and path.
fn course_hash(octree: OctreeOptions, caches: Caches) -> Hash {
    let level = testbed::course::avenue();
    let mut scene = Scene::with_simd(octree.simd);
    level.add_to(&mut scene, &octree, |_, class| class).unwrap();
    let company = Company::Crowd;
    let crouching = Crouching::Sometimes;
    let mut settings = Settings::default();
    settings.body.mass = Some(80.0);
    let options = WalkOptions { bots: 200, company, crouching, settings, ..WalkOptions::default() };
    let stations = Aabb::new(vec3(-20.0, -1.0, -42.0), vec3(20.0, 7.0, 0.0));
    let plan = Plan::within(stations, &scene, &[], &options).unwrap();
    let mut walk = Walk::new(scene, plan, options).unwrap();
    let mut rides = std::collections::BTreeSet::new();
    for _ in 0..400 {
        if caches == Caches::Cold {
            walk.bots.iter_mut().for_each(|bot| bot.mover = Mover::new());
        }
        walk.step(None).unwrap();
        walk.bots.iter().for_each(|bot| walk.hash.add_report(bot.mover.report()));
        walk.settle().unwrap();
        let grounds = walk.bots.iter().filter_map(|bot| bot.state.body.ground());
        rides.extend(
            grounds
                .filter(|ground| {
                    walk.scene.get(ground.target.collider).unwrap().collider().octree().is_some()
                })
                .map(|ground| ground.target.collider),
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
