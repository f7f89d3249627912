//! Guesses that a level was loaded in the wrong unit, or on its side.

use std::fmt;

use glam::Vec3;
use octostep_level::{Level, Triangle, advise_scale};

use crate::loading::{Loading, Up};
use crate::stage::Stage;

pub struct Advice {
    pub reason: String,
    pub remedy: Remedy,
}

#[derive(Clone, Copy)]
pub enum Remedy {
    Scale(f64),
    Up(Up),
}

impl Remedy {
    pub fn applied_to(self, loading: Loading) -> Loading {
        match self {
            Self::Scale(scale) => Loading { scale: Some(scale), ..loading },
            Self::Up(up) => Loading { up: Some(up), ..loading },
        }
    }
}

/// As the command line gives it.
impl fmt::Display for Advice {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.remedy {
            Remedy::Scale(scale) => {
                write!(formatter, "{}: try --scale {}", self.reason, scale as f32)
            }
            Remedy::Up(_) => write!(formatter, "{}: try the other --up", self.reason),
        }
    }
}

/// One piece for each option that seems to be needed.
pub fn advice(stage: &Stage) -> Vec<Advice> {
    let unit = advise_scale(&stage.scene).map(|advice| Advice {
        reason: advice.to_string(),
        remedy: Remedy::Scale(stage.scale() * advice.factor),
    });
    let up = is_on_its_side(&stage.level).then(|| Advice {
        reason: "the level seems to stand on its side".into(),
        remedy: Remedy::Up(if stage.up() == Up::Y { Up::Z } else { Up::Y }),
    });
    unit.into_iter().chain(up).collect()
}

/// Floors have more area than walls, and a level is wider than it is high.
fn is_on_its_side(level: &Level) -> bool {
    let facing = |face: Triangle| (face.b - face.a).cross(face.c - face.a).abs();
    let areas = level.triangles().map(facing).sum::<Vec3>();
    let size = level.bounds().size();
    areas.z > 2.0 * areas.y.max(areas.x) && size.z * 2.0 < size.y.min(size.x)
}
