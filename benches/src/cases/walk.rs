//! The standard walk, by every engine.

use glam::Vec3;
use octostep_spatial::{Collider, Octree, OctreeOptions, Scene, SimdTier, Triangle};
use testbed::check::Checker;

use crate::report::Report;
use crate::selection::Selection;
use crate::subject::Subject;
use crate::walk::{InternalEdges, Jolt, Ours, Rapier, Runner, Spheres, interleave};

pub fn compare(
    subject: &Subject,
    selection: &Selection,
    report: &mut Report,
) -> anyhow::Result<()> {
    let plan = &subject.plan;
    let oldest = SimdTier::available().pop().unwrap_or_default();
    let jolt = |edges| Ok(Runner::new(Jolt::new(subject, plan, &Jolt::character(edges)?)?, plan));
    let rapier = |edges| Ok(Runner::new(Rapier::new(subject, edges)?, plan));
    let others: [(&str, &dyn Fn() -> anyhow::Result<_>); _] = [
        ("jolt", &|| jolt(InternalEdges::Ignored)),
        ("jolt-fixed-edges", &|| jolt(InternalEdges::Fixed)),
        ("rapier", &|| rapier(InternalEdges::Ignored)),
        ("rapier-fixed-edges", &|| rapier(InternalEdges::Fixed)),
        ("spheres", &|| Ok(Runner::new(Spheres::new(subject)?, plan))),
        (&format!("octostep-{}", oldest.name()), &|| {
            Ok(Runner::new(Ours::new(&scene_for(oldest, subject)?, plan), plan))
        }),
    ];
    let mut runners = vec![("octostep", Runner::new(Ours::new(&subject.scene, plan), plan))];
    for (engine, runner) in others.into_iter().filter(|(engine, _)| selection.has(engine)) {
        runners.push((engine, runner()?));
    }
    interleave(runners.iter_mut().map(|(_, runner)| runner))?;
    let checker = Checker::new(subject.triangles.iter().map(Triangle::corners));
    for (engine, runner) in &runners {
        report.add(
            "walk",
            &subject.name,
            engine,
            runner.ns(),
            runner.progress_and_faults(&checker),
        );
    }
    Ok(())
}

fn scene_for(simd: SimdTier, subject: &Subject) -> anyhow::Result<Scene> {
    let options = OctreeOptions::default().with_simd(simd);
    let mut scene = Scene::with_simd(simd);
    scene.insert(
        Collider::mesh(Octree::with_options(&subject.triangles, &[], &options)?),
        Vec3::ZERO,
    )?;
    Ok(scene)
}
