//! Boxes that all move every tick. Then each asks what it overlaps, or all overlapping pairs are listed.

use glam::{Vec3, vec3};
use octostep_spatial::{Aabb, DynamicOctree};
use parry3d::bounding_volume::Aabb as TheirAabb;
use parry3d::partitioning::{Bvh, BvhBuildStrategy, BvhLeafUpdateStatus, BvhWorkspace};
use serde_json::json;
use testbed::random::Random;

use crate::report::Report;
use crate::timing::timed;

const BOXES: usize = 10_000;
const TICKS: usize = 300;
/// Metres by which parry's leaves may be larger than their boxes. Its fastest is the one reported.
const MARGINS: [f32; 4] = [0.0, 0.1, 0.25, 0.5];

#[derive(Clone, Copy)]
enum Task {
    Queries,
    Pairs,
}

/// Takes in a tick's boxes, and counts the overlaps.
type Contender = Box<dyn FnMut(&[Aabb]) -> usize>;

pub fn compare(report: &mut Report) -> anyhow::Result<()> {
    for (name, reach) in [("on a plain", vec3(100.0, 0.0, 100.0)), ("in a cube", Vec3::splat(25.0))]
    {
        for (case, task) in [("boxes", Task::Queries), ("box-pairs", Task::Pairs)] {
            let totals = race(reach, task)?;
            let (ns, hits) = totals[0];
            report.add(case, name, "octostep", ns, json!({ "hits": hits }));
            let theirs = totals[1..].iter().zip(MARGINS);
            if let Some((&(ns, hits), margin)) = theirs.min_by(|a, b| a.0.0.total_cmp(&b.0.0)) {
                report.add(case, name, "parry", ns, json!({ "hits": hits, "margin": margin }));
            }
        }
    }
    Ok(())
}

/// The time for each box and tick, and the overlaps found: ours, then parry's at each margin.
fn race(reach: Vec3, task: Task) -> anyhow::Result<Vec<(f64, usize)>> {
    let mut random = Random::new(3);
    let mover = |_| {
        let bounds = Aabb::from_center(random.offset(1.0) * reach, random.offset(0.6).abs() + 0.2);
        (bounds, (random.direction() * reach).normalize_or_zero() * (5.0 / 60.0))
    };
    let (mut boxes, steps): (Vec<_>, Vec<_>) = (0..BOXES).map(mover).unzip();
    let mut contenders = vec![ours(&boxes, task)?];
    contenders.extend(MARGINS.map(|margin| parry(&boxes, task, margin)));
    let mut totals = vec![(0.0, 0); contenders.len()];
    for _ in 0..TICKS {
        boxes.iter_mut().zip(&steps).for_each(|(bounds, step)| *bounds = bounds.translated(*step));
        for (contender, total) in contenders.iter_mut().zip(&mut totals) {
            let (ns, found) = timed(|| contender(&boxes));
            *total = (total.0 + ns / (BOXES * TICKS) as f64, total.1 + found);
        }
    }
    Ok(totals)
}

fn ours(boxes: &[Aabb], task: Task) -> anyhow::Result<Contender> {
    let mut tree = DynamicOctree::new();
    let handles = boxes.iter().map(|&bounds| tree.insert(bounds, ()));
    let handles = handles.collect::<Result<Vec<_>, _>>()?;
    Ok(Box::new(move |boxes| {
        handles.iter().zip(boxes).for_each(|(&handle, &to)| _ = tree.set_bounds(handle, to));
        let mut found = 0;
        match task {
            Task::Queries => {
                boxes.iter().for_each(|&bounds| tree.for_each_in_box(bounds, |_, ()| found += 1));
            }
            Task::Pairs => tree.for_each_pair(|_, _| found += 1),
        }
        found
    }))
}

/// With a margin, parry keeps its pairs as Rapier's broad phase does: it looks for new ones only
/// where a box has left its leaf. What it finds is then checked against the boxes themselves.
fn parry(boxes: &[Aabb], task: Task, margin: f32) -> Contender {
    let convert = |bounds: &Aabb| TheirAabb::new(bounds.min, bounds.max);
    let mut tree = Bvh::from_iter(BvhBuildStrategy::Binned, boxes.iter().map(convert).enumerate());
    let mut workspace = BvhWorkspace::default();
    let (mut pairs, mut has_changed) = (Vec::<(u32, u32)>::new(), vec![true; boxes.len()]);
    Box::new(move |boxes| {
        for ((bounds, has_changed), index) in boxes.iter().zip(&mut has_changed).zip(0..) {
            let status = tree.insert_or_update_partially(convert(bounds), index, margin);
            *has_changed = status != BvhLeafUpdateStatus::Unchanged;
        }
        tree.optimize_incremental(&mut workspace);
        tree.refit(&mut workspace);
        let overlaps = |a: &Aabb, b: u32| margin == 0.0 || a.overlaps(&boxes[b as usize]);
        match task {
            Task::Queries => {
                let count =
                    |a| tree.intersect_aabb(&convert(a)).filter(|&b| overlaps(a, b)).count();
                boxes.iter().map(count).sum()
            }
            Task::Pairs if margin == 0.0 => {
                let mut found = 0;
                tree.traverse_bvtt_single_tree::<false>(&mut workspace, &mut |_, _| found += 1);
                found
            }
            Task::Pairs => {
                pairs.retain(|&(a, b)| !has_changed[a as usize] && !has_changed[b as usize]);
                tree.traverse_bvtt_single_tree::<true>(&mut workspace, &mut |a, b| {
                    pairs.push((a, b));
                });
                pairs.iter().filter(|&&(a, b)| overlaps(&boxes[a as usize], b)).count()
            }
        }
    })
}
