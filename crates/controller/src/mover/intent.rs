use crate::glam::Vec3;

/// How a character moved and meant to move in its last step. [`Body::publish`](crate::Body::publish)
/// shows it to other characters, who make way by it. Velocities are relative to its carrier.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct Intent {
    /// How fast it really moved.
    pub velocity: Vec3,
    /// How fast it was driven by a moving solid, directly or through other characters. Any
    /// character makes way for that.
    pub forced: Vec3,
    /// How fast it wished to go. This and the rest are zero unless it has a mass.
    pub wish: Vec3,
    /// That wish, as walls and the shoves of others turned it. It shoves with this.
    pub shove: Vec3,
    /// The mass behind that shove: its own, or that of a heavier one who shoves through it.
    pub shove_mass: f32,
}
