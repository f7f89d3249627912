//! Water: swimming, floating with the head out, and climbing onto the side.

use octostep_spatial::internal::{PlacedInternals, RegionInternals};
use octostep_spatial::{Ray, VolumeKind};

use super::MotorContext;
use super::steer::Trajectory;
use crate::bisect::bisect;
use crate::glam::DVec3;

/// A share of the height. With this point under water, a character swims.
const CHEST: f64 = 0.65;
/// Metres under the surface at which the chest floats.
const FLOAT_DEPTH: f64 = 0.12;
/// Metres of water over the chest beyond which the depth makes no difference.
const DEEP: f64 = 1.0;
/// Halvings that find the surface to a quarter of a millimetre.
const SURFACE_BISECTIONS: u32 = 12;
/// Metres a second of floating up for each metre too deep.
const BUOYANCY: f64 = 1.5;
/// How fast water takes away a difference from the wish, a second.
const DRAG: f64 = 6.0;
/// Metres over the surface that a swimmer can get its feet, to climb out.
const LEAP: f64 = 0.6;
/// Metres a second. A wish that points down by more than this is a dive, and not rounding.
const DIVING: f64 = 1e-3;
/// In radii from the axis: how near a side must be to climb out, and how far its top must be clear.
const SIDE_REACH: f32 = 1.5;
const LANDING_ROOM: f32 = 3.0;

impl MotorContext<'_> {
    /// The stroke, if it is in water up to its chest.
    pub(super) fn swim(&mut self) -> Option<Trajectory> {
        let chest = f64::from(self.body_settings.height) * CHEST;
        let feet = self.body.position + self.pending_carry();
        let depth = self.depth_at(feet + self.up * chest)?;
        let is_at_surface = depth < 2.0 * FLOAT_DEPTH;
        if is_at_surface
            && (self.wants_to_jump() || self.faces_a_low_side(feet + self.up * (chest + depth)))
        {
            let gravity = f64::from(self.settings.gravity);
            let speed = (2.0 * gravity * (chest + depth + LEAP)).sqrt();
            self.jump(speed);
            self.state.release_timer = (speed / gravity.max(1.0)) as f32;
            return None;
        }
        let speed = f64::from(self.settings.swim_speed);
        let wish = self.wish.clamp_length_max(speed);
        let stroke = wish.dot(self.up);
        let too_deep = depth - FLOAT_DEPTH;
        let rise = if stroke < -DIVING {
            stroke
        } else {
            too_deep * BUOYANCY + stroke * too_deep.max(0.0)
        };
        let target = self.horizontal(wish) + self.up * rise.min(speed);
        Some(Trajectory::toward(target, self.velocity, 0.0, DRAG, self.dt))
    }

    /// How far under water a point is, up to [`DEEP`].
    fn depth_at(&self, point: DVec3) -> Option<f64> {
        let is_wet = |above: f64| {
            let point = point + self.up * above;
            self.volumes(VolumeKind::Water).any(|water| {
                let local = water.transform().inverse().point(point);
                water.collider().region().is_some_and(|region| region.depth_at(local) >= 0.0)
            })
        };
        is_wet(0.0).then(|| bisect(0.0, DEEP, SURFACE_BISECTIONS, is_wet))
    }

    /// Whether it swims at a wall whose top is within a leap of the `surface` above it.
    fn faces_a_low_side(&self, surface: DVec3) -> bool {
        let Some(ahead) = self.horizontal(self.wish).try_normalize() else { return false };
        let settings = self.body_settings;
        let is_blocked = |height: f64, radii: f32| {
            let origin = surface + self.up * height;
            let ray = Ray::new(origin.as_vec3(), ahead.as_vec3());
            let ray = ray.with_max_distance(settings.radius * radii);
            self.query_solids(|scene, solids| scene.blocks_ray(ray, solids))
        };
        is_blocked(-FLOAT_DEPTH, SIDE_REACH) && !is_blocked(LEAP, LANDING_ROOM)
    }
}
