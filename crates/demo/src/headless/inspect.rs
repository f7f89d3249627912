use std::io::{Write, stdout};

use glam::Vec3;
use octostep_level::{Kind, StartOptions};
use serde_json::json;

use crate::advice::advice;
use crate::cli::Inspect;
use crate::files::{printable, warn};
use crate::stage::Stage;

pub fn run(options: &Inspect) -> anyhow::Result<()> {
    let stage = Stage::load(Some(&options.level), &options.loading)?;
    let level = &stage.level;
    let triangles = level.triangles().count();
    let bounds = level.bounds();
    let degenerate = level.triangles().filter(|triangle| triangle.area() == 0.0).count();
    let area: f64 = level.triangles().map(|triangle| f64::from(triangle.area())).sum();
    let trees: Vec<_> = stage
        .scene
        .iter()
        .filter_map(|placed| placed.collider().octree())
        .map(|tree| tree.stats())
        .collect();
    let (nodes, bytes) =
        trees.iter().fold((0, 0), |sums, stats| (sums.0 + stats.nodes, sums.1 + stats.bytes));
    let depth = trees.iter().map(|stats| stats.depth).max().unwrap_or(0);
    let classes = level.classes();
    let hulls: usize =
        stage.scene.iter().filter_map(|placed| placed.collider().hulls()).map(<[_]>::len).sum();
    let count = |kind| {
        let nodes = (0..classes.len()).filter(|&node| classes[node].kind == kind);
        nodes.filter(|&node| kind == Kind::Spawn || stage.colliders.of_node(node).is_some()).count()
    };
    let [dynamic, triggers, ladders, water, spawns] =
        [Kind::Dynamic, Kind::Trigger, Kind::Ladder, Kind::Water, Kind::Spawn].map(count);

    let start = level.start(&stage.scene, &StartOptions::default());
    let no_floor = start.is_none().then(|| {
        "there is no place to stand: no walkable floor has room for a character".to_owned()
    });
    let advice = advice(&stage).into_iter().map(|advice| advice.to_string());
    let warnings: Vec<_> = stage.warnings().chain(advice).chain(no_floor).collect();
    warnings.iter().for_each(warn);
    let (spawn, facing) = start.map(|start| (start.position, start.facing)).unzip();
    let mut out = stdout().lock();
    if options.json {
        let description = json!({
            "triangles": triangles, "degenerate": degenerate, "area": area, "min": bounds.min, "max": bounds.max,
            "octree": { "nodes": nodes, "depth": depth, "bytes": bytes },
            "nodes": level.nodes.len(), "colliders": stage.scene.len(), "dynamic": dynamic, "triggers": triggers,
            "ladders": ladders, "water": water, "spawns": spawns, "spawn": spawn, "facing": facing,
            "hulls": hulls, "warnings": warnings,
        });
        return Ok(writeln!(out, "{description}")?);
    }
    let Vec3 { x, y, z } = bounds.size();
    writeln!(out, "{}", printable(&stage.name))?;
    writeln!(out, "  triangles  {triangles}, {degenerate} of them degenerate; {area:.1} m²")?;
    writeln!(
        out,
        "  size       {x:.2} by {y:.2} by {z:.2} m, from {:.2} to {:.2}",
        bounds.min, bounds.max
    )?;
    writeln!(
        out,
        "  nodes      {}: {dynamic} dynamic, {triggers} trigger, {ladders} ladder, {water} water, {spawns} spawn",
        classes.len()
    )?;
    if !trees.is_empty() {
        writeln!(
            out,
            "  octree     {nodes} nodes, depth {depth}, {bytes} bytes ({} a triangle)",
            bytes / triangles
        )?;
    }
    if hulls > 0 {
        writeln!(out, "  hulls      {hulls}")?;
    }
    if let Some(Vec3 { x, y, z }) = spawn {
        writeln!(out, "  start      --spawn {x:.3},{y:.3},{z:.3}")?;
    }
    Ok(())
}
