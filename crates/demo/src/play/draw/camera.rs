use glam::Vec3;
use macroquad::camera::Camera3D;
use octostep_controller::camera_boom;
use octostep_spatial::{Filter, Layers, Sphere};

use crate::play::Overlay;
use crate::play::controls::Controls;
use crate::play::playthrough::Playthrough;

/// Metres behind the eye, in third person, and the room that the camera needs there.
const BOOM: f32 = 3.5;
const LENS: f32 = 0.12;

/// macroquad has a glam of its own.
pub fn theirs(vector: Vec3) -> macroquad::math::Vec3 {
    vector.to_array().into()
}

/// Everything is drawn relative to `position`, so that nothing shakes far from the origin.
pub struct Camera {
    pub position: Vec3,
    pub lens: Camera3D,
}

impl Camera {
    pub fn new(play: &Playthrough, controls: &Controls) -> Self {
        let mut position = play.game.player().eye.position(play.clock.blend());
        let forward = controls.view.forward(Vec3::Y);
        if controls.overlays.contains(&Overlay::Capsule) {
            let walls = Filter::ALL.on_layers(!Layers::CHARACTERS);
            position =
                camera_boom(&play.game.scene, Sphere::new(position, LENS), -forward * BOOM, &walls);
        }
        let lens = Camera3D {
            position: theirs(Vec3::ZERO),
            target: theirs(forward),
            up: theirs(Vec3::Y),
            fovy: controls.field_of_view.to_radians(),
            z_near: 0.06,
            z_far: 3000.0,
            ..Camera3D::default()
        };
        Self { position, lens }
    }
}
