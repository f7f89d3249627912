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
/// Metres from the camera within which things have a soft shadow straight under them, which the sun can't give indoors.
const SHADOW_RANGE: f32 = 40.0;

pub struct Props {
    /// NPCs, crates and balls.
    pub solids: [Model; 3],
    /// Soft shadows and the marks of shots.
    pub decals: [Model; 2],
}

pub fn pose_between_ticks(scene: &Scene, id: ColliderId, blend: f32) -> Option<Pose> {
    Some(scene.previous_pose(id)?.interpolate(&scene.get(id)?.pose(), blend))
}

impl Props {
    pub fn new(context: &mut dyn RenderingBackend) -> Self {
        let solids = [
            models::capsule(0.3, 1.8),
            models::wooden_crate(),
            models::capsule(Ball::RADIUS, 2.0 * Ball::RADIUS),
        ];
        let mut model = |vertices: Vec<_>| Model::new(context, &vertices, MOST_NPCS);
        Self {
            solids: solids.map(&mut model),
            decals: [models::disc(0.0), models::disc(1.0)].map(&mut model),
        }
    }

    pub fn place(&mut self, game: &Game, camera: Vec3, blend: f32) {
        self.solids.iter_mut().chain(&mut self.decals).for_each(|model| model.instances.clear());
        let (Self { solids: [npcs, crates, balls], decals: [shadows, marks] }, scene) =
            (self, &game.scene);
        let decal = |point: Vec3, normal: Vec3, tint| {
            Instance::new(
                Pose::new(
                    point + normal * 0.01,
                    Quat::from_rotation_arc(Vec3::Y, normal.normalize()),
                ),
                camera,
                tint,
            )
        };
        let mut shade = |bottom: Vec3, radius: f32, own: &[ColliderId]| {
            let (down, ground) = (
                Ray::new(bottom + Vec3::Y * 0.02, Vec3::NEG_Y),
                Filter::ALL.on_layers(!Layers::CHARACTERS),
            );
            if bottom.distance(camera) < SHADOW_RANGE
                && let Some(hit) = scene.cast_ray(down, &ground.without(own))
            {
                shadows.instances.push(
                    decal(hit.point, hit.normal, [0.0, 0.0, 0.0, 0.6 / (1.0 + hit.distance / 2.0)])
                        .scaled(radius),
                );
            }
        };
        shade(game.player().eye.feet(blend), 0.5, &[]);
        for ((npc, eye), shirt) in
            game.world.query::<(&Npc, &Eye)>().iter().zip(SHIRTS.into_iter().cycle())
        {
            let tint =
                if npc.hit_at.is_some_and(|time| scene.time() < time + 1.0) { HIT } else { shirt };
            npcs.instances.push(Instance::new(eye.feet(blend).into(), camera, tint));
            shade(eye.feet(blend), 0.55, &[]);
        }
        for it in &mut game.world.query::<&Crate>() {
            let pose = pose_between_ticks(scene, it.id, blend).unwrap_or_default();
            crates.instances.push(Instance::new(pose, camera, [1.0; 4]));
            shade(pose.translation, 0.85, &[it.id]);
        }
        for ball in &mut game.world.query::<&Ball>() {
            let bottom = ball.previous.lerp(ball.position, blend) - Vec3::Y * Ball::RADIUS;
            balls.instances.push(Instance::new(bottom.into(), camera, [0.9, 0.75, 0.05, 1.0]));
            shade(bottom, 0.22, &[]);
        }
        for (mark, pose) in game
            .marks
            .iter()
            .filter_map(|it| Some((it, pose_between_ticks(scene, it.collider, blend)?)))
        {
            marks.instances.push(
                decal(
                    pose.transform_point(mark.point),
                    pose.transform_vector(mark.normal),
                    [0.01, 0.01, 0.01, 0.9],
                )
                .scaled(0.06),
            );
        }
    }
}
