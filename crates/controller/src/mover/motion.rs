use super::tolerance::{ANGLE_ROUNDING, MAX_MOVE, MAX_SPEED, NO_MOVE};
use crate::error::check_dt;
use crate::glam::{DVec3, Vec3};
use crate::{Stance, StepError};

/// Whether a grounded character follows the ground down.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Snap {
    /// It does, by up to the snap distance, unless its motion points upward.
    #[default]
    ToGround,
    /// It flies off crests and stairs.
    Off,
}

/// What slopes beyond the limit do to a character in the air.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum SteepSlopes {
    /// They stop horizontal motion, so that no speed takes it up one.
    #[default]
    Block,
    /// They turn motion along themselves, as surfing needs.
    Deflect,
}

/// What [one-way colliders](octostep_spatial::Collider::one_way) do to a character that is above them.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub enum OneWay {
    /// They hold it up.
    #[default]
    Land,
    /// They let it through. One step of this is enough to drop through the one that it stands on.
    DropThrough,
}

/// What a motor asks of the mover for one step.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Motion {
    /// The move to try.
    pub displacement: Vec3,
    /// The velocity at its end. The body keeps what of it isn't blocked.
    pub velocity: Vec3,
    /// Its length in seconds.
    pub dt: f32,
    /// The stance to take. Standing up waits for headroom.
    pub stance: Stance,
    /// Whether to follow the ground down.
    pub snap: Snap,
    /// What steep slopes do.
    pub steep_slopes: SteepSlopes,
    /// What one-way colliders do.
    pub one_way: OneWay,
}

impl Motion {
    /// A steady `velocity` for `dt` seconds.
    #[inline]
    #[must_use]
    pub fn at_velocity(velocity: Vec3, dt: f32) -> Self {
        let (stance, snap, steep_slopes, one_way) = Default::default();
        Self { displacement: velocity * dt, velocity, dt, stance, snap, steep_slopes, one_way }
    }

    /// A `displacement` over `dt` seconds, such as an animation's root motion.
    #[must_use]
    pub fn by(displacement: Vec3, dt: f32) -> Self {
        let velocity = if dt > 0.0 { displacement / dt } else { Vec3::ZERO };
        Self { displacement, ..Self::at_velocity(velocity, dt) }
    }

    /// This motion, in another stance.
    #[must_use]
    pub const fn with_stance(self, stance: Stance) -> Self {
        Self { stance, ..self }
    }

    /// This motion, with snapping on or off.
    #[must_use]
    pub const fn with_snap(self, snap: Snap) -> Self {
        Self { snap, ..self }
    }

    /// This motion, with another rule for steep slopes.
    #[must_use]
    pub const fn with_steep_slopes(self, steep_slopes: SteepSlopes) -> Self {
        Self { steep_slopes, ..self }
    }

    /// This motion, with another rule for one-way colliders.
    #[must_use]
    pub const fn with_one_way(self, one_way: OneWay) -> Self {
        Self { one_way, ..self }
    }

    /// Whether it points upward, and so leaves the ground.
    #[inline(always)]
    pub(crate) fn is_rising(&self, up: DVec3) -> bool {
        // Rounding can tip a horizontal motion up a little, where up isn't along an axis.
        let rise = self.displacement.as_dvec3().dot(up);
        rise > 0.0 && rise > ANGLE_ROUNDING * f64::from(self.displacement.length()) + NO_MOVE
    }

    #[inline]
    pub(crate) fn validate(&self) -> Result<(), StepError> {
        check_dt(self.dt)?;
        if self.velocity.length_squared() <= MAX_SPEED * MAX_SPEED
            && self.displacement.length_squared() <= MAX_MOVE * MAX_MOVE
        {
            Ok(())
        } else if self.velocity.is_finite() && self.displacement.is_finite() {
            Err(StepError::TooFast)
        } else {
            Err(StepError::InvalidInput)
        }
    }
}
