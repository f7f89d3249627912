//! What earlier steps prove about burial, so that a character who only walks and jumps is never tested.

use octostep_shapes::internal::precise::DAabb;
use octostep_spatial::ColliderId;
use octostep_spatial::internal::{Revision, SceneInternals, may_be_near_rim};

use super::Burial;
use crate::Ground;
use crate::glam::DVec3;

/// Metres around a place under open sky in which that is taken to last. It covers a running jump.
const SKY_REACH: f64 = 4.0;

#[derive(Clone, Copy, Debug, Default)]
pub struct BurialMemory {
    /// Whether nothing buried the character at the start of the step, and it has crossed no surface since.
    pub is_clear: bool,
    last_end: Option<Situation>,
    /// Of the scene's insides, when that step ended.
    revision: Revision,
    /// A place with no terrain overhead, and no way under any within reach.
    open_sky: Option<DVec3>,
}

/// All that burial depends on, other than the scene and what clears the cache.
#[derive(Clone, Copy, Debug, PartialEq)]
struct Situation {
    feet: DVec3,
    terrain_overhead: Option<ColliderId>,
}

impl BurialMemory {
    /// Starts a step at `feet`, and says whether they are known to be clear.
    #[inline(always)]
    pub(super) fn begin(&mut self, burial: &Burial, feet: DVec3) -> bool {
        let (terrain_overhead, journal) =
            (burial.body.terrain_overhead, &burial.scene.journals().insides);
        let capsule = || burial.shape.bounds(&DAabb::between(feet, feet));
        // A surface that is ignored can be walked through, so then the last step proves nothing.
        let is_known = self.is_clear
            && self.last_end == Some(Situation { feet, terrain_overhead })
            && (self.revision == journal.latest()
                || journal.is_unchanged(self.revision, &capsule()))
            && burial.settings.ignored_tags.is_empty();
        if !is_known {
            (self.last_end, self.open_sky) = (None, None);
        }
        is_known
    }

    /// Ends the step at `feet`, and returns the heightfield that the character has gone under.
    /// `terrain` is one that is likely to be its ground.
    #[inline(always)]
    pub(super) fn end(
        &mut self,
        burial: &Burial,
        feet: DVec3,
        terrain: Option<ColliderId>,
    ) -> Option<ColliderId> {
        self.is_clear &= burial.body.crushed_by.is_none();
        let is_within_reach = |place: &DVec3| place.distance_squared(feet) < SKY_REACH * SKY_REACH;
        self.open_sky = self.open_sky.filter(|place| self.is_clear && is_within_reach(place));
        let census = burial.scene.census();
        let is_on = |ground: &Ground| Some(ground.target.collider) == terrain && is_on_face(ground);
        let is_surely_outdoors =
            census.below == 0 || self.open_sky.is_some() || burial.body.ground().is_some_and(is_on);
        let terrain_overhead = if is_surely_outdoors { None } else { self.look_up(burial, feet) };
        self.last_end = Some(Situation { feet, terrain_overhead });
        self.revision = burial.scene.journals().insides.latest();
        terrain_overhead
    }

    /// One who stands on a face of a heightfield needs no note of any above it.
    #[inline(never)]
    fn look_up(&mut self, burial: &Burial, feet: DVec3) -> Option<ColliderId> {
        let body = burial.body;
        if body.ground().is_some_and(is_on_face) && burial.terrain_underfoot().is_some() {
            return None;
        }
        let overhead = burial.terrain_overhead(feet).map(|(id, _)| id);
        let may_last = overhead.is_none() && self.last_end.is_some();
        if may_last && !may_be_near_rim(burial.scene, feet, burial.shape.up, SKY_REACH) {
            self.open_sky = Some(feet);
        }
        // In a crush it isn't dug out, and that must not pass for having gone under.
        overhead.filter(|_| body.crushed_by.is_none() || overhead == body.terrain_overhead)
    }
}

/// On an edge, the capsule can hang over a hole and under the ground beyond it.
#[inline(always)]
fn is_on_face(ground: &Ground) -> bool {
    ground.normal == ground.face_normal
}
