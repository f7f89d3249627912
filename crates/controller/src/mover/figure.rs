use octostep_shapes::internal::precise::{Segment, enclosing_box};
use octostep_spatial::Aabb;

use super::tolerance::{SLOPE_ROUNDING, TOUCHING};
use crate::glam::DVec3;
use crate::{BodySettings, Stance};

/// A character's capsule and limits, ready to compute with.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Figure {
    pub up: DVec3,
    pub radius: f64,
    /// Of the axis.
    pub length: f64,
    /// The least and greatest corners of its box, with the feet at zero.
    pub extent: (DVec3, DVec3),
    pub step_height: f64,
    pub snap_distance: f64,
    pub ledge_overhang: f64,
    /// The least `normal · up` of a walkable surface.
    pub min_flatness: f64,
    /// How far the steepest walkable slope runs for each metre that it rises.
    pub run_per_rise: f64,
}

impl Figure {
    pub fn new(settings: &BodySettings, stance: Stance) -> Self {
        let (sin, cos) = libm::sincos(f64::from(settings.max_slope) + SLOPE_ROUNDING);
        let up = settings.up.as_dvec3().normalize();
        let radius = f64::from(settings.radius);
        let length = f64::from(settings.height_in(stance)) - 2.0 * radius;
        let (low, high) = (up * radius, up * (radius + length));
        Self {
            up,
            radius,
            length,
            extent: (low.min(high) - radius, low.max(high) + radius),
            step_height: settings.step_height.into(),
            snap_distance: settings.snap_distance.into(),
            ledge_overhang: settings.ledge_overhang.into(),
            min_flatness: cos,
            run_per_rise: cos / sin,
        }
    }

    #[inline]
    pub fn axis(&self, feet: DVec3) -> Segment {
        Segment { start: feet + self.up * self.radius, along: self.up * self.length }
    }

    #[inline]
    pub fn center(&self, feet: DVec3) -> DVec3 {
        self.axis(feet).at(0.5)
    }

    /// The least of `direction · point` over the capsule with its feet at zero.
    #[inline]
    pub fn least_along(&self, direction: DVec3) -> f64 {
        let rise = direction.dot(self.up);
        rise * if rise < 0.0 { self.radius + self.length } else { self.radius } - self.radius
    }

    /// A box around all that it touches with its feet anywhere from `min` to `max`.
    #[inline]
    pub fn bounds(&self, min: DVec3, max: DVec3) -> Aabb {
        enclosing_box(min + self.extent.0 - 2.0 * TOUCHING, max + self.extent.1 + 2.0 * TOUCHING)
    }

    /// About how far a step takes the feet up or down: a stair, and the cap that hangs over its edge.
    #[inline]
    pub fn step_reach(&self) -> f64 {
        self.step_height + self.radius
    }

    #[inline]
    pub fn rise(&self, vector: DVec3) -> f64 {
        vector.dot(self.up)
    }

    /// `vector` without its rise.
    #[inline]
    pub fn level(&self, vector: DVec3) -> DVec3 {
        vector - self.up * self.rise(vector)
    }

    #[inline]
    pub fn is_walkable(&self, normal: DVec3) -> bool {
        self.rise(normal) >= self.min_flatness
    }

    /// How far the plane with this normal rises over the level move `across`.
    #[inline]
    pub fn climb(&self, normal: DVec3, across: DVec3) -> f64 {
        -normal.dot(across) / self.rise(normal)
    }
}
