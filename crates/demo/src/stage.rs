//! A level, where it came from, and its scene.

use std::path::{Path, PathBuf};

use anyhow::Context;
use octostep_level::{Level, LevelColliders, LoadOptions, Outside, UpAxis};
use octostep_spatial::Scene;

use crate::cli::{Loading, Up, usage};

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
        self.level.warnings.iter().chain(self.colliders.warnings()).map(ToString::to_string)
    }
}

fn options(loading: &Loading) -> LoadOptions {
    let up = if loading.up == Some(Up::Z) { UpAxis::Z } else { UpAxis::Y };
    let mut options = LoadOptions::default().with_scale(loading.scale.unwrap_or(1.0)).with_up(up);
    options.outside = if loading.allow_outside { Outside::Allow } else { Outside::Refuse };
    options
}
