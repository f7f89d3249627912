use octostep_shapes::internal::precise::DAabb;
use octostep_spatial::internal::{Revision, SceneInternals};
use octostep_spatial::{Aabb, Scene};

use super::owner::Owner;
use crate::glam::DVec3;

/// Metres that a clearing reaches beyond a step.
const MARGIN: f64 = 3.0;
/// Steps to wait after a try at finding one, since what spoilt that try is likely to be there still.
const PATIENCE: u8 = 7;

/// A region with nothing of the dynamic tree in it. A character in there needn't search that tree.
#[derive(Clone, Copy, Debug)]
pub struct Clearing {
    /// Where the feet can be.
    pub region: DAabb,
    /// Around all that the capsule could then touch.
    bounds: Aabb,
    wait: u8,
}

impl Clearing {
    /// Gives it up if anything may have come into it `since` a revision of the dynamic tree.
    #[inline]
    pub fn check(&mut self, scene: &Scene, since: Revision) {
        if !self.region.is_empty() && !scene.journals().dynamics.is_unchanged(since, &self.bounds) {
            // Where more changes in a tick than the journal holds, each new one would be lost too.
            (self.region, self.wait) = (DAabb::EMPTY, PATIENCE);
        }
    }

    /// Now and then, tries to make a clearing around a `region` in which a search found nothing.
    pub fn try_around(&mut self, scene: &Scene, owner: &Owner, region: DAabb) {
        if self.wait > 0 {
            self.wait -= 1;
            return;
        }
        let region = region.expanded(DVec3::splat(MARGIN));
        let (bounds, mut is_clear) = (owner.shape.bounds(&region), true);
        scene.for_each_dynamic(bounds, |placed| is_clear &= !owner.admits(placed));
        *self = if is_clear {
            Self { region, bounds, wait: 0 }
        } else {
            Self { wait: PATIENCE, ..*self }
        };
    }
}

impl Default for Clearing {
    fn default() -> Self {
        Self { region: DAabb::EMPTY, bounds: Aabb::EMPTY, wait: 0 }
    }
}
