//! Seeded values that are the same on every target.

use std::f32::consts::TAU;

use glam::{Vec3, vec3};
use octostep_spatial::{Aabb, Pose, Triangle};

#[derive(Clone, Debug)]
pub struct Random(fastrand::Rng);

impl Random {
    pub fn new(seed: u64) -> Self {
        Self(fastrand::Rng::with_seed(seed))
    }

    /// Another sequence, which doesn't depend on how this one is used from now on.
    pub fn fork(&mut self) -> Self {
        Self::new(self.0.u64(..))
    }

    #[inline]
    pub fn below(&mut self, count: usize) -> usize {
        self.0.u64(..count as u64) as usize
    }

    pub fn between(&mut self, low: f32, high: f32) -> f32 {
        low + (high - low) * (self.0.u32(..1 << 24) as f32 / (1 << 24) as f32)
    }

    pub fn point_in(&mut self, Aabb { min, max }: Aabb) -> Vec3 {
        vec3(self.between(min.x, max.x), self.between(min.y, max.y), self.between(min.z, max.z))
    }

    /// A point in the cube that reaches `reach` from the origin.
    pub fn offset(&mut self, reach: f32) -> Vec3 {
        self.point_in(Aabb::from_center(Vec3::ZERO, Vec3::splat(reach)))
    }

    /// A level unit vector.
    pub fn heading(&mut self) -> Vec3 {
        let (sin, cos) = libm::sincosf(self.between(0.0, TAU));
        vec3(cos, 0.0, sin)
    }

    /// A unit vector.
    pub fn direction(&mut self) -> Vec3 {
        let rise = self.between(-1.0, 1.0);
        self.heading() * (1.0 - rise * rise).sqrt() + Vec3::Y * rise
    }

    pub fn pose(&mut self, reach: f32) -> Pose {
        Pose::at(self.offset(reach)).turned(self.direction(), self.between(0.0, TAU))
    }

    pub fn triangle(&mut self, center: Vec3, reach: f32) -> Triangle {
        [(); 3].map(|()| center + self.offset(reach)).into()
    }
}
