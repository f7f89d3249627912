//! An entity's keys, in metres and seconds.

use glam::{Vec3, vec3};
use octostep_level::{Node, Property};

/// No key means more than this many units or seconds. It keeps a wild value from leaving the world.
const LARGEST: f64 = 16_384.0;

#[derive(Clone, Copy)]
pub struct Keys<'a> {
    pub node: &'a Node,
    /// Metres for each of the map's units.
    pub unit: f32,
}

impl<'a> Keys<'a> {
    pub fn text(&self, key: &str) -> Option<&'a str> {
        self.node.property(key)?.as_text().filter(|text| !text.is_empty())
    }

    /// In Quake a key of zero is the same as none.
    pub fn number(&self, key: &str) -> Option<f64> {
        let number = self.node.property(key)?.as_number().filter(|&number| number != 0.0)?;
        Some(number.clamp(-LARGEST, LARGEST))
    }

    /// A length or a speed. `usual` is in the map's units.
    pub fn metres(&self, key: &str, usual: f32) -> f32 {
        self.number(key).map_or(usual, |units| units as f32) * self.unit
    }

    /// The key `wait`, where below zero means for ever.
    pub fn wait(&self, usual: f64) -> f64 {
        Some(self.number("wait").unwrap_or(usual))
            .filter(|&wait| wait >= 0.0)
            .unwrap_or(f64::INFINITY)
    }

    pub fn has_flag(&self, flag: u32) -> bool {
        self.node
            .property("spawnflags")
            .and_then(Property::as_number)
            .is_some_and(|flags| flags as u32 & flag != 0)
    }

    /// The way that it moves or pushes. An angle of -1 is up, and -2 is down.
    pub fn direction(&self) -> Vec3 {
        let angles = self.node.property("angles").and_then(Property::as_vector).unwrap_or_default();
        match self.number("angle").map_or(angles.y, |angle| angle as f32) {
            -1.0 => Vec3::Y,
            -2.0 => Vec3::NEG_Y,
            yaw => {
                let [(sin, cos), (down, level)] =
                    [yaw, angles.x].map(|it| libm::sincosf(it.to_radians()));
                vec3(cos * level, -down, -sin * level)
            }
        }
    }
}
