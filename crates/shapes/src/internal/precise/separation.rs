use glam::DVec3;

/// The distance from an obstacle to a shape, with its direction and the nearest point.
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
    /// The separation once the shape is thicker by `radius`, as a capsule is than its axis.
    #[inline]
    pub fn inflated(self, radius: f64) -> Self {
        Self { gap: self.gap - radius, ..self }
    }
}
