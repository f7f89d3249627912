//! Boxes that all move every tick, and each ask what they overlap.

use glam::{Vec3, vec3};
use octostep_spatial::{Aabb, DynamicOctree};
use parry3d::bounding_volume::Aabb as TheirAabb;
use parry3d::partitioning::{Bvh, BvhBuildStrategy, BvhWorkspace};
use serde_json::json;
use testbed::random::Random;

use crate::report::Report;
use crate::timing::timed;

const BOXES: usize = 10_000;
const TICKS: usize = 300;

pub fn compare(report: &mut Report) -> anyhow::Result<()> {
    for (name, reach) in [("on a plain", vec3(100.0, 0.0, 100.0)), ("in a cube", Vec3::splat(25.0))]
    {
        let mut random = Random::new(3);
        let mut movers: Vec<_> = (0..BOXES)
            .map(|_| {
                let bounds =
                    Aabb::from_center(random.offset(1.0) * reach, random.offset(0.6).abs() + 0.2);
                (bounds, (random.direction() * reach).normalize_or_zero() * (5.0 / 60.0))
            })
            .collect();
        let convert = |bounds: &Aabb| TheirAabb::new(bounds.min, bounds.max);
        let mut ours = DynamicOctree::new();
        let handles = movers
            .iter()
            .map(|(bounds, _)| ours.insert(*bounds, ()))
            .collect::<Result<Vec<_>, _>>()?;
        let mut theirs = Bvh::from_iter(
            BvhBuildStrategy::Binned,
            movers.iter().map(|mover| convert(&mover.0)).enumerate(),
        );
        let mut workspace = BvhWorkspace::default();
        let mut totals = [(0.0, 0); 2];
        for _ in 0..TICKS {
            movers.iter_mut().for_each(|(bounds, step)| *bounds = bounds.translated(*step));
            let our_tick = timed(|| {
                let mut found = 0;
                handles
                    .iter()
                    .zip(&movers)
                    .for_each(|(&handle, mover)| _ = ours.set_bounds(handle, mover.0));
                movers.iter().for_each(|mover| ours.for_each_in_box(mover.0, |_, ()| found += 1));
                found
            });
            let their_tick = timed(|| {
                movers.iter().zip(0..).for_each(|(mover, index)| {
                    _ = theirs.insert_or_update_partially(convert(&mover.0), index, 0.0)
                });
                theirs.refit(&mut workspace);
                theirs.optimize_incremental(&mut workspace);
                movers.iter().map(|mover| theirs.intersect_aabb(&convert(&mover.0)).count()).sum()
            });
            for (total, (ns, found)) in totals.iter_mut().zip([our_tick, their_tick]) {
                *total = (total.0 + ns, total.1 + found);
            }
        }
        for (engine, (ns, found)) in ["octostep", "parry"].into_iter().zip(totals) {
            report.add(
                "boxes",
                name,
                engine,
                ns / (BOXES * TICKS) as f64,
                json!({ "hits": found }),
            );
        }
    }
    Ok(())
}
