//! Whether there is room for a character, and where it could stand.

use octostep_spatial::{Cast, Scene, StartOverlap};

use crate::glam::{DVec3, Vec3};
use crate::mover::tolerance::{BOTTOMLESS, LEEWAY, SKIN};
use crate::{Body, BodySettings, Motion, Mover};

/// To ask about another place, use [`Body::at`], or [teleport](Body::teleport) a clone.
impl Body {
    /// Whether it has room where it is, in its stance. Touching is room enough.
    ///
    /// It never fits if the settings or its position aren't valid.
    #[must_use]
    pub fn fits(&self, settings: &BodySettings, scene: &Scene) -> bool {
        let deepest = || scene.deepest_contact(self.capsule(settings), &self.filter(settings));
        settings.validate().is_ok()
            && self.validate().is_ok()
            && deepest().is_none_or(|hit| hit.depth < LEEWAY as f32)
    }

    /// Where its feet would stand if it were lowered by up to `depth`, which may be infinite.
    ///
    /// `None` if it doesn't [fit](Self::fits), or the first thing under it is too steep.
    #[must_use]
    pub fn find_floor(&self, settings: &BodySettings, scene: &Scene, depth: f32) -> Option<DVec3> {
        if !self.fits(settings, scene) {
            return None;
        }
        let down = -self.axis(settings);
        let cast = Cast::new(self.capsule(settings), down * depth.clamp(0.0, BOTTOMLESS))
            .with_start_overlap(StartOverlap::IgnoreIfLeaving);
        let hit = scene.cast(cast, &self.filter(settings))?;
        let mut lowered = self.clone();
        lowered.teleport(self.position + down.as_dvec3() * (f64::from(hit.distance) - SKIN));
        let settle = Motion::by(Vec3::ZERO, 0.0).with_stance(self.stance);
        Mover::new().move_body(settings, &mut lowered, &settle, scene).ok()?;
        lowered.ground().map(|_| lowered.position)
    }
}
