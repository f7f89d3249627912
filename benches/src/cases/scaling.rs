//! How cost grows with the crowd and with the level.

use std::fmt::Write;

use glam::vec3;
use octostep_level::Level;
use octostep_spatial::{Aabb, Octree, Scene};
use rayon::ThreadPoolBuilder;
use serde_json::json;
use testbed::terrain::terrain;
use testbed::walk::{Company, Plan, Walk, WalkOptions};

use crate::report::Report;
use crate::timing::timed;
use crate::walk::{Ours, Runner, interleave};

/// Square metres of floor for each walker.
const ROOM: f32 = 4.0;

/// On the middle of the million-triangle terrain. A crowd's time includes publishing its poses.
pub fn crowds(report: &mut Report) -> anyhow::Result<()> {
    let triangles = terrain(1_000_000);
    let (scene, pool) =
        (Scene::from(Octree::new(&triangles)?), ThreadPoolBuilder::new().num_threads(2).build()?);
    let lone = WalkOptions::default();
    let mut walks = vec![(
        "lone walker".to_owned(),
        Walk::new(scene.clone(), Plan::new(&scene, &triangles, &lone)?, lone)?,
        None,
    )];
    for (bots, pool) in [(1000, None), (10_000, None), (100_000, None), (10_000, Some(&pool))] {
        let options = WalkOptions { bots, company: Company::Crowd, ..WalkOptions::default() };
        let reach = (bots as f32 * ROOM).sqrt() / 2.0;
        let plan = Plan::within(
            Aabb::new(vec3(-reach, 0.0, -reach), vec3(reach, 20.0, reach)),
            &scene,
            &[],
            &options,
        )?;
        let name = format!("{bots}{}", if pool.is_some() { ", 2 threads" } else { "" });
        walks.push((name, Walk::new(scene.clone(), plan, options)?, pool));
    }
    let mut times = vec![0.0; walks.len()];
    for _ in 0..10 {
        for ((_, walk, pool), time) in walks.iter_mut().zip(&mut times) {
            for _ in 0..60 {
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

/// From bytes to a scene, for each triangle.
pub fn loading(report: &mut Report) -> anyhow::Result<()> {
    for (format, encode) in [("glb", to_glb as fn(&[[f32; 3]]) -> Vec<u8>), ("obj", to_obj)] {
        for size in [100_000, 1_000_000, 10_000_000] {
            let corners: Vec<_> =
                terrain(size).iter().flat_map(|it| it.corners().map(Into::into)).collect();
            let (bytes, count) = (encode(&corners), corners.len() as f64 / 3.0);
            let (ns, loaded) = timed(|| anyhow::Ok(Level::from_bytes(&bytes)?.to_scene()?));
            loaded?;
            report.add(
                "load",
                format,
                &format!("{size} triangles"),
                ns / count,
                json!({ "file_bytes": bytes.len() }),
            );
        }
    }
    Ok(())
}

fn to_obj(corners: &[[f32; 3]]) -> Vec<u8> {
    let mut text = String::new();
    for triangle in corners.chunks(3) {
        triangle.iter().for_each(|[x, y, z]| _ = writeln!(text, "v {x} {y:.3} {z}"));
        text.push_str("f -3 -2 -1\n");
    }
    text.into_bytes()
}

fn to_glb(corners: &[[f32; 3]]) -> Vec<u8> {
    let binary: Vec<u8> = corners.as_flattened().iter().flat_map(|it| it.to_le_bytes()).collect();
    let mut json = json!({
        "asset": { "version": "2.0" },
        "nodes": [{ "mesh": 0 }],
        "meshes": [{ "primitives": [{ "attributes": { "POSITION": 0 } }] }],
        "accessors": [{ "bufferView": 0, "componentType": 5126, "type": "VEC3", "count": corners.len() }],
        "bufferViews": [{ "buffer": 0, "byteLength": binary.len() }],
        "buffers": [{ "byteLength": binary.len() }],
    })
    .to_string()
    .into_bytes();
    json.resize(json.len().next_multiple_of(4), b' ');
    let word = |value: usize| (value as u32).to_le_bytes();
    let header =
        [*b"glTF", word(2), word(28 + json.len() + binary.len()), word(json.len()), *b"JSON"];
    [header.as_flattened(), &json, &word(binary.len()), b"BIN\0", &binary].concat()
}
