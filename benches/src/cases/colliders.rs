//! Scaled meshes, hulls and heightfields, each beside the mesh of its surface and parry's own shape.

use std::sync::Arc;

use anyhow::Context;
use glam::{Vec2, Vec3, vec3};
use octostep_controller::BodySettings;
use octostep_spatial::{
    Aabb, Cast, Collider, ConvexHull, Filter, Heightfield, Octree, Ray, Scene, Triangle,
};
use parry3d::math::Pose;
use parry3d::query::{self, ShapeCastOptions};
use parry3d::shape::SharedShape;
use serde_json::json;
use testbed::kit::{block, on_circle};
use testbed::random::Random;
use testbed::terrain::hills;
use testbed::walk::{Company, Plan, Spawner, WalkOptions};

use super::queries::{QUERIES, ROUNDS, TO_CENTER, capsule};
use crate::report::Report;
use crate::subject::Subject;
use crate::timing::{median, race, timed};
use crate::walk::{Ours, Runner, interleave};

const INSTANCES: u16 = 500;
const ENGINES: [&str; 3] = ["octostep", "octostep-mesh", "parry"];

/// Each engine's form of one more instance of the level, stretched and mirrored. Parry must copy it.
pub fn scaled(subject: &Subject, report: &mut Report) -> anyhow::Result<()> {
    let scale = vec3(-1.7, 0.6, 2.3);
    let shrunk =
        subject.triangles.iter().map(|it| Triangle::new(it.a / scale, it.c / scale, it.b / scale));
    let shared = Arc::new(Octree::new(&Vec::from_iter(shrunk))?);
    let ours = || Ok(Collider::mesh(shared.clone()).with_scale(scale));
    let theirs = || Ok((Pose::IDENTITY, SharedShape::new(subject.parry_mesh()?)));
    compare("scaled", &subject.name, ours, theirs, report)?;

    let (_, (ns, bytes)) = weighed(|| {
        let (mut scene, mut random) = (Scene::new(), Random::new(1));
        (0..INSTANCES)
            .try_for_each(|_| anyhow::Ok(_ = scene.insert(ours()?, random.pose(500.0))?))?;
        Ok(scene)
    })?;
    let details = json!({ "bytes": bytes / i64::from(INSTANCES) });
    report.add("scaled-instance", &subject.name, ENGINES[0], ns / f64::from(INSTANCES), details);
    Ok(())
}

/// Rocks on a slab as one collider, and then how long one hull of very many points takes to build.
pub fn hulls(report: &mut Report) -> anyhow::Result<()> {
    let mut random = Random::new(1);
    let rock = |_| {
        let (center, size) = (random.offset(95.0).with_y(0.0), random.offset(1.5).abs() + 0.3);
        Vec::from_iter((0..20).map(|_| center + random.direction() * size))
    };
    let slab = block([-100.0, -1.0, -100.0], [100.0, 0.0, 100.0])
        .iter()
        .flat_map(Triangle::corners)
        .collect();
    let rocks = Vec::from_iter((0..2000).map(rock).chain([slab]));
    let ours = || {
        let hulls: Result<Vec<_>, _> = rocks.iter().map(|points| ConvexHull::new(points)).collect();
        Ok(Collider::compound(hulls?))
    };
    let theirs = || {
        let hulls =
            rocks.iter().map(|points| Some((Pose::IDENTITY, SharedShape::convex_hull(points)?)));
        Ok((
            Pose::IDENTITY,
            SharedShape::compound(hulls.collect::<Option<_>>().context("a flat rock")?),
        ))
    };
    compare("hulls", "2,000 rocks", ours, theirs, report)?;

    for count in [1000, 10_000, 100_000] {
        let ball = Vec::from_iter((0..count).map(|_| random.direction() * 50.0));
        let rim = (0..count)
            .map(|index| on_circle(50.0, std::f32::consts::TAU * index as f32 / count as f32));
        let cone = Vec::from_iter(rim.map(|at| vec3(at.x, 0.0, at.y)).chain([Vec3::Y * 50.0]));
        for (name, points) in [("ball", ball), ("cone", cone)] {
            let ours = &mut || ConvexHull::new(&points).map_or(0, |hull| hull.triangles().len());
            let theirs = &mut || {
                parry3d::transformation::try_convex_hull(&points).map_or(0, |hull| hull.1.len())
            };
            for (engine, (ns, triangles)) in
                ["octostep", "parry"].into_iter().zip(race(3, [ours, theirs]))
            {
                report.add(
                    "hulls-build",
                    &format!("{name} of {count}"),
                    engine,
                    ns,
                    json!({ "triangles": triangles }),
                );
            }
        }
    }
    Ok(())
}

pub fn heightfield(report: &mut Report) -> anyhow::Result<()> {
    [128, 2048].into_iter().try_for_each(|side| {
        let at = |x: usize, z: usize| hills(x as f32, z as f32);
        let by_rows = Vec::from_iter((0..side * side).map(|index| at(index % side, index / side)));
        let by_columns =
            Vec::from_iter((0..side * side).map(|index| at(index / side, index % side)));
        let size = vec3(side as f32 - 1.0, 1.0, side as f32 - 1.0);
        let ours = || Ok(Collider::heightfield(Heightfield::new(&by_rows, side, Vec2::ONE)?));
        let theirs = || {
            let heights = parry3d::utils::Array2::new(side, side, by_columns.clone());
            Ok((
                Pose::from_translation(size.with_y(0.0) / 2.0),
                SharedShape::heightfield(heights, size),
            ))
        };
        compare("heightfield", &format!("{side} by {side}"), ours, theirs, report)
    })
}

fn compare(
    kind: &str,
    level: &str,
    ours: impl FnOnce() -> anyhow::Result<Collider> + Send,
    theirs: impl FnOnce() -> anyhow::Result<(Pose, SharedShape)> + Send,
    report: &mut Report,
) -> anyhow::Result<()> {
    let (scene, our_cost) = weighed(|| scene_of(ours()?))?;
    let bounds = scene.iter().fold(Aabb::EMPTY, |bounds, placed| bounds.union(placed.bounds()));
    let mut triangles = Vec::new();
    scene.for_each_triangle_in_box(bounds, &Filter::ALL, |_, triangle| triangles.push(triangle));
    let (mesh, mesh_cost) = weighed(|| scene_of(Collider::mesh(Octree::new(&triangles)?)))?;
    let ((pose, shape), their_cost) = weighed(theirs)?;
    for (engine, (ns, bytes)) in ENGINES.into_iter().zip([our_cost, mesh_cost, their_cost]) {
        let details = json!({ "bytes": bytes, "triangles": triangles.len() });
        report.add(&format!("{kind}-memory"), level, engine, ns, details);
    }

    // Places are found in the collider itself, so that none is inside a hull.
    let (settings, mut random) = (&BodySettings::default(), Random::new(7));
    let spawner =
        Spawner { scene: &scene, triangles: &triangles, bounds, settings, company: Company::Alone };
    let samples = Vec::from_iter(
        spawner.find(QUERIES, &mut random).into_iter().map(|feet| (feet, random.direction())),
    );
    let mut race_all = |query: &str,
                        ours: &dyn Fn(&Scene, Vec3, Vec3) -> bool,
                        theirs: &dyn Fn(Vec3, Vec3) -> bool| {
        let count = |hits: &dyn Fn(Vec3, Vec3) -> bool| {
            samples.iter().filter(|&&(feet, way)| hits(feet, way)).count()
        };
        let count_in = |scene| count(&|feet, way| ours(scene, feet, way));
        let results = race(
            ROUNDS,
            [&mut || count_in(&scene), &mut || count_in(&mesh), &mut || count(theirs)],
        );
        for (engine, (ns, hits)) in ENGINES.into_iter().zip(results) {
            report.add(
                &format!("{kind}-{query}"),
                level,
                engine,
                ns / samples.len() as f64,
                json!({ "hits": hits }),
            );
        }
    };
    let eye = Vec3::Y * 1.6;
    race_all(
        "ray",
        &|scene, feet, way| scene.cast_ray(Ray::new(feet + eye, way), &Filter::ALL).is_some(),
        &|feet, way| {
            shape
                .cast_ray_and_get_normal(&pose, &query::Ray::new(feet + eye, way), f32::MAX, true)
                .is_some()
        },
    );
    let (their_capsule, options) =
        (parry3d::shape::Capsule::new_y(0.6, 0.3), ShapeCastOptions::with_max_time_of_impact(1.0));
    race_all(
        "cast-1m",
        &|scene, feet, way| scene.cast(Cast::new(capsule(feet), way), &Filter::ALL).is_some(),
        &|feet, way| {
            let at = Pose::from_translation(feet + TO_CENTER);
            matches!(
                query::cast_shapes(&pose, Vec3::ZERO, &*shape, &at, way, &their_capsule, options),
                Ok(Some(_))
            )
        },
    );

    let plan = Plan::new(&scene, &triangles, &WalkOptions::default())?;
    let mut laps = [Vec::new(), Vec::new()];
    for round in 0..ROUNDS {
        let mut runners = [&scene, &mesh].map(|scene| Runner::new(Ours::new(scene, &plan), &plan));
        // They take turns to go first, in case that matters.
        let [first, second] = runners.each_mut();
        interleave(if round % 2 == 0 { [first, second] } else { [second, first] })?;
        laps.iter_mut().zip(&runners).for_each(|(laps, runner)| laps.push(runner.ns()));
    }
    for (engine, laps) in ENGINES.into_iter().zip(laps) {
        report.add(&format!("{kind}-walk"), level, engine, median(laps), json!({}));
    }
    Ok(())
}

fn scene_of(collider: Collider) -> anyhow::Result<Scene> {
    let mut scene = Scene::new();
    scene.insert(collider, Vec3::ZERO)?;
    Ok(scene)
}

/// What `build` makes, with the nanoseconds that it took on one thread and the bytes that it keeps.
fn weighed<T: Send>(
    build: impl FnOnce() -> anyhow::Result<T> + Send,
) -> anyhow::Result<(T, (f64, i64))> {
    rayon::ThreadPoolBuilder::new().num_threads(1).build()?.install(|| {
        let mut built = None;
        let memory = allocation_counter::measure(|| built = Some(timed(build)));
        let (ns, built) = built.context("nothing was built")?;
        Ok((built?, (ns, memory.bytes_current)))
    })
}
