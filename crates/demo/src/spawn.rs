//! Where the player starts.

use glam::{DVec3, Vec3};
use octostep_controller::{BodySettings, View};
use octostep_level::StartOptions;

use crate::advice::advice;
use crate::stage::Stage;

#[derive(Clone, Copy, Debug, serde::Serialize, serde::Deserialize)]
pub struct Start {
    pub feet: DVec3,
    pub view: View,
    /// Where to respawn, if not at `feet`: a reload may catch the player in mid-fall.
    pub home: Option<DVec3>,
}

impl Start {
    fn new(feet: DVec3, facing: Vec3) -> Self {
        Self { feet, view: View::along(facing, Vec3::Y), home: None }
    }

    pub fn home(&self) -> DVec3 {
        self.home.unwrap_or(self.feet)
    }
}

/// As [`find`], with an error that says which options to try.
pub fn choose(
    stage: &Stage,
    settings: &BodySettings,
    given: Option<DVec3>,
) -> anyhow::Result<Start> {
    find(stage, settings, given).ok_or_else(|| {
        let advice = advice(stage).first().map(ToString::to_string);
        let advice = advice.unwrap_or("try --scale, --up z or --spawn".into());
        anyhow::anyhow!("{}: there is no place to stand: {advice}", stage.name)
    })
}

/// The place given, else the designer's first, else a good one.
pub fn find(stage: &Stage, settings: &BodySettings, given: Option<DVec3>) -> Option<Start> {
    let mut options = StartOptions::default();
    (options.radius, options.height) = (settings.radius, settings.height);
    (options.step_height, options.max_slope) = (settings.step_height, settings.max_slope);
    if let Some(feet) = given {
        return Some(Start::new(
            feet,
            octostep_level::Start::at(&stage.scene, feet.as_vec3(), &options).facing,
        ));
    }
    let start = stage.level.start(&stage.scene, &options)?;
    Some(Start::new(start.position.into(), start.facing))
}
