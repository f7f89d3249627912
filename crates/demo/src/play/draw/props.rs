//! Where to draw the things that move, between two ticks.

use glam::{Quat, Vec3};
use macroquad::miniquad::RenderingBackend;
use octostep_controller::Eye;
use octostep_spatial::{ColliderId, Filter, Layers, Pose, Ray, Scene};

use super::gpu::{Instance, Model, Rgba};
use super::models;
use crate::game::{Ball, Crate, Game, MOST_NPCS, Npc};

const SHIRTS: [Rgba; 4] = [
    [0.85, 0.42, 0.08, 1.0],
    [0.1, 0.45, 0.75, 1.0],
    [0.75, 0.72, 0.65, 1.0],
    [0.55, 0.2, 0.6, 1.0],
];
const HIT: Rgba = [1.0, 0.03, 0.03, 1.0];
const BALL: Rgba = [0.9, 0.75, 0.05, 1.0];
const MARK: Rgba = [0.01, 0.01, 0.01, 0.9];
/// Metres over its surface at which a decal is drawn, so that the two don't flicker.
const DECAL_LIFT: f32 = 0.01;
/// Metres from the camera within which things have a soft shadow straight under them, which the sun can't give indoors.
const SHADOW_RANGE: f32 = 40.0;

pub struct Props {
    /// NPCs, crates and balls.
    pub solids: [Model; 3],
    /// Soft shadows and the marks of shots.
    pub decals: [Model; 2],
}

fn pose_between_ticks(scene: &Scene, id: ColliderId, blend: f32) -> Option<Pose> {
    Some(scene.previous_pose(id)?.interpolate(&scene.get(id)?.pose(), blend))
}

impl Props {
    pub fn new(context: &mut dyn RenderingBackend) -> Self {
        let mut model = |vertices: Vec<_>| Model::new(context, &vertices, MOST_NPCS);
        let solids = [
            models::capsule(0.3, 1.8),
            models::wooden_crate(),
            models::capsule(Ball::RADIUS, 2.0 * Ball::RADIUS),
        ];
        let decals = [models::disc(0.0), models::disc(1.0)];
        Self { solids: solids.map(&mut model), decals: decals.map(&mut model) }
    }

    pub fn place(&mut self, game: &Game, camera: Vec3, blend: f32) {
        for model in self.solids.iter_mut().chain(&mut self.decals) {
            model.instances.clear();
        }
        let Self { solids: [npcs, crates, balls], decals: [shadows, marks] } = self;
        let scene = &game.scene;
        let mut shade = |bottom: Vec3, radius: f32, own: &[ColliderId]| {
            let shadow = shadow_under(bottom, own, scene, camera);
            shadows.instances.extend(shadow.map(|shadow| shadow.scaled(radius)));
        };
        shade(game.player().eye.feet(blend), 0.5, &[]);
        let shirts = SHIRTS.into_iter().cycle();
        for ((npc, eye), shirt) in game.world.query::<(&Npc, &Eye)>().iter().zip(shirts) {
            let is_hurt = npc.hit_at.is_some_and(|time| scene.time() < time + 1.0);
            let feet = eye.feet(blend);
            npcs.instances.push(Instance::new(
                feet.into(),
                camera,
                if is_hurt { HIT } else { shirt },
            ));
            shade(feet, 0.55, &[]);
        }
        for &Crate { id, .. } in &mut game.world.query::<&Crate>() {
            let pose = pose_between_ticks(scene, id, blend).unwrap_or_default();
            crates.instances.push(Instance::new(pose, camera, [1.0; 4]));
            shade(pose.translation, 0.85, &[id]);
        }
        for ball in &mut game.world.query::<&Ball>() {
            let bottom = ball.previous.lerp(ball.flight.position, blend) - Vec3::Y * Ball::RADIUS;
            balls.instances.push(Instance::new(bottom.into(), camera, BALL));
            shade(bottom, 0.22, &[]);
        }
        for mark in &game.marks {
            let Some(pose) = pose_between_ticks(scene, mark.collider, blend) else { continue };
            let place =
                lying_on(pose.transform_point(mark.point), pose.transform_vector(mark.normal));
            marks.instances.push(Instance::new(place, camera, MARK).scaled(0.06));
        }
    }
}

/// It fades with the height over the ground.
fn shadow_under(bottom: Vec3, own: &[ColliderId], scene: &Scene, camera: Vec3) -> Option<Instance> {
    if bottom.distance(camera) > SHADOW_RANGE {
        return None;
    }
    let down = Ray::new(bottom + Vec3::Y * 2.0 * DECAL_LIFT, Vec3::NEG_Y);
    let hit = scene.cast_ray(down, &Filter::ALL.on_layers(!Layers::CHARACTERS).without(own))?;
    let darkness = 0.6 / (1.0 + hit.distance / 2.0);
    Some(Instance::new(lying_on(hit.point, hit.normal), camera, [0.0, 0.0, 0.0, darkness]))
}

fn lying_on(point: Vec3, normal: Vec3) -> Pose {
    Pose::new(point + normal * DECAL_LIFT, Quat::from_rotation_arc(Vec3::Y, normal.normalize()))
}
