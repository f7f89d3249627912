//! Crates that slide, fall, ride and are carried, but never tumble.

use glam::Vec3;
use octostep_controller::Mover;
use octostep_controller::hecs::{Entity, World};
use octostep_level::Level;
use octostep_spatial::{
    Aabb, Collider, ColliderId, Filter, Layers, OrientedBox, Placed, Pose, Ray, Scene, SceneError,
};

const GRAVITY: f32 = 30.0;
/// Metres a second, and metres a second lost in a second.
const PUSH_SPEED: f32 = 2.5;
const FRICTION: f32 = 8.0;
/// Metres from the eye at which one is held, and at which it is dropped.
const HOLD_DISTANCE: f32 = 1.9;
const DROP_DISTANCE: f32 = 4.0;
/// The share of the way to the hands that it covers in a second.
const PULL: f32 = 12.0;
/// The rise of a normal above which a crate rests on a surface, and under which a character pushes it.
const RESTS: f32 = 0.8;
const PUSHES: f32 = 0.3;

pub struct Crate {
    pub id: ColliderId,
    home: Pose,
    velocity: Vec3,
    resting_on: Option<ColliderId>,
}

pub fn spawn(level: &Level, world: &mut World, scene: &mut Scene) -> anyhow::Result<()> {
    let is_crate =
        |name: &str| name.split('.').next().is_some_and(|stem| stem.eq_ignore_ascii_case("crate"));
    for node in level.nodes.iter().filter(|node| node.triangles.is_empty() && is_crate(&node.name))
    {
        let id = scene
            .insert(Collider::solid(Aabb::from_center(Vec3::ZERO, Crate::HALF_SIZE)), node.pose)?;
        world.spawn((Crate { id, home: node.pose, velocity: Vec3::ZERO, resting_on: None },));
    }
    Ok(())
}

impl Crate {
    pub const HALF_SIZE: Vec3 = Vec3::splat(0.4);

    pub fn pose(&self, scene: &Scene) -> Pose {
        scene.get(self.id).map_or(self.home, Placed::pose)
    }

    /// Where it gets to in this tick.
    fn advance(&mut self, scene: &Scene, dt: f32) -> Pose {
        let own = [self.id];
        let others = Filter::ALL.without(&own);
        let solids = others.on_layers(!Layers::CHARACTERS);
        let mut pose = self.pose(scene);
        if let Some(ground) = self.resting_on.take().and_then(|id| scene.get(id)) {
            ride(&mut pose, ground, scene, &solids, dt);
        }
        pose.translation += scene.push_out(shape(&pose), &solids);
        self.velocity.y -= GRAVITY * dt;
        pose.translation += scene.slide(shape(&pose), self.velocity * dt, &others, |hit| {
            self.velocity -= hit.normal * self.velocity.dot(hit.normal).min(0.0);
            self.resting_on =
                self.resting_on.or((hit.normal.y > RESTS).then_some(hit.target.collider));
        });
        if self.resting_on.is_some() {
            self.velocity = self.velocity.move_towards(Vec3::ZERO, FRICTION * dt);
        }
        pose
    }
}

/// Moves and turns with the ground.
fn ride(pose: &mut Pose, ground: &Placed, scene: &Scene, solids: &Filter, dt: f32) {
    let now = ground.pose();
    let before = scene.previous_pose(ground.id()).unwrap_or(now);
    let carry = |point: Vec3| {
        if now == before {
            point
        } else {
            now.transform_point(before.inverse_transform_point(point))
        }
    };
    let belt = now.transform_vector(ground.collider().surface_velocity) * dt;
    let turned = carry(pose.translation + Vec3::X) - carry(pose.translation);
    let motion = carry(pose.translation) - pose.translation + belt;
    pose.translation += scene.slide(shape(pose), motion, &solids.without(&[ground.id()]), |_| {});
    if now.rotation != before.rotation {
        *pose = pose.turned(Vec3::Y, libm::atan2f(-turned.z, turned.x));
    }
}

fn shape(pose: &Pose) -> OrientedBox {
    OrientedBox::new(pose.translation, Crate::HALF_SIZE, pose.rotation)
}

/// The crate whose collider this is.
pub fn find(world: &World, collider: ColliderId) -> Option<Entity> {
    let mut crates = world.query::<(Entity, &Crate)>();
    crates.iter().find(|(_, a_crate)| a_crate.id == collider).map(|(entity, _)| entity)
}

/// The player, as one who may be carrying a crate.
pub struct Carrier<'a> {
    pub held: &'a mut Option<Entity>,
    pub sight: Ray,
    pub ground: Option<ColliderId>,
}

/// One that falls below `lowest` goes back to where it started.
pub fn advance(
    world: &mut World,
    scene: &mut Scene,
    Carrier { held, sight, ground }: Carrier,
    lowest: f32,
    dt: f32,
) -> Result<(), SceneError> {
    for (entity, a_crate) in world.query_mut::<(Entity, &mut Crate)>() {
        let position = a_crate.pose(scene).translation;
        // Nobody lifts the crate that they stand on.
        held.take_if(|&mut held| {
            held == entity
                && (ground == Some(a_crate.id) || position.distance(sight.origin) > DROP_DISTANCE)
        });
        if *held == Some(entity) {
            a_crate.velocity = (sight.point_at(HOLD_DISTANCE) - position) * PULL.min(dt.recip());
        }
        let pose = a_crate.advance(scene, dt);
        if pose.translation.y < lowest {
            a_crate.velocity = Vec3::ZERO;
            scene.teleport(a_crate.id, a_crate.home)?;
        } else {
            scene.move_to(a_crate.id, pose)?;
        }
    }
    Ok(())
}

/// Sets moving those that a character has walked into.
pub fn take_pushes(world: &World) {
    let mut crates = world.query::<&mut Crate>();
    let mut crates: Vec<_> = crates.iter().collect();
    for mover in &mut world.query::<&Mover>() {
        for contact in mover.report().contacts.iter().filter(|it| it.normal.y.abs() < PUSHES) {
            if let Some(a_crate) = crates.iter_mut().find(|it| it.id == contact.target.collider) {
                let way = -contact.normal.with_y(0.0).normalize();
                let speed = (contact.speed + 1.0).min(PUSH_SPEED);
                a_crate.velocity += way * (speed - a_crate.velocity.dot(way)).max(0.0);
            }
        }
    }
}
