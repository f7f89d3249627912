//! A level, where it came from, and its scene.

use std::path::Path;

use anyhow::Context;
use octostep_controller::Settings;
use octostep_level::{Format, Level, LevelColliders, UpAxis};
use octostep_spatial::Scene;

use crate::loading::{Loading, Up};
use crate::properties;
use crate::source::Source;

/// Metres. Quake climbs 18 units, and its maps' stairs count on that.
const QUAKE_STEP: f32 = 0.57;

pub struct Stage {
    pub source: Source,
    pub name: String,
    pub loading: Loading,
    pub level: Level,
    pub scene: Scene,
    pub colliders: LevelColliders,
}

impl Stage {
    /// With no path, the course.
    pub fn load(path: Option<&Path>, loading: &Loading) -> anyhow::Result<Self> {
        Self::new(path.map_or(Source::Course, |path| Source::File(path.to_owned())), *loading)
    }

    pub fn new(source: Source, loading: Loading) -> anyhow::Result<Self> {
        let name = source.name();
        let level = source.read(&loading)?;
        let (scene, colliders) = level.to_scene().with_context(|| name.clone())?;
        Ok(Self { source, name, loading, level, scene, colliders })
    }

    pub fn warnings(&self) -> impl Iterator<Item = String> {
        let of_any_level = self.level.warnings.iter().chain(self.colliders.warnings());
        of_any_level
            .map(ToString::to_string)
            .chain(properties::warnings(&self.level, &self.colliders))
    }

    /// Metres for each of the file's units.
    pub fn scale(&self) -> f64 {
        self.level.format.map_or(1.0, |format| self.loading.options().scale_for(format))
    }

    /// The file's up axis.
    pub fn up(&self) -> Up {
        let axis = self.level.format.map(|format| self.loading.options().up_for(format));
        if axis == Some(UpAxis::Z) { Up::Z } else { Up::Y }
    }

    /// `settings`, with the step that this level was built for.
    pub fn suited(&self, mut settings: Settings) -> Settings {
        if self.level.format == Some(Format::Map) {
            (settings.body.step_height, settings.body.snap_distance) = (QUAKE_STEP, QUAKE_STEP);
        }
        settings
    }
}
