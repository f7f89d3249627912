//! What a tree costs to build and to keep.

use glam::Vec3;
use octostep_spatial::{Cast, Octree, OctreeOptions, Ray, Scene};
use rayon::ThreadPoolBuilder;
use serde_json::json;

use super::queries::{capsule, samples};
use crate::report::Report;
use crate::subject::Subject;
use crate::timing::{race, timed};
use crate::walk::{Ours, Runner, interleave};

pub fn build(subject: &Subject, report: &mut Report) -> anyhow::Result<()> {
    let [one, two] = [
        ThreadPoolBuilder::new().num_threads(1).build()?,
        ThreadPoolBuilder::new().num_threads(2).build()?,
    ];
    let ours = || Octree::new(&subject.triangles).map_or(0, |octree| octree.len());
    let results = race(
        5,
        [
            &mut || one.install(ours),
            &mut || subject.parry_mesh().map_or(0, |mesh| mesh.num_triangles()),
            &mut || two.install(ours),
        ],
    );
    for (engine, (ns, triangles)) in
        ["octostep", "parry", "octostep-2-threads"].into_iter().zip(results)
    {
        report.add("build", &subject.name, engine, ns, json!({ "triangles": triangles }));
    }
    Ok(())
}

/// The time is that of one build.
pub fn memory(subject: &Subject, report: &mut Report) -> anyhow::Result<()> {
    let (our_ns, octree) = timed(|| Octree::new(&subject.triangles));
    let (their_ns, mesh) = timed(|| subject.parry_mesh());
    for (engine, ns, bytes) in [
        ("octostep", our_ns, octree?.stats().bytes),
        ("parry", their_ns, mesh?.total_memory_size()),
    ] {
        let details =
            json!({ "bytes_per_triangle": bytes as f64 / subject.triangles.len() as f64 });
        report.add("memory", &subject.name, engine, ns, details);
    }
    Ok(())
}

pub fn tuning(subject: &Subject, report: &mut Report) -> anyhow::Result<()> {
    let default = OctreeOptions::default();
    let samples = samples(subject, &Octree::new(&subject.triangles)?);
    let by_leaf =
        [8, 4, 16, 32, 64].map(|size| (format!("leaf {size}"), default.with_leaf_size(size)));
    let by_depth = [6, 4, 3].map(|depth| (format!("depth {depth}"), default.with_max_depth(depth)));
    for (name, options) in by_leaf.into_iter().chain(by_depth) {
        let octree = Octree::with_options(&subject.triangles, &[], &options)?;
        let [ray, cast] = race(
            3,
            [
                &mut || {
                    samples
                        .iter()
                        .filter_map(|&(feet, way)| {
                            octree.cast_ray(Ray::new(feet + Vec3::Y * 1.6, way))
                        })
                        .count()
                },
                &mut || {
                    samples
                        .iter()
                        .filter_map(|&(feet, way)| octree.cast(Cast::new(capsule(feet), way * 5.0)))
                        .count()
                },
            ],
        );
        let bytes = octree.stats().bytes as f64 / subject.triangles.len() as f64;
        let mut runner = Runner::new(Ours::new(&Scene::from(octree), &subject.plan), &subject.plan);
        interleave([&mut runner])?;
        report.add("tuning-walk", &subject.name, &name, runner.ns(), json!({}));
        report.add("tuning-ray", &subject.name, &name, ray.0 / samples.len() as f64, json!({}));
        report.add("tuning-cast", &subject.name, &name, cast.0 / samples.len() as f64, json!({}));
        report.add(
            "tuning-memory",
            &subject.name,
            &name,
            0.0,
            json!({ "bytes_per_triangle": bytes }),
        );
    }
    Ok(())
}
