//! Single queries, from places where characters are.

use std::time::Duration;

use glam::Vec3;
use obvhs::ray::RayHit;
use obvhs::{BvhBuildParams, bvh2, cwbvh};
use octostep_controller::BodySettings;
use octostep_spatial::{Capsule, Cast, Filter, Octree, Ray};
use parry3d::math::Pose;
use parry3d::query::details::{contact_manifold_pfm_pfm_shapes, contact_support_map_support_map};
use parry3d::query::{self, ContactManifold, RayCast, ShapeCastOptions};
use serde_json::json;
use testbed::random::Random;
use testbed::walk::{Company, Spawner};

use crate::report::Report;
use crate::subject::Subject;
use crate::timing::race;

pub const QUERIES: usize = 20_000;
pub const ROUNDS: usize = 7;
pub const TO_CENTER: Vec3 = Vec3::new(0.0, 0.9, 0.0);

/// Free places for the feet, found as the walk's spawns are, each with a random direction.
pub fn samples(subject: &Subject, octree: &Octree) -> Vec<(Vec3, Vec3)> {
    let mut random = Random::new(7);
    let settings = &BodySettings::default();
    let Subject { scene, triangles, .. } = subject;
    let spawner =
        Spawner { scene, triangles, bounds: octree.bounds(), settings, company: Company::Alone };
    spawner.find(QUERIES, &mut random).into_iter().map(|feet| (feet, random.direction())).collect()
}

pub fn capsule(feet: Vec3) -> Capsule {
    Capsule::standing(feet, Vec3::Y, 1.8, 0.3)
}

fn add<const N: usize>(
    report: &mut Report,
    case: &str,
    subject: &Subject,
    engines: [&str; N],
    results: [(f64, usize); N],
) {
    for (engine, (ns, hits)) in engines.into_iter().zip(results) {
        report.add(case, &subject.name, engine, ns / QUERIES as f64, json!({ "hits": hits }));
    }
}

pub fn casts(subject: &Subject, report: &mut Report) -> anyhow::Result<()> {
    let octree = Octree::new(&subject.triangles)?;
    let mesh = subject.parry_mesh()?;
    let samples = samples(subject, &octree);
    let theirs = parry3d::shape::Capsule::new_y(0.6, 0.3);
    for (case, length) in [("cast-0.1m", 0.1), ("cast-5m", 5.0)] {
        let ours = |&&(feet, way): &&(Vec3, Vec3)| {
            octree.cast(Cast::new(capsule(feet), way * length)).is_some()
        };
        let parry = |&&(feet, way): &&(Vec3, Vec3)| {
            let pose = Pose::from_translation(feet + TO_CENTER);
            let options = ShapeCastOptions::with_max_time_of_impact(length);
            matches!(
                query::cast_shapes(
                    &Pose::IDENTITY,
                    Vec3::ZERO,
                    &mesh,
                    &pose,
                    way,
                    &theirs,
                    options
                ),
                Ok(Some(_))
            )
        };
        let results = race(
            ROUNDS,
            [&mut || samples.iter().filter(ours).count(), &mut || {
                samples.iter().filter(parry).count()
            }],
        );
        add(report, case, subject, ["octostep", "parry"], results);
    }
    Ok(())
}

/// Every contact of a capsule that has been moved 0.1 m from a free place, and 0.1 m down.
pub fn contacts(subject: &Subject, report: &mut Report) -> anyhow::Result<()> {
    let octree = Octree::new(&subject.triangles)?;
    let mesh = subject.parry_mesh()?;
    let places: Vec<_> = samples(subject, &octree)
        .into_iter()
        .map(|(feet, way)| feet + (way - Vec3::Y) * 0.1)
        .collect();
    let theirs = parry3d::shape::Capsule::new_y(0.6, 0.3);
    let mut hits = Vec::new();
    let mut ours = |&feet: &Vec3| {
        octree.contacts(capsule(feet), &mut hits);
        hits.len()
    };
    // The places are unrelated, so parry's manifolds for a whole mesh would only add their upkeep. It
    // is quicker to ask its tree for the triangles, and then to test each.
    let count_at = |pose: &Pose, touches: &mut dyn FnMut(&parry3d::shape::Triangle) -> bool| {
        let bounds = theirs.aabb(pose);
        mesh.bvh().intersect_aabb(&bounds).filter(|&index| touches(&mesh.triangle(index))).count()
    };
    let by_contact = |&feet: &Vec3| {
        let pose = Pose::from_translation(feet + TO_CENTER);
        count_at(&pose, &mut |triangle| {
            contact_support_map_support_map(&pose, triangle, &theirs, 0.0).is_some()
        })
    };
    let mut manifold = ContactManifold::<(), ()>::new();
    let mut by_manifold = |&feet: &Vec3| {
        let pose = Pose::from_translation(feet + TO_CENTER);
        count_at(&pose, &mut |triangle| {
            manifold.clear();
            manifold.local_n1 = Vec3::ZERO;
            contact_manifold_pfm_pfm_shapes(
                &pose,
                triangle,
                &theirs,
                None,
                None,
                0.0,
                &mut manifold,
            );
            manifold.points.iter().any(|point| point.dist <= 0.0)
        })
    };
    let [ours, by_contact, by_manifold] = race(
        ROUNDS,
        [
            &mut || places.iter().map(&mut ours).sum(),
            &mut || places.iter().map(by_contact).sum(),
            &mut || places.iter().map(&mut by_manifold).sum(),
        ],
    );
    let best = if by_contact.0 < by_manifold.0 { by_contact } else { by_manifold };
    let engines = ["octostep", "parry", "parry-contact", "parry-manifold"];
    add(report, "contacts", subject, engines, [ours, best, by_contact, by_manifold]);
    Ok(())
}

/// From eye height, in every direction.
pub fn rays(subject: &Subject, report: &mut Report) -> anyhow::Result<()> {
    let octree = Octree::new(&subject.triangles)?;
    let mesh = subject.parry_mesh()?;
    let rays: Vec<_> = samples(subject, &octree)
        .into_iter()
        .map(|(feet, way)| Ray::new(feet + Vec3::Y * 1.6, way))
        .collect();
    let convert = |triangle: &octostep_spatial::Triangle| obvhs::triangle::Triangle {
        v0: triangle.a.to_array().into(),
        v1: triangle.b.to_array().into(),
        v2: triangle.c.to_array().into(),
    };
    let triangles: Vec<_> = subject.triangles.iter().map(convert).collect();
    let wide = cwbvh::builder::build_cwbvh_from_tris(
        &triangles,
        BvhBuildParams::slow_build(),
        &mut Duration::default(),
    );
    let binary = bvh2::builder::build_bvh2_from_tris(
        &triangles,
        BvhBuildParams::slow_build(),
        &mut Duration::default(),
    );
    let [in_wide, in_binary] = [&wide.primitive_indices, &binary.primitive_indices]
        .map(|order| order.iter().map(|&index| triangles[index as usize]).collect::<Vec<_>>());
    let theirs = |ray: &Ray| {
        obvhs::ray::Ray::new_inf(ray.origin.to_array().into(), ray.direction.to_array().into())
    };
    let count = |hits: &dyn Fn(&Ray) -> bool| rays.iter().filter(|ray| hits(ray)).count();
    let results = race(
        ROUNDS,
        [
            &mut || count(&|ray| subject.scene.cast_ray(*ray, &Filter::ALL).is_some()),
            &mut || count(&|ray| octree.cast_ray(*ray).is_some()),
            &mut || {
                count(&|ray| {
                    mesh.cast_local_ray_and_get_normal(
                        &query::Ray::new(ray.origin, ray.direction),
                        f32::MAX,
                        false,
                    )
                    .is_some()
                })
            },
            &mut || {
                count(&|ray| {
                    wide.ray_traverse(theirs(ray), &mut RayHit::none(), |ray, index| {
                        in_wide[index].intersect(ray)
                    })
                })
            },
            &mut || {
                count(&|ray| {
                    binary.ray_traverse(theirs(ray), &mut RayHit::none(), |ray, index| {
                        in_binary[index].intersect(ray)
                    })
                })
            },
        ],
    );
    add(
        report,
        "ray",
        subject,
        ["octostep", "octostep-octree", "parry", "obvhs-cwbvh", "obvhs-bvh2"],
        results,
    );
    Ok(())
}
