use std::ops::{Add, Mul, Sub};

use fearless_simd::prelude::*;
use fearless_simd::{f32x8, mask32x8};
use glam::Vec3;

use super::LANES;

/// Eight vectors.
#[derive(Clone, Copy)]
pub(super) struct Wide<S: Simd> {
    pub x: f32x8<S>,
    pub y: f32x8<S>,
    pub z: f32x8<S>,
}

macro_rules! componentwise {
    ($a:expr, $method:ident $(, $b:expr)?) => {
        Wide { x: $a.x.$method($($b.x)?), y: $a.y.$method($($b.y)?), z: $a.z.$method($($b.z)?) }
    };
}

impl<S: Simd> Wide<S> {
    #[inline(always)]
    pub fn load(simd: S, [x, y, z]: &[[f32; LANES]; 3]) -> Self {
        Self {
            x: f32x8::load_array_ref(simd, x),
            y: f32x8::load_array_ref(simd, y),
            z: f32x8::load_array_ref(simd, z),
        }
    }

    #[inline(always)]
    pub fn splat(simd: S, vector: Vec3) -> Self {
        Self {
            x: f32x8::splat(simd, vector.x),
            y: f32x8::splat(simd, vector.y),
            z: f32x8::splat(simd, vector.z),
        }
    }

    #[inline(always)]
    pub fn dot(self, other: Self) -> f32x8<S> {
        self.z.mul_add(other.z, self.y.mul_add(other.y, self.x * other.x))
    }

    #[inline(always)]
    pub fn cross(self, other: Self) -> Self {
        Self {
            x: self.y.mul_sub(other.z, self.z * other.y),
            y: self.z.mul_sub(other.x, self.x * other.z),
            z: self.x.mul_sub(other.y, self.y * other.x),
        }
    }

    #[inline(always)]
    pub fn min(self, other: Self) -> Self {
        componentwise!(self, min, other)
    }

    #[inline(always)]
    pub fn max(self, other: Self) -> Self {
        componentwise!(self, max, other)
    }

    #[inline(always)]
    pub fn times(self, other: Self) -> Self {
        componentwise!(self, mul, other)
    }

    /// The sum of the components' sizes.
    #[inline(always)]
    pub fn l1_norm(self) -> f32x8<S> {
        self.x.abs() + self.y.abs() + self.z.abs()
    }

    #[inline(always)]
    pub fn all_at_most(self, other: Self) -> mask32x8<S> {
        self.x.simd_le(other.x) & self.y.simd_le(other.y) & self.z.simd_le(other.z)
    }

    #[inline(always)]
    pub fn select(mask: mask32x8<S>, yes: Self, no: Self) -> Self {
        Self {
            x: mask.select(yes.x, no.x),
            y: mask.select(yes.y, no.y),
            z: mask.select(yes.z, no.z),
        }
    }
}

impl<S: Simd> Add for Wide<S> {
    type Output = Self;

    #[inline(always)]
    fn add(self, other: Self) -> Self {
        componentwise!(self, add, other)
    }
}

impl<S: Simd> Sub for Wide<S> {
    type Output = Self;

    #[inline(always)]
    fn sub(self, other: Self) -> Self {
        componentwise!(self, sub, other)
    }
}

impl<S: Simd> Mul<f32x8<S>> for Wide<S> {
    type Output = Self;

    #[inline(always)]
    fn mul(self, scale: f32x8<S>) -> Self {
        Self { x: self.x * scale, y: self.y * scale, z: self.z * scale }
    }
}
