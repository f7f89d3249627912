use octostep_shapes::internal::precise::{Convex, Segment, Separation};
use octostep_spatial::internal::PlacedInternals;
use octostep_spatial::{Placed, Scene, Target};

use super::platform::Platform;
use crate::glam::DVec3;
use crate::mover::shape::CharacterShape;

/// Another character, where it stood when the tick began. So the order of steps can't matter.
#[derive(Clone, Copy, Debug)]
pub struct Neighbor {
    axis: Segment,
    pub radius: f64,
    pub target: Target,
}

impl Neighbor {
    pub(super) fn new(scene: &Scene, placed: &Placed) -> Option<Self> {
        let Convex::Capsule { axis, radius } = placed.collider().shape()?.into() else {
            return None;
        };
        let mut axis = axis.transformed(&placed.transform());
        // Its own step will carry it with its platform.
        if let Some(platform) = placed.riding().and_then(|id| scene.get(id)) {
            axis = axis.translated(Platform::new(scene, platform).surface_motion(axis.start));
        }
        Some(Self { axis, radius, target: placed.target(None) })
    }

    pub fn separation(&self, shape: &CharacterShape, feet: DVec3) -> Separation {
        self.axis.capsule_separation(self.radius, &shape.axis(feet)).inflated(shape.radius)
    }
}
