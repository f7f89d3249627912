#[cfg(feature = "serde")]
use octostep_shapes::internal::unbounded;
use octostep_spatial::{ColliderId, Filter, Layers, Placed, Tag};

use crate::error::check;
use crate::glam::{self, Vec3};
use crate::{SettingsError, Stance};

/// The shares of a platform's velocity that a character keeps when it leaves it, each from 0 to 1.
///
/// On a vehicle only the platform's motion within it counts, if the platform is
/// [attached](octostep_spatial::Scene::attach) to it or the character is in its interior.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(default, deny_unknown_fields)
)]
#[non_exhaustive]
pub struct PlatformMomentum {
    /// With 0, a jump from a moving platform comes down where it began in the world.
    pub horizontal: f32,
    /// With 0, a rising lift throws nobody.
    pub upward: f32,
    /// With 0, a sinking lift takes nothing from a jump.
    pub downward: f32,
}

impl PlatformMomentum {
    /// All of it, as in nature.
    pub const ALL: Self = Self::new(1.0, 1.0, 1.0);
    /// None of it.
    pub const NONE: Self = Self::new(0.0, 0.0, 0.0);

    /// These shares.
    #[must_use]
    pub const fn new(horizontal: f32, upward: f32, downward: f32) -> Self {
        Self { horizontal, upward, downward }
    }
}

impl Default for PlatformMomentum {
    fn default() -> Self {
        Self::ALL
    }
}

/// A character's size, what it can climb, and what blocks it.
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(default, deny_unknown_fields)
)]
#[non_exhaustive]
pub struct BodySettings {
    /// 0.3 m. Too wide won't pass doors; too thin lets the camera's near plane into walls.
    pub radius: f32,
    /// 1.8 m, caps included. At least the diameter.
    pub height: f32,
    /// 1 m. Held between the diameter and `height`.
    pub crouch_height: f32,
    /// 0.4 m: the highest ledge that it walks up. Too high climbs furniture; too low stops at stairs.
    pub step_height: f32,
    /// 0.4 m: the deepest drop that it stays grounded over. Too low bounces down stairs;
    /// too high pulls it off ledges.
    pub snap_distance: f32,
    /// 50°, in radians: the steepest slope that it stands on. Too high walks up cliffs; too low
    /// slides off ramps.
    pub max_slope: f32,
    /// 0.2 m: how far its axis may be beyond the edge of a real drop. Too high stands on air; too low
    /// drops off edges early. Stairs don't depend on it.
    #[cfg_attr(feature = "serde", serde(with = "unbounded"))]
    pub ledge_overhang: f32,
    /// Y. Any length but zero. When it changes, the capsule turns as far as there is room.
    pub up: Vec3,
    /// The layers that its own collider is on; [`Layers::CHARACTERS`].
    pub layers: Layers,
    /// The layers whose colliders block it and whose volumes it notices; all.
    pub blocked_by: Layers,
    /// Surfaces that it passes through.
    pub ignored_tags: Vec<Tag>,
    /// Colliders that it passes through.
    pub ignored_colliders: Vec<ColliderId>,
    /// `None`, so it only blocks other characters. Those that have a mass, in kilograms, shove each
    /// other and yield by it. Walls never yield, and neither does a character without one.
    pub mass: Option<f32>,
    /// How much of a platform's velocity it keeps on leaving it; all.
    pub platform_momentum: PlatformMomentum,
}

impl BodySettings {
    /// Checks what each move checks.
    ///
    /// # Errors
    /// The first setting that is out of range.
    pub fn validate(&self) -> Result<(), SettingsError> {
        check("radius", self.radius, 0.01..=50.0)?;
        check("height", self.height, self.radius * 2.0..=200.0)?;
        check("crouch_height", self.crouch_height, 0.02..=200.0)?;
        check("step_height", self.step_height, 0.0..=100.0)?;
        check("snap_distance", self.snap_distance, 0.0..=100.0)?;
        check("max_slope", self.max_slope, 0.0..=89.0_f32.to_radians())?;
        check("ledge_overhang", self.ledge_overhang, 0.0..=f32::INFINITY)?;
        check("mass", self.mass.unwrap_or(1.0), 1e-3..=1e9)?;
        check("platform_momentum.horizontal", self.platform_momentum.horizontal, 0.0..=1.0)?;
        check("platform_momentum.upward", self.platform_momentum.upward, 0.0..=1.0)?;
        check("platform_momentum.downward", self.platform_momentum.downward, 0.0..=1.0)?;
        check("the length of up", self.up.length(), 1e-6..=1e6)
    }

    /// The capsule's height in a stance.
    #[inline]
    #[must_use]
    pub fn height_in(&self, stance: Stance) -> f32 {
        match stance {
            Stance::Standing => self.height,
            Stance::Crouched => self.crouch_height.max(self.radius * 2.0).min(self.height),
        }
    }

    /// The same as `==`, for use on every step.
    ///
    /// `==` calls `memcmp` for each list, and glibc's AVX-512 version takes 200 ns on an empty one,
    /// whose pointer dangles. Comparing element by element costs nothing there.
    #[inline]
    #[expect(clippy::disallowed_types, reason = "`Vec4` is only compared, never summed")]
    pub(crate) fn is_same_as(&self, other: &Self) -> bool {
        let numbers = |settings: &Self| {
            // No `..` here, so that a new field can't be forgotten.
            let Self {
                radius,
                height,
                crouch_height,
                step_height,
                snap_distance,
                max_slope,
                ledge_overhang,
                up,
                layers,
                blocked_by,
                ignored_tags: _,
                ignored_colliders: _,
                mass: _,
                platform_momentum: PlatformMomentum { horizontal, upward, downward },
            } = *settings;
            // In vectors, which are compared four numbers at a time.
            let size = glam::Vec4::new(radius, height, crouch_height, step_height);
            let limits = glam::Vec4::new(snap_distance, max_slope, ledge_overhang, horizontal);
            (size, limits, up.extend(upward), downward, layers, blocked_by)
        };
        let has_lists =
            |settings: &Self| settings.ignored_tags.len() + settings.ignored_colliders.len() > 0;
        numbers(self) == numbers(other)
            && self.mass == other.mass
            && (!(has_lists(self) | has_lists(other))
                || self.ignored_tags.iter().eq(&other.ignored_tags)
                    && self.ignored_colliders.iter().eq(&other.ignored_colliders))
    }

    /// Whether a collider blocks the character, or is a volume that it notices. With
    /// [`Self::ignores`] this is the rule of [`Self::filter`], without the cost of building one.
    #[inline]
    pub(crate) fn collides_with(&self, placed: &Placed) -> bool {
        placed.is_enabled()
            && placed.collider().layers.intersects(self.blocked_by)
            && !self.ignored_colliders.contains(&placed.id())
    }

    /// Whether the character passes through surfaces with this tag.
    #[inline]
    pub(crate) fn ignores(&self, tag: Tag) -> bool {
        !self.ignored_tags.is_empty() && self.ignored_tags.contains(&tag)
    }

    /// What blocks a character whose own collider is `own`.
    #[inline]
    pub(crate) fn filter<'a>(&'a self, own: &'a Option<ColliderId>) -> Filter<'a> {
        Filter::ALL
            .on_layers(self.blocked_by)
            .without_tags(&self.ignored_tags)
            .without(&self.ignored_colliders)
            .without(own.as_slice())
    }
}

impl Default for BodySettings {
    fn default() -> Self {
        Self {
            radius: 0.3,
            height: 1.8,
            crouch_height: 1.0,
            step_height: 0.4,
            snap_distance: 0.4,
            max_slope: 50.0_f32.to_radians(),
            ledge_overhang: 0.2,
            up: Vec3::Y,
            layers: Layers::CHARACTERS,
            blocked_by: Layers::ALL,
            ignored_tags: Vec::new(),
            ignored_colliders: Vec::new(),
            mass: None,
            platform_momentum: PlatformMomentum::ALL,
        }
    }
}
