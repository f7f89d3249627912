//! Balls that are thrown, and that bounce until their time is up.

use glam::Vec3;
use octostep_controller::Body;
use octostep_controller::hecs::{Entity, World};
use octostep_spatial::{ColliderId, Filter, Projectile, Ray, Scene};

const THROW_SPEED: f32 = 18.0;
const GRAVITY: f32 = 15.0;
const RESTITUTION: f32 = 0.65;
const FRICTION: f32 = 0.15;
/// Seconds.
const LIFE: f64 = 30.0;

pub struct Ball {
    pub flight: Projectile,
    pub previous: Vec3,
    thrown_at: f64,
}

impl Ball {
    pub const RADIUS: f32 = 0.12;

    pub fn thrown(thrower: &Body, sight: Ray, scene: &Scene) -> Self {
        let ground =
            thrower.ground().and_then(|it| scene.velocity_at(it.target.collider, it.point));
        let velocity =
            sight.direction * THROW_SPEED + thrower.velocity + ground.unwrap_or_default();
        let mut flight = Projectile::new(sight.origin, velocity, Self::RADIUS);
        (flight.gravity, flight.restitution, flight.friction) =
            (Vec3::NEG_Y * GRAVITY, RESTITUTION, FRICTION);
        Self { flight, previous: sight.origin, thrown_at: scene.time() }
    }
}

/// They pass through `thrower`.
pub fn advance(world: &mut World, scene: &Scene, thrower: Option<ColliderId>, dt: f32) {
    let mut spent = Vec::new();
    for (entity, ball) in world.query_mut::<(Entity, &mut Ball)>() {
        ball.previous = ball.flight.position;
        let step = ball.flight.step(scene, &Filter::ALL.without(thrower.as_slice()), dt);
        if step.is_err() || scene.time() > ball.thrown_at + LIFE {
            spent.push(entity);
        }
    }
    for entity in spent {
        world.despawn(entity).ok();
    }
}
