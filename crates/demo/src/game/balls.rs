//! Balls that bounce, by sphere casts.

use glam::Vec3;
use octostep_controller::hecs::Entity;
use octostep_spatial::{Cast, Filter, Layers, Ray, Scene, Sphere, StartOverlap};

use super::Game;

const THROW_SPEED: f32 = 18.0;
const GRAVITY: f32 = 15.0;
/// The share of its speed into a surface that a ball keeps, and of its speed along one that it loses a second.
const BOUNCE: f32 = 0.65;
const ROLLING_DRAG: f32 = 1.0;
/// Seconds.
const LIFE: f64 = 30.0;
const BOUNCES_A_TICK: usize = 3;

pub struct Ball {
    pub position: Vec3,
    pub previous: Vec3,
    velocity: Vec3,
    thrown_at: f64,
}

impl Ball {
    pub const RADIUS: f32 = 0.12;

    fn advance(&mut self, scene: &Scene, filter: &Filter, dt: f32) {
        self.previous = self.position;
        // The level comes last, so that nobody treads a ball into the floor.
        for filter in [filter, &filter.on_layers(!Layers::CHARACTERS)] {
            if let Some(hit) =
                scene.deepest_contact(Sphere::new(self.position, Self::RADIUS), filter)
            {
                self.position += hit.normal * hit.depth;
            }
        }
        self.velocity.y -= GRAVITY * dt;
        let mut left = dt;
        for _ in 0..BOUNCES_A_TICK {
            let cast = Cast::new(Sphere::new(self.position, Self::RADIUS), self.velocity * left);
            let Some(hit) =
                scene.cast(cast.with_start_overlap(StartOverlap::IgnoreIfLeaving), filter)
            else {
                self.position += cast.motion;
                return;
            };
            let time = hit.distance / self.velocity.length();
            self.position += self.velocity * time;
            left -= time;
            let into = self.velocity.project_onto_normalized(hit.normal);
            self.velocity = (self.velocity - into) * (1.0 - ROLLING_DRAG * dt) - into * BOUNCE;
        }
    }
}

impl Game {
    pub(super) fn throw_ball(&mut self, sight: Ray) {
        let body = self.player().state.body.clone();
        let ground =
            body.ground().and_then(|it| self.scene.velocity_at(it.target.collider, it.point));
        let velocity = sight.direction * THROW_SPEED + body.velocity + ground.unwrap_or_default();
        self.world.spawn((Ball {
            position: sight.origin,
            previous: sight.origin,
            velocity,
            thrown_at: self.scene.time(),
        },));
    }

    pub(super) fn move_balls(&mut self) {
        let thrower = self.player().state.body.collider;
        let mut spent = Vec::new();
        for (entity, ball) in self.world.query_mut::<(Entity, &mut Ball)>() {
            ball.advance(&self.scene, &Filter::ALL.without(thrower.as_slice()), self.dt);
            if self.scene.time() > ball.thrown_at + LIFE {
                spent.push(entity);
            }
        }
        for entity in spent {
            self.world.despawn(entity).ok();
        }
    }
}
