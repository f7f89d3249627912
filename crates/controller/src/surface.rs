use octostep_spatial::{ColliderId, Tag, Target};

use crate::SettingsError;
use crate::error::check;

/// Which ground a [`Surface`] is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub enum SurfaceId {
    /// All that has this tag.
    Tag(Tag),
    /// All of this collider.
    Collider(ColliderId),
}

/// Ground that feels different to run on.
///
/// ```
/// use octostep_controller::{Settings, Surface};
///
/// let (ice, mud) = (1, 2);
/// let mut settings = Settings::default();
/// settings.surfaces = vec![Surface::tag(ice).with_grip(0.1), Surface::tag(mud).with_speed_factor(0.4)];
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(deny_unknown_fields)
)]
#[non_exhaustive]
pub struct Surface {
    /// Which ground it is.
    pub id: SurfaceId,
    /// 1: it multiplies the motor's `acceleration` and `damping`. Ice is about 0.1. Under 1, steering
    /// that applies at once counts as the default steering, so that it can slip too.
    #[cfg_attr(feature = "serde", serde(default = "unchanged"))]
    pub grip: f32,
    /// 1: it multiplies the wish, and so the top speed. Mud is about 0.4.
    #[cfg_attr(feature = "serde", serde(default = "unchanged"))]
    pub speed_factor: f32,
}

const fn unchanged() -> f32 {
    1.0
}

impl Surface {
    /// Ground with this tag, which feels as usual until that is changed.
    #[must_use]
    pub const fn tag(tag: Tag) -> Self {
        Self { id: SurfaceId::Tag(tag), grip: unchanged(), speed_factor: unchanged() }
    }

    /// The same for one collider.
    #[must_use]
    pub const fn collider(id: ColliderId) -> Self {
        Self { id: SurfaceId::Collider(id), ..Self::tag(0) }
    }

    /// This surface, with another grip.
    #[must_use]
    pub const fn with_grip(self, grip: f32) -> Self {
        Self { grip, ..self }
    }

    /// This surface, with another share of the top speed.
    #[must_use]
    pub const fn with_speed_factor(self, speed_factor: f32) -> Self {
        Self { speed_factor, ..self }
    }

    pub(crate) fn covers(&self, target: &Target) -> bool {
        match self.id {
            SurfaceId::Tag(tag) => tag == target.tag,
            SurfaceId::Collider(id) => id == target.collider,
        }
    }

    pub(crate) fn validate(&self) -> Result<(), SettingsError> {
        check("a surface's grip", self.grip, 0.0..=100.0)?;
        check("a surface's speed_factor", self.speed_factor, 0.0..=100.0)
    }
}
