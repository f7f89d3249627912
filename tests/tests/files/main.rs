//! Loading levels: designers' marks, real exports, maps, damage, and the start and unit that are found.

mod animation;
mod authoring;
mod damage;
mod exports;
mod gltf;
mod hulls;
mod maps;
mod obj;
mod poses;
mod real;
mod removal;
mod survey;

use std::path::{Path, PathBuf};

use glam::Vec3;
use octostep_controller::{Input, Mover, Settings, State};
use octostep_level::{Aabb, Class, Level, LevelColliders, LoadError, Pose};
use octostep_spatial::{Filter, Placed, Ray, Scene};
use serde_json::Value;

/// A small level whose JSON is easy to change.
const PLAIN: &str = include_str!("../../fixtures/levels/plain.gltf");

/// The plain level, after a change to its JSON.
fn edited(edit: impl FnOnce(&mut Value)) -> Result<Level, LoadError> {
    let mut json: Value = serde_json::from_str(PLAIN).unwrap();
    edit(&mut json);
    Level::from_bytes(json.to_string().as_bytes())
}

fn fixture(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("fixtures/levels").join(name)
}

/// A GLB fixture, after a change to its JSON.
fn edited_glb(name: &str, edit: impl FnOnce(&mut Value)) -> Loaded {
    let bytes = std::fs::read(fixture(name)).unwrap();
    let length = u32::from_le_bytes(bytes[12..16].try_into().unwrap()) as usize;
    let mut json = serde_json::from_slice(&bytes[20..][..length]).unwrap();
    edit(&mut json);
    let json = json.to_string();
    let length_now = (json.len() as u32).to_le_bytes();
    Loaded::of(
        &[&bytes[..12], &length_now, b"JSON", json.as_bytes(), &bytes[20 + length..]].concat(),
    )
}

fn area(level: &Level) -> f64 {
    level.triangles().map(|triangle| f64::from(triangle.area())).sum()
}

#[track_caller]
fn assert_near(found: Vec3, expected: impl Into<Vec3>) {
    let expected = expected.into();
    assert!(found.abs_diff_eq(expected, 1e-3), "{found}, and not {expected}");
}

#[track_caller]
fn assert_spans(bounds: Aabb, min: [f32; 3], max: [f32; 3]) {
    assert_near(bounds.min, min);
    assert_near(bounds.max, max);
}

/// A level with its scene, whose parts are asked for by name.
struct Loaded {
    level: Level,
    scene: Scene,
    colliders: LevelColliders,
}

impl Loaded {
    fn new(level: Level) -> Self {
        let (scene, colliders) = level.to_scene().unwrap();
        Self { level, scene, colliders }
    }

    fn of(bytes: &[u8]) -> Self {
        Self::new(Level::from_bytes(bytes).unwrap())
    }

    fn fixture(name: &str) -> Self {
        Self::new(Level::load(fixture(name)).unwrap())
    }

    #[track_caller]
    fn node(&self, name: &str) -> usize {
        self.level.find(name).unwrap()
    }

    fn class(&self, name: &str) -> Class {
        self.level.classes()[self.node(name)]
    }

    #[track_caller]
    fn collider(&self, name: &str) -> &Placed {
        self.scene.get(self.colliders.of_node(self.node(name)).unwrap()).unwrap()
    }

    /// Runs the scene on to `seconds`, and gives the pose of a node's collider.
    fn pose_at(&mut self, seconds: f64, name: &str) -> Pose {
        self.scene.begin_tick((seconds - self.scene.time()).max(0.0) as f32).unwrap();
        self.collider(name).pose()
    }

    /// The state after each tick of a character that starts at `feet` and is given no input.
    fn idle(&mut self, feet: Vec3, ticks: usize) -> Vec<State> {
        let (settings, dt) = (Settings::default(), 1.0 / 60.0);
        let (mut mover, mut state) = (Mover::new(), State::at(feet));
        let tick = |_| {
            self.scene.begin_tick(dt).unwrap();
            mover.step(&settings, &mut state, &Input::default(), &self.scene, dt).unwrap();
            state.clone()
        };
        (0..ticks).map(tick).collect()
    }

    /// The height of the first solid under a point.
    fn ground_under(&self, point: impl Into<Vec3>) -> Option<f32> {
        let hit = self.scene.cast_ray(Ray::new(point.into(), Vec3::NEG_Y), &Filter::ALL)?;
        Some((hit.point.y * 1000.0).round() / 1000.0)
    }

    /// The names of the volumes that a point is in.
    fn volumes_at(&self, point: impl Into<Vec3>) -> Vec<&str> {
        let mut ids = Vec::new();
        self.scene.volumes_at(point.into(), &Filter::ALL, &mut ids);
        ids.iter().map(|&id| &*self.level.nodes[self.colliders.node(id).unwrap()].name).collect()
    }

    /// There must be one warning for each text, which holds it.
    #[track_caller]
    fn assert_warns(&self, expected: &[&str]) {
        let warnings = self.level.warnings.iter().chain(self.colliders.warnings());
        let found = Vec::from_iter(warnings.map(ToString::to_string));
        let holds = |(found, expected): (&String, &&str)| found.contains(expected);
        assert!(
            found.len() == expected.len() && found.iter().zip(expected).all(holds),
            "{found:#?}"
        );
    }
}
