use crate::glam::DVec3;

/// A plane with a part wholly behind it: a lower bound on their gap, wherever the feet are.
#[derive(Clone, Copy, Debug)]
pub struct Bound {
    pub normal: DVec3,
    pub offset: f64,
}

impl Bound {
    /// Rules nothing out.
    pub const NONE: Self = Self { normal: DVec3::ZERO, offset: f64::MAX };

    /// The plane across `normal` that is `gap` from the capsule at `feet`.
    #[inline(always)]
    pub fn at_gap(normal: DVec3, gap: f64, feet: DVec3) -> Self {
        Self { normal, offset: normal.dot(feet) - gap }
    }

    #[inline(always)]
    pub fn gap(&self, feet: DVec3) -> f64 {
        self.normal.dot(feet) - self.offset
    }

    /// The least gap over a move.
    #[inline(always)]
    pub fn least_gap(&self, from: DVec3, to: DVec3) -> f64 {
        let (start, end) = (self.gap(from), self.gap(to));
        if start < end { start } else { end }
    }
}
