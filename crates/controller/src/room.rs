//! Whether there is room for a character, and where it could stand.

use std::f32::consts::TAU;
use std::iter::{once, successors};

use octostep_spatial::{Aabb, Cast, Filter, Hit, Ray, Scene, StartOverlap, Target};

use crate::glam::{DVec3, Vec3};
use crate::mover::tolerance::{ANY_DEPTH, HEIGHT_ROUNDING, NEAR_GROUND, SKIN};
use crate::mover::{Burial, CharacterShape};
use crate::{Body, BodySettings, Motion, Mover};

/// An infinite distance is cut to this.
const MAX_DISTANCE: f32 = ANY_DEPTH as f32;

/// To ask about another place, use [`Body::at`], or [teleport](Body::teleport) a clone.
impl Body {
    /// Whether it has room where it is, in its stance. Touching is room enough, and one-way colliders take none.
    ///
    /// It doesn't fit inside a hull or a closed mesh, or buried under a heightfield. It never fits
    /// if the settings or its position aren't valid.
    #[must_use]
    pub fn fits(&self, settings: &BodySettings, scene: &Scene) -> bool {
        let deepest = |filter: &Filter| scene.deepest_contact(self.capsule(settings), filter);
        let deepest = || self.query_obstacles(settings, scene, |_| false, deepest);
        settings.validate().is_ok()
            && self.validate().is_ok()
            && deepest().is_none_or(|hit| hit.depth < HEIGHT_ROUNDING as f32)
            && !self.is_buried(settings, scene)
    }

    fn is_buried(&self, settings: &BodySettings, scene: &Scene) -> bool {
        let shape = &CharacterShape::new(settings, self.stance)
            .with_up(self.axis(settings).as_dvec3().normalize());
        Burial::new(scene, settings, shape, self).depth(self.position).is_some()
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
        let cast = Cast::new(self.capsule(settings), down * depth.clamp(0.0, MAX_DISTANCE))
            .with_start_overlap(StartOverlap::IgnoreIfLeaving);
        // It falls on through a one-way collider that it is already in.
        let mut touched = Vec::new();
        scene.contacts(self.capsule(settings), &self.filter(settings), &mut touched);
        touched.retain(|hit| hit.depth >= HEIGHT_ROUNDING as f32);
        let is_clear_of = |id| touched.iter().all(|hit| hit.target.collider != id);
        let hit = self.query_obstacles(settings, scene, is_clear_of, |it| scene.cast(cast, it))?;
        let mut lowered = self.clone();
        lowered.teleport(self.position + down.as_dvec3() * (f64::from(hit.distance) - SKIN));
        let settle = Motion::by(Vec3::ZERO, 0.0).with_stance(self.stance);
        Mover::new().move_body(settings, &mut lowered, &settle, scene).ok()?;
        lowered.ground().map(|_| lowered.position)
    }

    /// A place for its feet that is about the nearest where it can stand, `within` a distance that
    /// may be infinite. For a start in a level with no marks, or for a way back from a bad teleport.
    ///
    /// It tries rings of upright lines that get sparser further out, so it can miss a small floor
    /// that is far away, and may take milliseconds.
    #[must_use]
    pub fn nearest_floor(
        &self,
        settings: &BodySettings,
        scene: &Scene,
        within: f32,
    ) -> Option<DVec3> {
        settings.validate().ok()?;
        self.validate().ok()?;
        let (start, up) = (self.position.as_vec3(), self.axis(settings));
        let farthest =
            |bounds: Aabb| (bounds.min - start).abs().max((bounds.max - start).abs()).length();
        let extent = scene.iter().map(|placed| farthest(placed.bounds())).fold(0.0, f32::max);
        let mut reach = within.clamp(0.0, extent.min(MAX_DISTANCE) + settings.radius);
        let filter = self.filter(settings);
        let (mut nearest, mut storeys) = (None, Vec::new());
        for offset in rings(up, settings.radius) {
            if !(0.0..=reach).contains(&offset.length()) {
                break;
            }
            let line = Ray::new(start + offset + up * reach, -up).with_max_distance(2.0 * reach);
            scene.cast_ray_all(line, &filter, &mut storeys);
            for hit in &storeys {
                if hit.point.distance(start) <= reach
                    && let Some(feet) = self.stand_on(hit, settings, scene)
                {
                    nearest = Some(feet);
                    reach = hit.point.distance(start);
                }
            }
        }
        nearest
    }

    /// Where its feet would stand on the `floor` that a ray has hit, if there is room.
    pub(crate) fn stand_on(
        &self,
        floor: &Hit<Target>,
        settings: &BodySettings,
        scene: &Scene,
    ) -> Option<DVec3> {
        let up = self.axis(settings);
        let cos_slope = floor.normal.dot(up);
        if f64::from(cos_slope) < CharacterShape::new(settings, self.stance).cos_slope_limit {
            return None;
        }
        // On a slope the cap touches to one side of the feet.
        let lift = (settings.radius + NEAR_GROUND as f32) / cos_slope - settings.radius;
        let mut over = self.clone();
        over.teleport(floor.point + up * lift);
        over.find_floor(settings, scene, lift + settings.radius)
    }
}

/// Horizontal offsets in rings from zero outward, `spacing` apart at first and then ever further.
fn rings(up: Vec3, spacing: f32) -> impl Iterator<Item = Vec3> {
    const SPOKES: u8 = 48;
    /// A share of a ring's radius: about the gap between its spokes.
    const GROWTH: f32 = 0.125;
    let (east, north) = up.any_orthonormal_pair();
    let radii =
        successors(Some(spacing), move |radius| Some(radius + spacing.max(radius * GROWTH)));
    let ring = move |radius: f32| {
        (0..SPOKES).map(move |spoke| {
            let (sin, cos) = libm::sincosf(TAU * f32::from(spoke) / f32::from(SPOKES));
            (east * cos + north * sin) * radius
        })
    };
    once(Vec3::ZERO).chain(radii.flat_map(ring))
}
