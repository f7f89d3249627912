//! The textbook method, on our own octree: move, then push a chain of spheres out, in substeps.

use glam::Vec3;
use octostep_controller::Input;
use octostep_spatial::{Octree, Sphere};

use super::{DT, Engine, GRAVITY, HEIGHT, MAX_SLOPE, RADIUS, Stance, motor};
use crate::subject::Subject;

const SPHERES: u8 = 8;
const SUBSTEPS: u8 = 4;

pub struct Spheres {
    octree: Octree,
    /// Feet, rising speed, and whether grounded.
    characters: Vec<(Vec3, f32, bool)>,
}

impl Spheres {
    pub fn new(subject: &Subject) -> anyhow::Result<Self> {
        let characters = subject.plan.starts.iter().map(|(feet, _)| (*feet, 0.0, false)).collect();
        Ok(Self { octree: Octree::new(&subject.triangles)?, characters })
    }
}

impl Engine for Spheres {
    fn tick(&mut self, inputs: &[Input]) -> anyhow::Result<()> {
        let min_flatness = libm::cosf(MAX_SLOPE);
        for ((feet, rise, is_grounded), input) in self.characters.iter_mut().zip(inputs) {
            // It knows the ground only by being pushed out of it, so it must always press down.
            let velocity =
                motor(input, *is_grounded, rise) - Vec3::Y * GRAVITY * DT * f32::from(*rise == 0.0);
            *is_grounded = false;
            for _ in 0..SUBSTEPS {
                *feet += velocity * (DT / f32::from(SUBSTEPS));
                for sphere in 0..SPHERES {
                    let height = RADIUS
                        + (HEIGHT - 2.0 * RADIUS) * f32::from(sphere) / f32::from(SPHERES - 1);
                    if let Some(hit) =
                        self.octree.deepest_contact(Sphere::new(*feet + Vec3::Y * height, RADIUS))
                    {
                        *feet += hit.normal * hit.depth;
                        *is_grounded |= hit.normal.y >= min_flatness && *rise <= 0.0;
                    }
                }
            }
        }
        Ok(())
    }

    fn stance(&self, character: usize) -> anyhow::Result<Stance> {
        let (feet, _, is_grounded) = self.characters[character];
        Ok(Stance { feet: feet.as_dvec3(), is_grounded })
    }

    fn respawn(&mut self, character: usize, feet: Vec3) -> anyhow::Result<()> {
        self.characters[character] = (feet, 0.0, false);
        Ok(())
    }
}
