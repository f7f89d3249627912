//! Balls that are thrown, and that bounce until their time is up.

use glam::Vec3;
use octostep_controller::hecs::Entity;
use octostep_spatial::{Filter, Projectile, Ray};

use super::Game;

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
}

impl Game {
    pub(super) fn throw_ball(&mut self, sight: Ray) {
        let body = self.player().state.body.clone();
        let ground =
            body.ground().and_then(|it| self.scene.velocity_at(it.target.collider, it.point));
        let velocity = sight.direction * THROW_SPEED + body.velocity + ground.unwrap_or_default();
        let mut flight = Projectile::new(sight.origin, velocity, Ball::RADIUS);
        (flight.gravity, flight.restitution, flight.friction) =
            (Vec3::NEG_Y * GRAVITY, RESTITUTION, FRICTION);
        self.world.spawn((Ball { flight, previous: sight.origin, thrown_at: self.scene.time() },));
    }

    pub(super) fn move_balls(&mut self) {
        let thrower = self.player().state.body.collider;
        let mut spent = Vec::new();
        for (entity, ball) in self.world.query_mut::<(Entity, &mut Ball)>() {
            ball.previous = ball.flight.position;
            let step =
                ball.flight.step(&self.scene, &Filter::ALL.without(thrower.as_slice()), self.dt);
            if step.is_err() || self.scene.time() > ball.thrown_at + LIFE {
                spent.push(entity);
            }
        }
        for entity in spent {
            self.world.despawn(entity).ok();
        }
    }
}
