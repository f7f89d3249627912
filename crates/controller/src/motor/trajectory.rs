//! Changes of velocity in closed form, so that the tick rate doesn't change where they lead.

use crate::glam::DVec3;

/// How far a changing velocity goes in one step, and what it is at the end.
#[derive(Clone, Copy, Debug, Default)]
pub struct Trajectory {
    pub displacement: DVec3,
    /// The velocity at the end of the step.
    pub velocity: DVec3,
}

impl Trajectory {
    #[inline]
    pub fn steady(velocity: DVec3, dt: f64) -> Self {
        Self { displacement: velocity * dt, velocity }
    }

    /// Under a steady `acceleration`.
    pub fn from_rest(acceleration: DVec3, dt: f64) -> Self {
        Self { displacement: acceleration * (dt * dt / 2.0), velocity: acceleration * dt }
    }

    /// A move that leaves no velocity.
    pub fn shift(displacement: DVec3) -> Self {
        Self { displacement, velocity: DVec3::ZERO }
    }

    pub fn horizontal(self, up: DVec3) -> Self {
        self.map(|vector| vector.reject_from_normalized(up))
    }

    pub fn vertical(self, up: DVec3) -> Self {
        self.map(|vector| vector.project_onto_normalized(up))
    }

    fn map(self, change: impl Fn(DVec3) -> DVec3) -> Self {
        Self { displacement: change(self.displacement), velocity: change(self.velocity) }
    }

    #[inline]
    pub fn plus(self, other: Self) -> Self {
        Self {
            displacement: self.displacement + other.displacement,
            velocity: self.velocity + other.velocity,
        }
    }

    /// From `velocity` toward `target`: their difference shrinks by `acceleration`, and decays by `damping`.
    #[inline(always)]
    pub fn toward(
        target: DVec3,
        velocity: DVec3,
        acceleration: f64,
        damping: f64,
        dt: f64,
    ) -> Self {
        if acceleration == f64::INFINITY || velocity == target {
            Self::steady(target, dt)
        } else {
            Self::steady(target, dt).plus(Self::decay(velocity - target, acceleration, damping, dt))
        }
    }

    fn decay(difference: DVec3, acceleration: f64, damping: f64, dt: f64) -> Self {
        /// A rate per second. Below it, the damped formula loses its digits and changes nothing.
        const NO_DAMPING: f64 = 1e-3;
        let start = difference.length();
        let (end, area) = if damping < NO_DAMPING {
            let time = dt.min(start / acceleration);
            let end = start - acceleration * time;
            (end, (start + end) / 2.0 * time)
        } else {
            let floor = acceleration / damping;
            // If the acceleration alone uses the difference up, the exponential needn't be worked out.
            let most = if start <= acceleration * dt {
                start
            } else {
                -(start + floor) * libm::expm1(-damping * dt)
            };
            let (lost, time) = if most < start {
                (most, dt)
            } else {
                (start, dt.min(libm::log1p(start / floor) / damping))
            };
            (start - lost, lost / damping - floor * time)
        };
        let way = difference / start;
        Self { displacement: way * area, velocity: way * end }
    }
}
