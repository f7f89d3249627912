//! The overlays' lines, as ribbons that face the eye. OpenGL's own are a pixel wide on any screen.

use glam::Vec3;
use macroquad::math::Vec2;
use macroquad::models::{Mesh, Vertex, draw_mesh};
use octostep_spatial::LineKind;

use super::camera::{Camera, NEAR, theirs};
use crate::play::app::App;
use crate::play::overlays::{self, color_of};

/// Lines a frame. More would stall the window and show nothing but colour.
const MOST_LINES: usize = 120_000;
/// Lines in a mesh, which is as many as macroquad draws at once.
const BATCH: usize = 800;
/// Metres by which lines are drawn toward the eye for each metre away, so that surfaces don't hide them.
const LIFT: f32 = 0.004;

pub fn draw(app: &App, camera: &Camera) {
    let mut mesh = Mesh { vertices: Vec::new(), indices: Vec::new(), texture: None };
    let mut budget = 0..MOST_LINES;
    for &overlay in &app.preferences.overlays {
        overlays::lines(overlay, app, &mut |from, to, kind| {
            if budget.next().is_none() {
                return;
            }
            let first = mesh.vertices.len() as u16;
            mesh.vertices.extend(ribbon([from, to], kind, camera));
            mesh.indices.extend([0, 1, 2, 2, 1, 3].map(|corner| first + corner));
            if mesh.vertices.len() == 4 * BATCH {
                draw_mesh(&mesh);
                mesh.vertices.clear();
                mesh.indices.clear();
            }
        });
    }
    draw_mesh(&mesh);
}

fn ribbon(ends: [Vec3; 2], kind: LineKind, camera: &Camera) -> [Vertex; 4] {
    let [from, to] = ends.map(|end| end - camera.position);
    let nearest = from.dot(camera.forward).min(to.dot(camera.forward));
    let (points_wide, nearer) = match kind {
        // Brought right up to the eye, where they look the same and nothing can hide them.
        LineKind::Contact | LineKind::Normal => (4.0, 1.1 * NEAR / nearest.max(1.1 * NEAR)),
        LineKind::Character => (1.2, 1.0 - LIFT),
        _ => (2.0, 1.0 - LIFT),
    };
    let across = from.cross(to).normalize_or_zero() * camera.point_size * points_wide / 2.0;
    let [red, green, blue, alpha] = color_of(kind).to_array();
    [(from, -1.0), (from, 1.0), (to, -1.0), (to, 1.0)].map(|(end, side)| {
        let corner = (end + across * side * end.dot(camera.forward)) * nearer;
        Vertex::new2(theirs(corner), Vec2::ZERO, [red, green, blue, alpha].into())
    })
}
