//! Guesses that a level was loaded in the wrong unit, or on its side.

use glam::Vec3;
use octostep_level::{Level, Triangle, advise_scale};

use crate::stage::Stage;

/// A sentence for each option that seems to be needed.
pub fn advice(stage: &Stage) -> Vec<String> {
    let unit = advise_scale(&stage.scene)
        .map(|advice| format!("{advice}: try --scale {}", (stage.scale() * advice.factor) as f32));
    let up = is_on_its_side(&stage.level)
        .then(|| "the level seems to stand on its side: try the other --up".to_owned());
    unit.into_iter().chain(up).collect()
}

/// Floors have more area than walls, and a level is wider than it is high.
fn is_on_its_side(level: &Level) -> bool {
    let facing = |face: Triangle| (face.b - face.a).cross(face.c - face.a).abs();
    let areas = level.triangles().map(facing).sum::<Vec3>();
    let size = level.bounds().size();
    areas.z > 2.0 * areas.y.max(areas.x) && size.z * 2.0 < size.y.min(size.x)
}
