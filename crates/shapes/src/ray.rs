use glam::Vec3;

/// A half-line, or its first stretch.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Ray {
    /// Where it starts.
    pub origin: Vec3,
    /// Which way it goes. Any length but zero will do: hits are measured in metres.
    pub direction: Vec3,
    /// How far it reaches, in metres. May be infinite.
    #[cfg_attr(feature = "serde", serde(with = "crate::internal::unbounded"))]
    pub max_distance: f32,
}

impl Ray {
    /// The endless ray from `origin` along `direction`.
    #[must_use]
    pub const fn new(origin: Vec3, direction: Vec3) -> Self {
        Self { origin, direction, max_distance: f32::INFINITY }
    }

    /// The ray that starts at `from` and stops at `to`.
    #[must_use]
    pub fn between(from: Vec3, to: Vec3) -> Self {
        Self::new(from, to - from).with_max_distance(from.distance(to))
    }

    /// This ray, stopping after `max_distance`.
    #[must_use]
    pub const fn with_max_distance(self, max_distance: f32) -> Self {
        Self { max_distance, ..self }
    }

    /// The point `distance` metres along.
    #[must_use]
    pub fn point_at(&self, distance: f32) -> Vec3 {
        self.origin + self.direction.normalize_or_zero() * distance
    }
}
