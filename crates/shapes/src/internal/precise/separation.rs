use glam::DVec3;

/// How a shape lies against an obstacle.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Separation {
    /// The distance between them, or minus the depth of their overlap.
    pub gap: f64,
    /// The unit direction that widens the gap fastest.
    pub normal: DVec3,
    /// The obstacle's nearest point.
    pub point: DVec3,
}

impl Separation {
    /// The same, for a shape thicker by `radius`.
    #[inline]
    pub fn less(self, radius: f64) -> Self {
        Self { gap: self.gap - radius, ..self }
    }
}
