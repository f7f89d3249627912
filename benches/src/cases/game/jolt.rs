//! Jolt's characters among sensors and kinematic bodies.
//!
//! Nothing here is a dynamic body, so the physics world is never stepped. A character's update finds its
//! contacts with the sensors, and Jolt isn't charged for turning those into entries and exits.

use glam::Vec3;
use octostep_controller::{Input, MotorSettings};
use oxijolt::{Activation, BodyId, BodySettings, GroundState, InnerBody, ObjectLayer, Shape};
use testbed::walk::Plan;

use super::fixtures::{Fixtures, PLATFORM_HALF_SIZE, Platform, TRIGGER_HALF_SIZE};
use crate::subject::Subject;
use crate::walk::{DT, Engine, HEIGHT, InternalEdges, Jolt, RADIUS, Stance, jolt_position};

/// Ticks. Moves only ever widen the broad phase's boxes, so it has to be rebuilt now and then. From 1 to
/// 24 the time falls by 3%.
const REBUILD_EVERY: u32 = 24;

/// How Jolt's characters find each other.
#[derive(Clone, Copy, PartialEq)]
pub enum Blocking {
    /// Each carries a kinematic body, which the others find in the broad phase. This is the faster.
    InnerBodies,
    /// Each tests all the others.
    CharacterList,
}

pub struct JoltGame<'a> {
    jolt: Jolt,
    platforms: Vec<(BodyId, &'a Platform)>,
    /// Each character's horizontal velocity, relative to its ground.
    velocities: Vec<Vec3>,
    ticks: u32,
}

impl<'a> JoltGame<'a> {
    pub fn new(
        subject: &Subject,
        plan: &Plan,
        fixtures: &'a Fixtures,
        blocking: Blocking,
    ) -> anyhow::Result<Self> {
        let capsule = Shape::new_capsule(HEIGHT / 2.0 - RADIUS, RADIUS)?;
        let character = Jolt::character(InternalEdges::Ignored)?;
        let character = match blocking {
            Blocking::InnerBodies => character
                .inner_body(Some(InnerBody { shape: &capsule, object_layer: ObjectLayer::MOVING })),
            Blocking::CharacterList => character.collide_with_characters(true),
        };
        let mut jolt = Jolt::new(subject, plan, &character)?;
        let trigger = Shape::new_box(TRIGGER_HALF_SIZE.into())?;
        for &center in &fixtures.triggers {
            let sensor = BodySettings::new_static().sensor(true);
            jolt.world
                .create_body(&trigger, &sensor.position(jolt_position(center - jolt.origin)))?;
        }
        let slab = Shape::new_box(PLATFORM_HALF_SIZE.into())?;
        let mut platforms = Vec::new();
        for platform in &fixtures.platforms {
            let center = jolt_position(platform.center_at(0.0) - jolt.origin);
            let body =
                jolt.world.create_body(&slab, &BodySettings::new_kinematic().position(center))?;
            platforms.push((body, platform));
        }
        Ok(Self { jolt, platforms, velocities: vec![Vec3::ZERO; plan.starts.len()], ticks: 0 })
    }

    fn move_platforms(&mut self) -> anyhow::Result<()> {
        let time = self.ticks as f32 * DT;
        for &(id, platform) in &self.platforms {
            let [before, now] = [time - DT, time].map(|time| platform.center_at(time));
            let mut body = self.jolt.world.body_mut(id)?;
            body.set_position(jolt_position(now - self.jolt.origin), Activation::DontActivate)?;
            body.set_linear_velocity(((now - before) / DT).into())?;
        }
        Ok(())
    }

    /// Accelerates a character toward its wish about as our default motor does, and moves it.
    fn step(&mut self, character: usize, input: &Input) -> anyhow::Result<()> {
        let MotorSettings { acceleration, damping, air_acceleration, .. } =
            MotorSettings::default();
        let (velocity, wish) = (&mut self.velocities[character], input.wish.vector());
        let state = self.jolt.world.character(self.jolt.characters[character])?;
        let (acceleration, carried) = match state.ground_state() {
            GroundState::OnGround => {
                (acceleration + damping * velocity.distance(wish), state.ground_velocity().into())
            }
            _ => (air_acceleration, Vec3::ZERO),
        };
        *velocity = velocity.move_towards(wish, acceleration * DT);
        self.jolt.walk(character, *velocity + carried, input.jump)
    }
}

impl Engine for JoltGame<'_> {
    fn tick(&mut self, inputs: &[Input]) -> anyhow::Result<()> {
        if self.ticks.is_multiple_of(REBUILD_EVERY) {
            self.jolt.world.optimize_broad_phase();
        }
        self.ticks += 1;
        self.move_platforms()?;
        inputs.iter().enumerate().try_for_each(|(character, input)| self.step(character, input))
    }

    fn stance(&self, character: usize) -> anyhow::Result<Stance> {
        self.jolt.stance(character)
    }

    fn respawn(&mut self, character: usize, feet: Vec3) -> anyhow::Result<()> {
        self.velocities[character] = Vec3::ZERO;
        self.jolt.respawn(character, feet)
    }
}
