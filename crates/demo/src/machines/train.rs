//! A collider that runs from one `path_corner` to the next.

use std::collections::BTreeMap;

use glam::Vec3;
use octostep_spatial::{ColliderId, Scene, SceneError};

/// Corners that a train may pass in one tick. A path that has no length would otherwise never end it.
const MOST_CORNERS: usize = 8;

/// By `targetname`.
pub type Corners = BTreeMap<String, Corner>;

pub struct Corner {
    pub place: Vec3,
    /// Seconds. For ever means until the train is set off again.
    pub wait: f64,
    pub next: Option<String>,
}

pub struct Train {
    pub id: ColliderId,
    /// Of the point that runs through the corners.
    pub place: Vec3,
    /// From that point to the collider's origin.
    pub offset: Vec3,
    pub speed: f32,
    pub next: Option<String>,
    pub leaves_at: f64,
}

impl Train {
    pub fn start(&mut self, now: f64) {
        if self.leaves_at == f64::INFINITY {
            self.leaves_at = now;
        }
    }

    pub fn advance(
        &mut self,
        corners: &Corners,
        scene: &mut Scene,
        dt: f32,
    ) -> Result<(), SceneError> {
        let (start, mut reach) = (self.place, self.speed * dt);
        for _ in 0..MOST_CORNERS {
            let next = self.next.as_ref().and_then(|name| corners.get(name));
            let Some(corner) = next.filter(|_| scene.time() >= self.leaves_at) else { break };
            let distance = self.place.distance(corner.place);
            self.place = self.place.move_towards(corner.place, reach);
            if distance > reach {
                break;
            }
            reach -= distance;
            self.next.clone_from(&corner.next);
            self.leaves_at = scene.time() + corner.wait;
        }
        if self.place == start { Ok(()) } else { scene.move_to(self.id, self.place + self.offset) }
    }
}
