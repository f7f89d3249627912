//! Running and falling.

use super::MotorContext;
use super::steer::Trajectory;
use crate::glam::DVec3;
use crate::{Footing, Ground, SlopeSpeed};

impl MotorContext<'_> {
    /// On the ground, or in the air under gravity.
    #[inline(always)]
    pub(super) fn run(&mut self) -> Trajectory {
        let horizontal = self.horizontal(self.velocity);
        let rise = self.velocity.dot(self.up);
        let across = match &self.body.footing {
            Footing::Grounded(ground) if !self.is_launched => self.along_ground(horizontal, ground),
            Footing::Sliding(slope) => self.down_slope(horizontal, slope),
            _ => self.through_air(horizontal),
        };
        let stays_down = matches!(self.body.footing, Footing::Grounded(_))
            && !self.has_jumped
            && !self.is_launched;
        if stays_down { across } else { across.plus(self.fall(rise)) }
    }

    #[inline(always)]
    fn along_ground(&self, velocity: DVec3, ground: &Ground) -> Trajectory {
        let acceleration = self.settings.acceleration.into();
        let damping = self.settings.damping.into();
        let mut trajectory = Trajectory::toward(
            self.horizontal(self.wish),
            velocity,
            acceleration,
            damping,
            self.dt,
        );
        let face = ground.face_normal.as_dvec3();
        let normal = ground.normal.as_dvec3();
        if self.settings.slope_speed == SlopeSpeed::AlongSurface
            && face.dot(self.up) >= normal.dot(self.up)
        {
            let gradient =
                face.dot(trajectory.displacement.normalize_or_zero()) / face.dot(self.up);
            trajectory.displacement /= (1.0 + gradient * gradient).sqrt().max(1.0);
        }
        trajectory
    }

    /// Steers relative to what a platform or an impulse handed over.
    #[inline(always)]
    fn through_air(&self, velocity: DVec3) -> Trajectory {
        let wish = self.horizontal(self.wish);
        let own = velocity - self.inherited;
        let acceleration = f64::from(self.settings.air_acceleration);
        let air_speed = self.settings.air_speed.into();
        let (way, wished_speed) = wish.normalize_and_length();
        let target = match (wished_speed > 0.0, acceleration == f64::INFINITY) {
            (true, true) => wish * (own.dot(way).max(air_speed) / wished_speed).min(1.0),
            (true, false) => way * wished_speed.min(air_speed).max(own.dot(way)),
            (false, true) => DVec3::ZERO,
            (false, false) => own,
        };
        Trajectory::toward(target, own, acceleration, 0.0, self.dt)
            .plus(Trajectory::steady(self.inherited, self.dt))
    }

    /// Steers as in the air, but never against the slide.
    #[inline(always)]
    fn down_slope(&self, velocity: DVec3, slope: &Ground) -> Trajectory {
        let downhill = self.horizontal(slope.normal.as_dvec3()).normalize_or_zero();
        let mut trajectory = self.through_air(velocity);
        let sliding = velocity.dot(downhill);
        if sliding > 0.0 {
            trajectory.velocity +=
                downhill * (sliding - trajectory.velocity.dot(downhill)).max(0.0);
            trajectory.displacement +=
                downhill * (sliding * self.dt - trajectory.displacement.dot(downhill)).max(0.0);
        }
        trajectory
    }

    #[inline(always)]
    fn fall(&self, rise: f64) -> Trajectory {
        let gravity = f64::from(self.settings.gravity);
        // Counted from a carrier that rises faster than this, a fall would never come down.
        let rising = self.body.frame_velocity().dot(self.body.up);
        let terminal = f64::from(if rising > self.settings.terminal_speed {
            rising
        } else {
            self.settings.terminal_speed
        });
        let end = (rise - gravity * self.dt).max((-terminal).min(rise));
        let time = if end < rise { (rise - end) / gravity } else { 0.0 };
        Trajectory {
            displacement: self.up * (end * self.dt + (rise - end) * time / 2.0),
            velocity: self.up * end,
        }
    }
}
