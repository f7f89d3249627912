//! A level, where it came from, and its scene.

use std::path::{Path, PathBuf};

use anyhow::Context;
use octostep_controller::Settings;
use octostep_level::{Format, Level, LevelColliders, LoadOptions, Outside, UpAxis};
use octostep_spatial::Scene;

use crate::cli::{Loading, Up, usage};
use crate::properties;

/// Metres. Quake climbs 18 units, and its maps' stairs count on that.
const QUAKE_STEP: f32 = 0.57;

#[derive(Clone)]
pub struct Stage {
    /// `None` for the course, and for a level that came as bytes.
    pub path: Option<PathBuf>,
    pub name: String,
    pub loading: Loading,
    pub level: Level,
    pub scene: Scene,
    pub colliders: LevelColliders,
}

impl Stage {
    pub fn load(path: Option<&Path>, loading: &Loading) -> anyhow::Result<Self> {
        let Some(path) = path else {
            if loading.scale.is_some_and(|scale| scale != 1.0) || loading.up == Some(Up::Z) {
                return Err(usage("--scale and --up need a LEVEL").into());
            }
            return Self::new("the course", testbed::course::course(), loading);
        };
        let level = Level::load_with(path, &options(loading))?;
        Ok(Self {
            path: Some(path.to_owned()),
            ..Self::new(&path.display().to_string(), level, loading)?
        })
    }

    pub fn new(name: &str, level: Level, loading: &Loading) -> anyhow::Result<Self> {
        let (scene, colliders) = level.to_scene().with_context(|| name.to_owned())?;
        Ok(Self {
            path: None,
            name: name.into(),
            loading: loading.clone(),
            level,
            scene,
            colliders,
        })
    }

    pub fn warnings(&self) -> impl Iterator<Item = String> {
        let of_any_level = self.level.warnings.iter().chain(self.colliders.warnings());
        of_any_level
            .map(ToString::to_string)
            .chain(properties::warnings(&self.level, &self.colliders))
    }

    /// Metres for each of the file's units.
    pub fn scale(&self) -> f64 {
        self.level.format.map_or(1.0, |format| options(&self.loading).scale_for(format))
    }

    /// `settings`, with the step that this level was built for.
    pub fn suited(&self, mut settings: Settings) -> Settings {
        if self.level.format == Some(Format::Map) {
            (settings.body.step_height, settings.body.snap_distance) = (QUAKE_STEP, QUAKE_STEP);
        }
        settings
    }
}

/// What isn't given is left to the file's format.
fn options(loading: &Loading) -> LoadOptions {
    let mut options = LoadOptions::default();
    if let Some(scale) = loading.scale {
        options = options.with_scale(scale);
    }
    if let Some(up) = loading.up {
        options = options.with_up(if up == Up::Z { UpAxis::Z } else { UpAxis::Y });
    }
    options.outside = if loading.allow_outside { Outside::Allow } else { Outside::Refuse };
    options
}
