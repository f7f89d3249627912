//! `CharacterVirtual` with `ExtendedUpdate`, driven as Jolt's own sample drives it.

use glam::{DVec3, Vec3};
use octostep_controller::{Button, Input};
use octostep_spatial::Aabb;
use oxijolt::{
    BodySettings, CharacterId, CharacterSettings, ExtendedUpdateSettings, GroundState,
    PhysicsWorld, Quat, QueryFilter, RVec3, Shape, WorldSettings,
};
use testbed::walk::Plan;

use super::{
    DT, Engine, GRAVITY, HEIGHT, InternalEdges, JUMP_SPEED, MAX_SLOPE, RADIUS, STEP, Stance,
    Stepwise,
};
use crate::subject::Subject;

/// Jolt holds its shape this far over its position, and keeps this gap to what it touches.
const PADDING: f64 = 0.02;

pub struct Jolt {
    pub world: PhysicsWorld,
    pub characters: Vec<CharacterId>,
    /// The bindings refuse a mesh far from the origin, so Jolt gets the level recentred.
    pub origin: Vec3,
    update: ExtendedUpdateSettings,
}

pub fn position(point: Vec3) -> RVec3 {
    RVec3::new(point.x, point.y, point.z)
}

impl Jolt {
    /// Characters like ours, which ignore each other.
    pub fn character(edges: InternalEdges) -> anyhow::Result<CharacterSettings<'static>> {
        Ok(CharacterSettings::humanoid(HEIGHT, RADIUS)?
            .max_slope_angle(MAX_SLOPE)
            .supporting_volume(Vec3::Y.into(), -RADIUS)
            .enhanced_internal_edge_removal(edges == InternalEdges::Fixed))
    }

    pub fn new(
        subject: &Subject,
        plan: &Plan,
        character: &CharacterSettings,
    ) -> anyhow::Result<Self> {
        let mut world = PhysicsWorld::new(WorldSettings::default().single_threaded())?;
        let origin = (Aabb::from_points(subject.vertices.iter().copied()).center() / 1000.0)
            .round()
            * 1000.0;
        let vertices: Vec<_> =
            subject.vertices.iter().map(|&vertex| (vertex - origin).into()).collect();
        let (mesh, _) = Shape::new_mesh(&vertices, &subject.indices)?;
        world.create_body(&mesh, &BodySettings::new_static())?;
        let characters = plan.starts.iter().map(|(feet, _)| {
            world.create_character(character, position(*feet - origin), Quat::IDENTITY)
        });
        let characters = characters.collect::<Result<_, _>>()?;
        world.optimize_broad_phase();
        let update = ExtendedUpdateSettings::default()
            .walk_stairs_step_up((Vec3::Y * STEP).into())
            .stick_to_floor_step_down((Vec3::NEG_Y * STEP).into());
        Ok(Self { world, characters, origin, update })
    }

    /// Moves a character at a horizontal `velocity`, and up or down as gravity and `jump` have it.
    pub fn walk(&mut self, character: usize, velocity: Vec3, jump: Button) -> anyhow::Result<()> {
        let id = self.characters[character];
        let character = self.world.character(id)?;
        let mut rise = character.linear_velocity().y;
        if character.ground_state() == GroundState::OnGround && rise < 0.1 {
            rise = if jump == Button::Pressed { JUMP_SPEED } else { 0.0 };
        }
        // Its velocity isn't clipped by collisions, so a long slide needs a terminal speed.
        let velocity = velocity.with_y((rise - GRAVITY * DT).max(-55.0));
        self.world.character_mut(id)?.set_linear_velocity(velocity.into())?;
        let gravity = (Vec3::NEG_Y * GRAVITY).into();
        Ok(self.world.update_character(id, DT, gravity, &self.update, &QueryFilter::new())?)
    }
}

impl Stepwise for Jolt {
    fn step(&mut self, character: usize, input: &Input) -> anyhow::Result<()> {
        self.walk(character, input.wish.vector(), input.jump)
    }
}

impl Engine for Jolt {
    fn tick(&mut self, inputs: &[Input]) -> anyhow::Result<()> {
        inputs.iter().enumerate().try_for_each(|(character, input)| self.step(character, input))
    }

    fn stance(&self, character: usize) -> anyhow::Result<Stance> {
        let character = self.world.character(self.characters[character])?;
        let RVec3 { x, y, z } = character.position();
        // Half the padding is credited, so that the gap it keeps on purpose isn't hovering.
        let feet =
            Vec3::new(x, y, z).as_dvec3() + self.origin.as_dvec3() + DVec3::Y * (PADDING / 2.0);
        Ok(Stance { feet, is_grounded: character.ground_state() == GroundState::OnGround })
    }

    fn respawn(&mut self, character: usize, feet: Vec3) -> anyhow::Result<()> {
        let mut character = self.world.character_mut(self.characters[character])?;
        character.set_position(position(feet - self.origin))?;
        Ok(character.set_linear_velocity(Vec3::ZERO.into())?)
    }
}
