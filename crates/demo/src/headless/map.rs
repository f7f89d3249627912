//! A level from above, with -Z at the top.

use std::path::Path;

use glam::{Vec2, Vec3, Vec3Swizzles, vec2, vec3};
use octostep_spatial::{Aabb, Filter, Ray, Scene};

use super::places::Places;

/// Pixels along the longer side, and around the level.
const SIZE: f32 = 1024.0;
const BORDER: f32 = 24.0;
const VOID: [u8; 3] = [18, 20, 26];

pub fn save(
    path: &Path,
    scene: &Scene,
    bounds: Aabb,
    marks: [(&Places, [u8; 3]); 2],
) -> anyhow::Result<()> {
    let pixel = bounds.size().xz().max_element().max(1e-3) / (SIZE - 2.0 * BORDER);
    let corner = bounds.min.xz() - BORDER * pixel;
    let size = (bounds.size().xz() / pixel + 2.0 * BORDER).as_usizevec2();
    let filter = Filter::ALL.on_layers(!octostep_spatial::Layers::CHARACTERS);
    let color = |index: usize| {
        let at: Vec2 =
            corner + (vec2((index % size.x) as f32, (index / size.x) as f32) + 0.5) * pixel;
        let Some(hit) =
            scene.cast_ray(Ray::new(vec3(at.x, bounds.max.y + 1.0, at.y), Vec3::NEG_Y), &filter)
        else {
            return VOID;
        };
        let height = (hit.point.y - bounds.min.y) / bounds.size().y.max(1e-3);
        let light = 0.6 + 0.4 * hit.normal.dot(vec3(-0.5, 0.7, -0.5));
        (vec3(60.0, 95.0, 125.0).lerp(vec3(235.0, 235.0, 225.0), height) * light)
            .to_array()
            .map(|channel| channel as u8)
    };
    let mut pixels: Vec<_> = (0..size.x * size.y).map(color).collect();
    for (place, color) in
        marks.iter().flat_map(|(places, color)| places.0.iter().map(move |place| (place, color)))
    {
        let center = (place.position.as_vec3().xz() - corner) / pixel;
        let radius = (3.0 + 2.0 * (place.count as f32).sqrt()).min(16.0);
        let span = |center: f32, size: usize| {
            (center - radius - 2.0) as usize..((center + radius + 2.0) as usize).min(size)
        };
        for (x, y) in
            span(center.y, size.y).flat_map(|y| span(center.x, size.x).map(move |x| (x, y)))
        {
            match center.distance(vec2(x as f32, y as f32)) - radius {
                ..0.0 => pixels[y * size.x + x] = *color,
                ..1.5 => pixels[y * size.x + x] = VOID,
                _ => {}
            }
        }
    }
    crate::files::save_png(path, size.x, &pixels)
}
