//! The built-in level: a yard, a door into a hall, and stairs to a loft over that hall.

use octostep_controller::glam::vec3;
use octostep_controller::spatial::{Aabb, Collider, Pose, Scene, SceneError};

use crate::chase::{CHASERS, Cast};

/// The height of the loft's floor, in metres.
pub const LOFT: f32 = 2.5;
const STAIRS: u8 = 10;
/// The depth of a stair, in metres.
const TREAD: f32 = 0.4;

pub fn scene() -> Result<Scene, SceneError> {
    let parts = [
        // The ground, and the walls around it.
        ([0.0, -0.2, 0.0], [16.0, 0.0, 10.0]),
        ([-0.2, 0.0, 0.0], [0.0, 5.0, 10.0]),
        ([16.0, 0.0, 0.0], [16.2, 5.0, 10.0]),
        ([0.0, 0.0, -0.2], [16.0, 5.0, 0.0]),
        ([0.0, 0.0, 10.0], [16.0, 5.0, 10.2]),
        // The wall between the yard and the hall, with a door 1.6 m wide.
        ([6.0, 0.0, 0.0], [6.2, 5.0, 1.0]),
        ([6.0, 2.1, 1.0], [6.2, 5.0, 2.6]),
        ([6.0, 0.0, 2.6], [6.2, 5.0, 10.0]),
        // The loft, and a wall between it and the stairs.
        ([6.2, LOFT - 0.2, 0.0], [16.0, LOFT, 7.5]),
        ([6.2, LOFT - 0.2, 7.5], [9.0, LOFT, 10.0]),
        ([9.0, 0.0, 7.3], [13.0, 5.0, 7.5]),
        ([13.0, LOFT, 7.3], [16.0, 5.0, 7.5]),
    ];
    let stairs = (1..=STAIRS).map(|stair| {
        let x = 13.0 - TREAD * f32::from(stair);
        ([x, 0.0, 7.5], [x + TREAD, LOFT * f32::from(stair) / f32::from(STAIRS), 10.0])
    });
    let mut scene = Scene::new();
    for (min, max) in parts.into_iter().chain(stairs) {
        scene.insert(Collider::solid(Aabb::new(min.into(), max.into())), Pose::IDENTITY)?;
    }
    Ok(scene)
}

/// The player starts by the door, and ends in the loft above where the chasers come in.
pub fn cast() -> Cast {
    let in_rows = |index| vec3(1.0, 0.0, 5.0) + vec3((index % 5) as f32, 0.0, (index / 5) as f32);
    Cast {
        player: vec3(4.0, 0.0, 2.0),
        refuge: vec3(10.0, LOFT, 2.5),
        chasers: (0..CHASERS).map(in_rows).collect(),
    }
}
