//! Where things went wrong, with near ones counted together.

use glam::DVec3;
use serde::Serialize;

/// Metres within which mishaps are in one place.
const NEAR: f64 = 4.0;

#[derive(Serialize)]
pub struct Place {
    /// The feet of the first bot, which can be given to `--spawn`.
    pub position: DVec3,
    pub count: u32,
}

#[derive(Default, Serialize)]
pub struct Places(pub Vec<Place>);

impl Places {
    pub fn add(&mut self, position: DVec3) {
        match self.0.iter_mut().find(|place| place.position.distance(position) < NEAR) {
            Some(place) => place.count += 1,
            None => self.0.push(Place { position, count: 1 }),
        }
    }

    pub fn sort_worst_first(&mut self) {
        self.0.sort_by_key(|place| std::cmp::Reverse(place.count));
    }
}
