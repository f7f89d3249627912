//! A collider that slides open, waits, and slides back: a door, a button or a lift.

use glam::Vec3;
use octostep_spatial::{Aabb, ColliderId, Pose, Scene, SceneError};

/// Metres from the player at which one that is closing opens again, so that it crushes nobody.
const CLEARANCE: f32 = 0.1;

pub struct Slider {
    pub id: ColliderId,
    closed: Vec3,
    /// The moves that open it. Only a secret door has a second.
    legs: [Vec3; 2],
    speed: f32,
    /// Seconds that it stays open.
    wait: f64,
    /// Metres along its legs.
    travelled: f32,
    open_until: f64,
}

impl Slider {
    pub fn new(id: ColliderId, closed: Vec3, legs: [Vec3; 2], speed: f32, wait: f64) -> Self {
        Self { id, closed, legs, speed: speed.abs(), wait, travelled: 0.0, open_until: 0.0 }
    }

    /// This slider, open until it is told to [close](Self::close).
    pub fn held_open(self) -> Self {
        Self { travelled: self.length(), open_until: f64::INFINITY, ..self }
    }

    pub fn is_held(&self) -> bool {
        self.open_until == f64::INFINITY
    }

    pub fn is_closing(&self, now: f64) -> bool {
        now >= self.open_until && self.travelled > 0.0
    }

    /// Opens it, or keeps it open. Says whether it was closed or closing.
    pub fn open(&mut self, now: f64) -> bool {
        let arrival = now + f64::from((self.length() - self.travelled) / self.speed);
        let was_open = now < self.open_until;
        self.open_until = self.open_until.max(arrival + self.wait);
        !was_open
    }

    pub fn close(&mut self) {
        self.open_until = 0.0;
    }

    pub fn give_way_to(&mut self, body: Aabb, scene: &Scene) {
        let is_near = || {
            scene.get(self.id).is_some_and(|own| own.bounds().overlaps(&body.expanded(CLEARANCE)))
        };
        if self.is_closing(scene.time()) && is_near() {
            self.open(scene.time());
        }
    }

    pub fn advance(&mut self, scene: &mut Scene, dt: f32) -> Result<(), SceneError> {
        let step = if scene.time() < self.open_until { self.speed * dt } else { -self.speed * dt };
        let travelled = (self.travelled + step).clamp(0.0, self.length());
        if std::mem::replace(&mut self.travelled, travelled) == travelled {
            return Ok(());
        }
        scene.move_to(self.id, self.pose())
    }

    pub fn pose(&self) -> Pose {
        let [first, second] = self.legs;
        let beyond = (self.travelled - first.length()).max(0.0);
        Pose::at(
            self.closed + first.clamp_length_max(self.travelled) + second.clamp_length_max(beyond),
        )
    }

    fn length(&self) -> f32 {
        self.legs[0].length() + self.legs[1].length()
    }
}
