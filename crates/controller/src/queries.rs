//! Questions about a scene that every game has.

use octostep_spatial::{Capsule, Cast, Filter, Scene, Sphere, StartOverlap};

use crate::glam::{DVec3, Vec3};
use crate::mover::tolerance::{LEEWAY, SKIN};
use crate::{Body, BodySettings, Motion, Mover, Stance};

impl BodySettings {
    /// Whether the character has room with its feet at `feet`. Touching is room enough.
    #[must_use]
    pub fn fits(&self, scene: &Scene, feet: Vec3, stance: Stance) -> bool {
        let capsule = self.capsule_at(feet, stance);
        let deepest = || scene.deepest_contact(capsule, &self.filter());
        self.validate().is_ok()
            && feet.is_finite()
            && deepest().is_none_or(|hit| hit.depth < LEEWAY as f32)
    }

    /// Where the feet would stand if the character were lowered from `feet` by up to `depth`.
    /// `None` if it doesn't fit at the start, or the first thing under it is too steep.
    #[must_use]
    pub fn find_floor(&self, scene: &Scene, feet: Vec3, depth: f32) -> Option<DVec3> {
        /// Metres: further than any scene reaches, for an infinite depth.
        const BOTTOMLESS: f32 = 1e6;
        let up = self.up.normalize_or_zero();
        let cast =
            Cast::new(self.capsule_at(feet, Stance::Standing), -up * depth.clamp(0.0, BOTTOMLESS));
        let hit =
            scene.cast(cast.with_start_overlap(StartOverlap::IgnoreIfLeaving), &self.filter())?;
        let mut body = Body::at(feet.as_dvec3() - up.as_dvec3() * (f64::from(hit.distance) - SKIN));
        Mover::new().move_body(self, &mut body, &Motion::by(Vec3::ZERO, 0.0), scene).ok()?;
        (body.ground().is_some() && self.fits(scene, feet, Stance::Standing))
            .then_some(body.position)
    }

    fn capsule_at(&self, feet: Vec3, stance: Stance) -> Capsule {
        Capsule::standing(feet, self.up.normalize_or_zero(), self.height_in(stance), self.radius)
    }
}

/// Where a camera, as a sphere around its near plane, gets to on its way out by `offset`.
///
/// Let the filter exclude the character that the sphere starts in.
#[must_use]
pub fn camera_boom(scene: &Scene, camera: Sphere, offset: Vec3, filter: &Filter) -> Vec3 {
    let cast = Cast::new(camera, offset).with_start_overlap(StartOverlap::IgnoreIfLeaving);
    let hit = scene.cast(cast, filter);
    camera.center + hit.map_or(offset, |hit| offset.normalize_or_zero() * hit.distance)
}
