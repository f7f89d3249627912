use std::io::{Write, stdout};

use glam::Vec3;
use octostep_controller::BodySettings;
use octostep_level::{Kind, Level, Triangle};
use serde_json::json;

use crate::cli::Inspect;
use crate::files::{printable, warn};
use crate::spawn;
use crate::stage::Stage;

pub fn run(options: &Inspect) -> anyhow::Result<()> {
    let stage = Stage::load(Some(&options.level), &options.loading)?;
    let level = &stage.level;
    let scale = options.loading.scale.unwrap_or(1.0);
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
    let [dynamic, triggers, ladders, water, spawns] =
        [Kind::Dynamic, Kind::Trigger, Kind::Ladder, Kind::Water, Kind::Spawn]
            .map(|kind| classes.iter().filter(|class| class.kind == kind).count());

    let floor = spawn::find(&stage, &BodySettings::default());
    let no_floor = floor.is_none().then(|| {
        "there is no place to stand: no walkable floor has room for a character".to_owned()
    });
    let warnings: Vec<_> = stage
        .warnings()
        .chain(wrong_unit(level, scale))
        .chain(wrong_up(level))
        .chain(no_floor)
        .collect();
    warnings.iter().for_each(warn);
    let spawn = level.spawns().first().map(|spawn| spawn.position).or(floor);
    let mut out = stdout().lock();
    if options.json {
        let description = json!({
            "triangles": triangles, "degenerate": degenerate, "area": area, "min": bounds.min, "max": bounds.max,
            "octree": { "nodes": nodes, "depth": depth, "bytes": bytes },
            "nodes": level.nodes.len(), "colliders": stage.scene.len(), "dynamic": dynamic, "triggers": triggers,
            "ladders": ladders, "water": water, "spawns": spawns, "spawn": spawn, "warnings": warnings,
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
    writeln!(
        out,
        "  octree     {nodes} nodes, depth {depth}, {bytes} bytes ({} a triangle)",
        bytes / triangles
    )?;
    if let Some(Vec3 { x, y, z }) = spawn {
        writeln!(out, "  start      --spawn {x:.3},{y:.3},{z:.3}")?;
    }
    Ok(())
}

fn wrong_unit(level: &Level, scale: f64) -> Option<String> {
    /// Metres. A level is wider than this.
    const NARROWEST: f64 = 5.0;
    /// Metres. A level wider than `WIDE` has mostly shorter edges than `LONG_EDGE`.
    const WIDE: f64 = 300.0;
    const LONG_EDGE: f64 = 10.0;
    let mut edges: Vec<_> =
        level.triangles().map(|triangle| triangle.bounds().size().max_element()).collect();
    let middle = edges.len() / 2;
    let width = f64::from(level.bounds().size().max_element());
    let edge = f64::from(*edges.select_nth_unstable_by(middle, f32::total_cmp).1);
    let factor = if width < NARROWEST {
        [10.0, 100.0, 1000.0].into_iter().find(|factor| width * factor >= 2.0 * NARROWEST)?
    } else if width > WIDE && edge > LONG_EDGE {
        [0.1, 0.01].into_iter().find(|factor| width * factor <= WIDE).unwrap_or(0.001)
    } else {
        return None;
    };
    Some(format!(
        "the level is {width:.2} m across, which suggests the wrong unit: try --scale {}",
        (scale * factor) as f32
    ))
}

fn wrong_up(level: &Level) -> Option<String> {
    let facing = |face: Triangle| (face.b - face.a).cross(face.c - face.a).abs();
    let areas = level.triangles().map(facing).sum::<Vec3>();
    let size = level.bounds().size();
    let lies_on_its_side =
        areas.z > 2.0 * areas.y.max(areas.x) && size.z * 2.0 < size.y.min(size.x);
    lies_on_its_side.then(|| "the level seems to stand on its side: try the other --up".to_owned())
}
