//! How cost grows with the crowd and with the level.

use glam::{Vec3, vec3};
use octostep_controller::{Input, Mover, Settings, State};
use octostep_spatial::{Aabb, Octree, Scene};
use rayon::ThreadPoolBuilder;
use serde_json::json;
use testbed::kit::floor;
use testbed::terrain::terrain;
use testbed::walk::{Company, Plan, Walk, WalkOptions};

use crate::report::Report;
use crate::selection::Selection;
use crate::timing::timed;
use crate::walk::{Ours, Runner, interleave};

/// Square metres of floor for each walker.
const ROOM: f32 = 4.0;

/// On the middle of the million-triangle terrain. A crowd's time includes publishing its poses.
pub fn crowds(selection: &Selection, report: &mut Report) -> anyhow::Result<()> {
    let triangles = terrain(1_000_000);
    let scene = Scene::from(Octree::new(&triangles)?);
    let pool = ThreadPoolBuilder::new().num_threads(2).build()?;
    let lone = WalkOptions::default();
    let mut walks = vec![(
        "lone walker".to_owned(),
        Walk::new(scene.clone(), Plan::new(&scene, &triangles, &lone)?, lone)?,
        None,
    )];
    for (bots, pool) in [
        (1000, None),
        (10_000, None),
        (100_000, None),
        (10_000, Some(&pool)),
        (100_000, Some(&pool)),
    ] {
        let name = format!("{bots}{}", if pool.is_some() { ", 2 threads" } else { "" });
        if !selection.has(&name) {
            continue;
        }
        let options = WalkOptions { bots, company: Company::Crowd, ..WalkOptions::default() };
        let reach = (bots as f32 * ROOM).sqrt() / 2.0;
        let plan = Plan::within(
            Aabb::new(vec3(-reach, 0.0, -reach), vec3(reach, 20.0, reach)),
            &scene,
            &[],
            &options,
        )?;
        walks.push((name, Walk::new(scene.clone(), plan, options)?, pool));
    }
    let mut times = vec![0.0; walks.len()];
    for _ in 0..10 {
        for ((_, walk, pool), time) in walks.iter_mut().zip(&mut times) {
            // A crowd's turn empties the caches. In a short turn that would slow the lone walkers,
            // and so flatter the crowd.
            for _ in 0..if walk.options.company == Company::Alone { 600 } else { 60 } {
                let (ns, result) = timed(|| walk.step(*pool));
                result.and_then(|()| walk.settle())?;
                *time += ns;
            }
        }
    }
    for ((name, Walk { tally, .. }, _), time) in walks.iter().zip(times) {
        let details = json!({ "grounded_fraction": tally.grounded_fraction(), "mean_speed": tally.mean_speed(60.0) });
        report.add("crowd", "terrain", name, time / tally.ticks as f64, details);
    }
    Ok(())
}

/// Idle characters that start at one point, over their first two seconds, publishing included.
pub fn heaps(report: &mut Report) -> anyhow::Result<()> {
    const TICKS: usize = 120;
    const DT: f32 = 1.0 / 60.0;
    let (settings, idle) = (Settings::default(), Input::default());
    for count in [100, 1000, 10_000] {
        let mut scene = Scene::from(Octree::new(&floor(100.0))?);
        let mut heap = vec![(State::at(Vec3::ZERO), Mover::new()); count];
        let mut tick = || -> anyhow::Result<()> {
            scene.begin_tick(DT)?;
            for (state, mover) in &mut heap {
                mover.step(&settings, state, &idle, &scene, DT)?;
            }
            for (state, _) in &mut heap {
                state.body.publish(&settings.body, &mut scene)?;
            }
            scene.end_tick();
            Ok(())
        };
        let times = (0..TICKS).map(|_| {
            let (ns, result) = timed(&mut tick);
            result.map(|()| ns / count as f64)
        });
        let times = times.collect::<Result<Vec<_>, _>>()?;
        let details = json!({ "worst_tick_ns": times.iter().copied().fold(0.0, f64::max) });
        let mean = times.iter().sum::<f64>() / TICKS as f64;
        report.add("heap", "floor", &count.to_string(), mean, details);
    }
    Ok(())
}

pub fn terrains(report: &mut Report) -> anyhow::Result<()> {
    const SIZES: [usize; 3] = [10_000, 1_000_000, 10_000_000];
    let prepare = |size| -> anyhow::Result<_> {
        let triangles = terrain(size);
        let scene = Scene::from(Octree::new(&triangles)?);
        Ok((Plan::new(&scene, &triangles, &WalkOptions::default())?, scene))
    };
    let levels = SIZES.into_iter().map(prepare).collect::<Result<Vec<_>, _>>()?;
    let mut runners: Vec<_> =
        levels.iter().map(|(plan, scene)| Runner::new(Ours::new(scene, plan), plan)).collect();
    interleave(&mut runners)?;
    for (size, runner) in SIZES.into_iter().zip(runners) {
        report.add("scale", "terrain", &format!("{size} triangles"), runner.ns(), json!({}));
    }
    Ok(())
}
