use octostep_controller::Mover;
use octostep_spatial::Octree;
use testbed::walk::{Plan, Walk, WalkOptions};
use tests::soak::{variant, with_other_limits};

#[test]
fn caches_change_nothing_in_a_heap() {
    for seed in 0..12 {
        let triangles = testbed::terrain::heap(seed);
        let options = WalkOptions { bots: 64, ..variant(seed * 7) };
        let options = if seed % 2 == 0 { options } else { with_other_limits(options) };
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
