use std::f32::consts::{FRAC_PI_2, PI, TAU};

use crate::glam::{DQuat, DVec3, Vec2, Vec3};
use crate::swing::swing;

/// Where a character looks. It is input, not simulated state.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct View {
    /// Radians counter-clockwise about up. With Y up, zero looks along -Z.
    pub yaw: f32,
    /// Radians above the horizon.
    pub pitch: f32,
}

impl View {
    /// Just short of straight up, where a camera would lose its heading.
    pub const MAX_PITCH: f32 = FRAC_PI_2 - 0.01;

    /// The view along `direction`. With no horizontal part to go by, its yaw is zero.
    #[must_use]
    pub fn along(direction: Vec3, up: Vec3) -> Self {
        let local = frame(up).conjugate() * direction.as_dvec3();
        let horizontal = libm::hypot(local.x, local.z);
        let mut view = Self::default();
        let yaw = if horizontal > 0.0 { libm::atan2(-local.x, -local.z) } else { 0.0 };
        view.turn(yaw as f32, libm::atan2(local.y, horizontal) as f32);
        view
    }

    /// Turns left by `yaw` and up by `pitch`, within its limits. Angles that aren't finite are ignored.
    pub fn turn(&mut self, yaw: f32, pitch: f32) {
        if (yaw + pitch).is_finite() {
            self.yaw += yaw;
            if self.yaw.abs() > PI {
                self.yaw = libm::remainderf(self.yaw, TAU);
            }
            self.pitch = (self.pitch + pitch).clamp(-Self::MAX_PITCH, Self::MAX_PITCH);
        }
    }

    /// Takes the view along when up changes from `from` to `to`, so that it doesn't seem to turn.
    ///
    /// Yaw counts from a fixed frame for each up, and on a planet those frames can't all agree. Without
    /// this, a walk straight ahead would curve, and the view would spin near a pole.
    pub fn carry(&mut self, from: Vec3, to: Vec3) {
        if from != to
            && self.yaw.is_finite()
            && let Some(old) = from.as_dvec3().try_normalize()
            && let Some(new) = to.as_dvec3().try_normalize()
        {
            let (sin, cos) = libm::sincos(self.yaw.into());
            let ahead = swing(old, new, frame(from) * DVec3::new(-sin, 0.0, -cos));
            let local = frame(to).conjugate() * ahead;
            self.yaw = libm::atan2(-local.x, -local.z) as f32;
        }
    }

    /// The unit direction of sight.
    #[must_use]
    pub fn forward(&self, up: Vec3) -> Vec3 {
        self.flying_wish(Vec2::Y, up)
    }

    /// The horizontal direction for `keys`, whose `x` is D less A and whose `y` is W less S.
    /// It is never longer than 1, so diagonals are no faster.
    #[must_use]
    pub fn wish(&self, keys: Vec2, up: Vec3) -> Vec3 {
        Self { pitch: 0.0, ..*self }.flying_wish(keys, up)
    }

    /// As [`Self::wish`], but forward follows the pitch, as swimming and noclip need.
    #[must_use]
    pub fn flying_wish(&self, keys: Vec2, up: Vec3) -> Vec3 {
        let (sin, cos) = libm::sincos(self.yaw.into());
        let (rise, horizontal) = libm::sincos(self.pitch.into());
        let right = DVec3::new(cos, 0.0, -sin);
        let forward = DVec3::new(-sin * horizontal, rise, -cos * horizontal);
        let keys = keys.as_dvec2().clamp_length_max(1.0);
        (frame(up) * (right * keys.x + forward * keys.y)).as_vec3()
    }
}

/// The shortest turn from Y to `up`.
fn frame(up: Vec3) -> DQuat {
    let up = up.as_dvec3().normalize_or(DVec3::Y);
    let halfway = (up + DVec3::Y).normalize_or(DVec3::X);
    DQuat::from_xyzw(halfway.z, 0.0, -halfway.x, halfway.y)
}
