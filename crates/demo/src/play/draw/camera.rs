//! The eye, or a camera on a boom behind it.

use glam::Vec3;
use macroquad::camera::Camera3D;
use macroquad::window::{screen_height, screen_width};
use octostep_controller::camera_boom;
use octostep_spatial::{Filter, Layers, Sphere};

use crate::overlay::Overlay;
use crate::play::app::App;

/// Metres behind the eye, in third person, and the room that the camera needs there.
const BOOM: f32 = 3.5;
const LENS: f32 = 0.12;
/// Metres to the near plane.
pub const NEAR: f32 = 0.06;
/// Degrees. On an upright phone a taller view would be mostly sky and feet.
const TALLEST_VIEW: f32 = 100.0;

/// macroquad has a glam of its own.
pub fn theirs(vector: Vec3) -> macroquad::math::Vec3 {
    vector.to_array().into()
}

/// Everything is drawn relative to `position`, so that nothing shakes far from the origin.
pub struct Camera {
    pub position: Vec3,
    pub forward: Vec3,
    /// Metres that a point of the screen covers, a metre away.
    pub point_size: f32,
    pub lens: Camera3D,
}

impl Camera {
    pub fn new(App { play, controls, preferences, .. }: &App) -> Self {
        let mut position = play.game.player().eye.position(play.clock.blend());
        let forward = controls.view.forward(Vec3::Y);
        if preferences.overlays.contains(&Overlay::Capsule) {
            let walls = Filter::ALL.on_layers(!Layers::CHARACTERS);
            position =
                camera_boom(&play.game.scene, Sphere::new(position, LENS), -forward * BOOM, &walls);
        }
        let slope = |degrees: f32| libm::tanf(degrees.to_radians() / 2.0);
        let wanted = slope(preferences.looking.field_of_view);
        let upward =
            (wanted * screen_height() / screen_width()).min(slope(TALLEST_VIEW)).max(wanted);
        let lens = Camera3D {
            position: theirs(Vec3::ZERO),
            target: theirs(forward),
            up: theirs(Vec3::Y),
            fovy: 2.0 * libm::atanf(upward),
            z_near: NEAR,
            z_far: 3000.0,
            ..Camera3D::default()
        };
        Self { position, forward, point_size: 2.0 * upward / screen_height(), lens }
    }
}
