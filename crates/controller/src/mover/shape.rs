use octostep_shapes::internal::precise::{DAabb, Segment};
use octostep_spatial::Aabb;

use super::tolerance::{CONTACT_GAP, SKIN, SLOPE_ROUNDING};
use crate::glam::{DVec3, Vec3};
use crate::{BodySettings, Stance};

/// A character's capsule and the limits of what it can climb, in `f64`.
///
/// It has no position. Each method takes the feet, which are the capsule's lowest point along `up`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct CharacterShape {
    pub up: DVec3,
    pub stance: Stance,
    pub radius: f64,
    /// The distance between the centres of the two caps.
    pub axis_length: f64,
    /// The axis when the feet are at the origin.
    local_axis: Segment,
    /// The box around the capsule when its feet are at the origin.
    pub extent: DAabb,
    pub step_height: f64,
    pub snap_distance: f64,
    pub ledge_overhang: f64,
    pub cos_slope_limit: f64,
    /// How far the steepest walkable slope runs for each metre that it rises.
    pub run_per_rise: f64,
    /// The longest substep of a walk.
    ///
    /// At half a radius or less, the capsule can't pass over a stair without resting on it. And it
    /// is at most the chord whose sagitta is the skin. So a point that is a skin away from the
    /// capsule at both ends of the substep is outside it all the way.
    pub max_ground_substep: f64,
}

impl CharacterShape {
    pub fn new(settings: &BodySettings, stance: Stance) -> Self {
        let (sin, cos) = libm::sincos(f64::from(settings.max_slope) + SLOPE_ROUNDING);
        let radius = f64::from(settings.radius);
        let unturned = Self {
            up: DVec3::ZERO,
            stance,
            radius,
            axis_length: f64::from(settings.height_in(stance)) - 2.0 * radius,
            local_axis: Segment::between(DVec3::ZERO, DVec3::ZERO),
            extent: DAabb::EMPTY,
            step_height: settings.step_height.into(),
            snap_distance: settings.snap_distance.into(),
            ledge_overhang: settings.ledge_overhang.into(),
            cos_slope_limit: cos,
            run_per_rise: cos / sin,
            max_ground_substep: (radius / 2.0).min((8.0 * radius * SKIN).sqrt()),
        };
        unturned.with_up(settings.up.as_dvec3().normalize())
    }

    /// This shape with its axis along the unit vector `up`.
    pub fn with_up(self, up: DVec3) -> Self {
        // This makes a negative zero positive. The cache takes ups that are equal for the same, and
        // the sign of a zero can break a tie between two faces.
        let up = up + 0.0;
        let axis = DAabb::between(up * self.radius, up * (self.radius + self.axis_length));
        let local_axis = Segment { start: up * self.radius, along: up * self.axis_length };
        Self { up, local_axis, extent: axis.expanded(DVec3::splat(self.radius)), ..self }
    }

    /// The segment between the centres of the two caps, from the lower one.
    #[inline]
    pub fn axis(&self, feet: DVec3) -> Segment {
        self.local_axis.translated(feet)
    }

    /// The centres of the two caps when the feet are at the origin, for culling.
    #[inline]
    pub fn local_caps(&self) -> [Vec3; 2] {
        [self.local_axis.start.as_vec3(), self.local_axis.end().as_vec3()]
    }

    /// The centre of the lower cap.
    #[inline]
    pub fn cap(&self, feet: DVec3) -> DVec3 {
        self.axis(feet).start
    }

    #[inline]
    pub fn height(&self) -> f64 {
        self.axis_length + 2.0 * self.radius
    }

    #[inline]
    pub fn center(&self, feet: DVec3) -> DVec3 {
        self.axis(feet).at(0.5)
    }

    /// A box around all that the capsule can touch while its feet are in `region`.
    #[inline]
    pub fn bounds(&self, region: &DAabb) -> Aabb {
        let swept = DAabb { min: region.min + self.extent.min, max: region.max + self.extent.max };
        swept.expanded(DVec3::splat(2.0 * CONTACT_GAP)).to_aabb()
    }

    /// About how far a step takes the feet up or down: a stair, and the cap that hangs over its edge.
    #[inline]
    pub fn step_reach(&self) -> f64 {
        self.step_height + self.radius
    }

    #[inline]
    pub fn vertical(&self, vector: DVec3) -> f64 {
        vector.dot(self.up)
    }

    #[inline]
    pub fn horizontal(&self, vector: DVec3) -> DVec3 {
        vector.reject_from_normalized(self.up)
    }

    /// Whether a surface with this unit normal is within the slope limit.
    #[inline]
    pub fn is_walkable(&self, normal: DVec3) -> bool {
        self.vertical(normal) >= self.cos_slope_limit
    }
}
