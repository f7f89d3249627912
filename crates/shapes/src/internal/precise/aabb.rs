use glam::DVec3;

use crate::Aabb;

/// An axis-aligned box in `f64`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct DAabb {
    pub min: DVec3,
    pub max: DVec3,
}

impl DAabb {
    /// It contains nothing, and a union with it changes nothing.
    pub const EMPTY: Self = Self { min: DVec3::MAX, max: DVec3::MIN };

    /// The box around two points.
    #[inline(always)]
    pub fn between(a: DVec3, b: DVec3) -> Self {
        Self { min: a.min(b), max: a.max(b) }
    }

    #[inline(always)]
    pub fn expanded(self, margin: DVec3) -> Self {
        Self { min: self.min - margin, max: self.max + margin }
    }

    #[inline(always)]
    pub fn translated(self, offset: DVec3) -> Self {
        Self { min: self.min + offset, max: self.max + offset }
    }

    #[inline(always)]
    pub fn union(self, other: Self) -> Self {
        Self { min: self.min.min(other.min), max: self.max.max(other.max) }
    }

    #[inline(always)]
    pub fn intersection(self, other: Self) -> Self {
        Self { min: self.min.max(other.min), max: self.max.min(other.max) }
    }

    #[inline(always)]
    pub fn is_empty(&self) -> bool {
        self.min.x > self.max.x
    }

    #[inline(always)]
    pub fn contains(&self, other: &Self) -> bool {
        (self.min.cmple(other.min) & other.max.cmple(self.max)).all()
    }

    /// This box in `f32`, rounded outward so that it loses nothing.
    #[inline]
    pub fn to_aabb(self) -> Aabb {
        let Self { min, max } =
            self.expanded(self.min.abs().max(self.max.abs()) * f64::from(f32::EPSILON));
        Aabb::new(min.as_vec3(), max.as_vec3())
    }
}

impl Default for DAabb {
    fn default() -> Self {
        Self::EMPTY
    }
}
