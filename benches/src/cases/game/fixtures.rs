//! The triggers and platforms that every engine adds to the level.

use glam::{Vec3, vec3};
use testbed::random::Random;
use testbed::walk::{Plan, WalkOptions};

use crate::subject::Subject;

const TRIGGERS: usize = 20;
const PLATFORMS: usize = 5;
pub const TRIGGER_HALF_SIZE: Vec3 = vec3(1.5, 1.25, 1.5);
/// Low enough to step onto.
pub const PLATFORM_HALF_SIZE: Vec3 = vec3(1.5, 0.15, 1.5);

pub struct Fixtures {
    /// Their centres.
    pub triggers: Vec<Vec3>,
    pub platforms: Vec<Platform>,
}

/// It swings to and fro over the floor, once in about six seconds.
pub struct Platform {
    middle: Vec3,
    swing: Vec3,
}

impl Platform {
    /// Where its centre is after `time` seconds.
    pub fn center_at(&self, time: f32) -> Vec3 {
        self.middle + self.swing * libm::sinf(time)
    }
}

impl Fixtures {
    /// They stand on floor that is found as the bots' starts are, so the bots do come across them.
    pub fn new(subject: &Subject) -> anyhow::Result<Self> {
        let options = WalkOptions { bots: TRIGGERS + PLATFORMS, seed: 2, ..WalkOptions::default() };
        let mut random = Random::new(options.seed);
        let places = Plan::new(&subject.scene, &subject.triangles, &options)?.starts;
        let mut places = places.into_iter().map(|(feet, _)| feet);
        let trigger = |floor| floor + Vec3::Y * TRIGGER_HALF_SIZE.y;
        let platform = |floor| Platform {
            middle: floor + Vec3::Y * PLATFORM_HALF_SIZE.y,
            swing: random.heading() * 2.0,
        };
        Ok(Self {
            triggers: places.by_ref().take(TRIGGERS).map(trigger).collect(),
            platforms: places.map(platform).collect(),
        })
    }
}
