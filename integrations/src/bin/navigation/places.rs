//! Picks random places on a navmesh.

use fastrand::Rng;
use octostep_controller::glam::Vec3;
use octostep_controller::spatial::Scene;
use octostep_controller::{Body, BodySettings};

use crate::islands::Island;
use crate::navmesh::{Navmesh, Patch, Place};

/// A part of a navmesh, in which every square metre is as likely as any other.
pub struct Places {
    /// Each patch, after the area of it and of all before it.
    patches: Vec<(f64, Patch)>,
}

impl Places {
    pub fn anywhere(navmesh: &Navmesh) -> Self {
        Self::among(navmesh.patches().iter())
    }

    pub fn on(navmesh: &Navmesh, island: Island) -> Self {
        Self::among(navmesh.patches().iter().filter(|patch| patch.island == island))
    }

    fn among<'a>(patches: impl Iterator<Item = &'a Patch>) -> Self {
        let mut area = 0.0;
        let patches = patches.map(|&patch| {
            area += f64::from(patch.triangle.area());
            (area, patch)
        });
        Self { patches: patches.collect() }
    }

    /// In square metres.
    pub fn area(&self) -> f64 {
        self.patches.last().map_or(0.0, |&(area, _)| area)
    }

    pub fn pick(&self, rng: &mut Rng) -> Place {
        let share = rng.f64() * self.area();
        let index = self.patches.partition_point(|&(area, _)| area < share);
        let Patch { triangle, polygon, island } = self.patches[index].1;
        let [a, b, c] = triangle.corners();
        // The square root spreads the points evenly. Without it they would gather at `a`.
        let position = a.lerp(b.lerp(c, rng.f32()), rng.f32().sqrt());
        Place { position, polygon, island }
    }
}

/// Where the body's feet are when it stands at a place, if it can. A navmesh is only near the ground.
pub fn footing(place: Place, body: &BodySettings, scene: &Scene) -> Option<Vec3> {
    // Low tries suit low ceilings, and high ones suit stairs and slopes.
    let lowered = [0.0, 0.125, 0.25, 0.5].into_iter().find_map(|share| {
        let lifted = Body::at(place.position + Vec3::Y * body.height * share);
        lifted.find_floor(body, scene, body.height)
    });
    // A simplified outline can come a little nearer to a wall than the radius.
    let beside = || Body::at(place.position).nearest_floor(body, scene, 2.0 * body.radius);
    Some(lowered.or_else(beside)?.as_vec3())
}
