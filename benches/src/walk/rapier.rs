//! `KinematicCharacterController`, with gravity only while airborne, which suits it best.

use glam::Vec3;
use octostep_controller::Input;
use rapier3d::control::{CharacterAutostep, CharacterLength, KinematicCharacterController};
use rapier3d::prelude::{Capsule, ColliderBuilder, PhysicsWorld, Pose, TriMeshFlags};

use super::{DT, Engine, HEIGHT, InternalEdges, MAX_SLOPE, RADIUS, STEP, Stance, motor};
use crate::subject::Subject;

const TO_CENTER: Vec3 = Vec3::new(0.0, HEIGHT / 2.0, 0.0);

struct Character {
    center: Vec3,
    rise: f32,
    is_grounded: bool,
}

impl Character {
    fn at(feet: Vec3) -> Self {
        Self { center: feet + TO_CENTER, rise: 0.0, is_grounded: false }
    }
}

pub struct Rapier {
    world: PhysicsWorld,
    controller: KinematicCharacterController,
    characters: Vec<Character>,
}

impl Rapier {
    pub fn new(subject: &Subject, edges: InternalEdges) -> anyhow::Result<Self> {
        let mut world = PhysicsWorld::new();
        let flags = match edges {
            InternalEdges::Ignored => TriMeshFlags::empty(),
            InternalEdges::Fixed => TriMeshFlags::FIX_INTERNAL_EDGES,
        };
        let (vertices, indices) = (subject.vertices.clone(), subject.indices.clone());
        world.insert_collider(ColliderBuilder::trimesh_with_flags(vertices, indices, flags)?, None);
        world.step();
        let controller = KinematicCharacterController {
            offset: CharacterLength::Absolute(0.01),
            autostep: Some(CharacterAutostep {
                max_height: CharacterLength::Absolute(STEP),
                min_width: CharacterLength::Absolute(0.1),
                include_dynamic_bodies: false,
            }),
            max_slope_climb_angle: MAX_SLOPE,
            min_slope_slide_angle: MAX_SLOPE,
            snap_to_ground: Some(CharacterLength::Absolute(STEP)),
            ..Default::default()
        };
        let characters = subject.plan.starts.iter().map(|(feet, _)| Character::at(*feet)).collect();
        Ok(Self { world, controller, characters })
    }
}

impl Engine for Rapier {
    fn tick(&mut self, inputs: &[Input]) -> anyhow::Result<()> {
        let queries = self.world.query_pipeline();
        let capsule = Capsule::new_y(HEIGHT / 2.0 - RADIUS, RADIUS);
        for (character, input) in self.characters.iter_mut().zip(inputs) {
            let wanted = motor(input, character.is_grounded, &mut character.rise) * DT;
            let pose = Pose::from_translation(character.center);
            let moved = self.controller.move_shape(DT, &queries, &capsule, &pose, wanted, |_| {});
            character.center += moved.translation;
            character.is_grounded = moved.grounded && character.rise <= 0.0;
        }
        Ok(())
    }

    fn stance(&self, character: usize) -> anyhow::Result<Stance> {
        let Character { center, is_grounded, .. } = self.characters[character];
        Ok(Stance { feet: center.as_dvec3() - TO_CENTER.as_dvec3(), is_grounded })
    }

    fn respawn(&mut self, character: usize, feet: Vec3) -> anyhow::Result<()> {
        self.characters[character] = Character::at(feet);
        Ok(())
    }
}
