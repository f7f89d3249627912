//! A good place to start in any level.

use std::f32::consts::TAU;

use glam::{DVec3, Vec3, vec3};
use octostep_controller::{BodySettings, View};
use octostep_spatial::{Aabb, Filter, Ray, Scene, Side};
use testbed::kit::on_circle;
use testbed::random::Random;
use testbed::walk::{Company, Spawner};

use crate::stage::Stage;

const CANDIDATES: usize = 96;
/// Metres. More room than this is no better, and a wall further than `SIGHT` is nothing to look at.
const ROOMY: f32 = 12.0;
const SIGHT: f32 = 60.0;
/// Triangles nearby. More than this are no better.
const DETAILED: u32 = 200;

#[derive(Clone, Copy, Debug, serde::Serialize, serde::Deserialize)]
pub struct Start {
    pub feet: DVec3,
    pub view: View,
    /// Where to respawn, if not at `feet`: a reload may catch the player in mid-fall.
    pub home: Option<DVec3>,
}

impl Start {
    fn new(feet: DVec3, facing: Vec3) -> Self {
        Self { feet, view: View::along(facing.with_y(0.0), Vec3::Y), home: None }
    }

    pub fn home(&self) -> DVec3 {
        self.home.unwrap_or(self.feet)
    }
}

/// The place given, else the designer's first, else one with room and something to see.
pub fn choose(
    stage: &Stage,
    settings: &BodySettings,
    given: Option<DVec3>,
) -> anyhow::Result<Start> {
    let marked =
        stage.level.spawns().first().map(|spawn| Start::new(spawn.position.into(), spawn.facing));
    let feet = match (given, marked) {
        (None, Some(marked)) => return Ok(marked),
        (Some(feet), _) => feet,
        (None, None) => find(stage, settings).map(DVec3::from).ok_or_else(|| {
            anyhow::anyhow!(
                "{}: there is no place to stand: try --scale, --up z or --spawn",
                stage.name
            )
        })?,
    };
    let outlook = outlook(&stage.scene, feet.as_vec3()).max_by(|a, b| a.1.total_cmp(&b.1));
    Ok(Start::new(feet, outlook.map_or(Vec3::NEG_Z, |(way, _)| way)))
}

pub fn find(stage: &Stage, settings: &BodySettings) -> Option<Vec3> {
    let scene = &stage.scene;
    let triangles = &testbed::static_triangles(&stage.level);
    let spawner = Spawner {
        scene,
        triangles,
        bounds: stage.level.bounds(),
        settings,
        company: Company::Alone,
    };
    let merit = |feet: Vec3| {
        let has_floor = |way: Vec3| {
            let down =
                Ray::new(feet + way * 2.0 + Vec3::Y * 0.5, Vec3::NEG_Y).with_max_distance(1.0);
            scene.blocks_ray(down, &Filter::ALL)
        };
        let room: f32 = outlook(scene, feet)
            .filter(|(way, _)| has_floor(*way))
            .map(|(_, seen)| seen.min(ROOMY))
            .sum();
        // Roofs, and the void under a map, are roomy but bare.
        let around = Aabb::from_center(feet + Vec3::Y * 0.5, vec3(6.0, 1.0, 6.0));
        let mut detail = 0_u32;
        let meshes = scene
            .iter()
            .filter(|placed| placed.pose() == Default::default())
            .filter_map(|placed| placed.collider().octree());
        meshes.for_each(|mesh| mesh.for_each_near(around, |_, _| detail += 1));
        let overhead = scene.cast_ray(Ray::new(feet + Vec3::Y, Vec3::Y), &Filter::ALL);
        let headroom = overhead.map_or(1.0, |hit| {
            if hit.side == Side::Back { 0.1 } else { (hit.distance / ROOMY).min(1.0).sqrt() }
        });
        room * headroom * (detail.min(DETAILED) as f32).sqrt()
    };
    let places = spawner.find(CANDIDATES, &mut Random::new(1)).into_iter();
    places.map(|feet| (merit(feet), feet)).max_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, feet)| feet)
}

/// Level directions, each with the distance to what is seen that way. Empty sky counts as near.
fn outlook(scene: &Scene, feet: Vec3) -> impl Iterator<Item = (Vec3, f32)> {
    (0..16_u8).map(|index| on_circle(1.0, TAU * f32::from(index) / 16.0)).map(move |way| {
        let ray = Ray::new(feet + Vec3::Y * 1.5, vec3(way.x, 0.0, way.y)).with_max_distance(SIGHT);
        (ray.direction, scene.cast_ray(ray, &Filter::ALL).map_or(ROOMY / 3.0, |hit| hit.distance))
    })
}
