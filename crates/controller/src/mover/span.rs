use crate::glam::DVec3;

/// A box of places for the feet.
#[derive(Clone, Copy, Debug)]
pub struct Span {
    pub min: DVec3,
    pub max: DVec3,
}

impl Span {
    #[inline(always)]
    pub fn between(a: DVec3, b: DVec3) -> Self {
        Self { min: a.min(b), max: a.max(b) }
    }

    #[inline(always)]
    pub fn expanded(self, margin: DVec3) -> Self {
        Self { min: self.min - margin, max: self.max + margin }
    }

    #[inline(always)]
    pub fn union(self, other: Self) -> Self {
        Self { min: self.min.min(other.min), max: self.max.max(other.max) }
    }

    #[inline(always)]
    pub fn contains(&self, other: &Self) -> bool {
        (self.min.cmple(other.min) & other.max.cmple(self.max)).all()
    }
}

/// Empty.
impl Default for Span {
    fn default() -> Self {
        Self { min: DVec3::MAX, max: DVec3::MIN }
    }
}
