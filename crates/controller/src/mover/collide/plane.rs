use crate::glam::DVec3;

/// A plane that has a primitive wholly behind it, moved out by the capsule's size so that it
/// applies to the feet. Wherever they are, their distance from it is a lower bound on the true gap.
#[derive(Clone, Copy, Debug)]
pub struct SeparatingPlane {
    pub normal: DVec3,
    pub offset: f64,
}

impl SeparatingPlane {
    /// A stand-in for a plane that isn't known yet. It rules nothing out.
    pub const UNKNOWN: Self = Self { normal: DVec3::ZERO, offset: f64::MAX };

    /// The plane with this normal that is `gap` from the capsule at `feet`.
    #[inline(always)]
    pub fn at_gap(normal: DVec3, gap: f64, feet: DVec3) -> Self {
        Self { normal, offset: normal.dot(feet) - gap }
    }

    #[inline(always)]
    pub fn gap(&self, feet: DVec3) -> f64 {
        self.normal.dot(feet) - self.offset
    }

    /// The least gap along a straight move, which is at one of its ends.
    #[inline(always)]
    pub fn least_gap(&self, from: DVec3, to: DVec3) -> f64 {
        let (start, end) = (self.gap(from), self.gap(to));
        if start < end { start } else { end }
    }
}
