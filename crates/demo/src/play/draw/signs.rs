//! Text in the world: boards, and labels that face the camera.

use std::ops::Range;

use macroquad::prelude::*;
use octostep_level::{Level, Pose, Property};

use super::{Camera, theirs};

const PIXELS: Vec2 = vec2(640.0, 200.0);
/// Pixels. A long line shrinks to leave these free.
const MARGINS: f32 = 24.0;
/// Metres. Labels are only drawn this near, and not so near that they fill the view.
const LABEL_RANGE: Range<f32> = 1.5..22.0;

enum Mount {
    Board,
    Floating,
}

pub struct Sign {
    pose: Pose,
    mount: Mount,
    canvas: RenderTarget,
}

pub fn write(level: &Level) -> Vec<Sign> {
    let texts = level.nodes.iter().filter_map(|node| {
        match (node.properties.get("sign"), node.properties.get("label")) {
            (Some(Property::Text(text)), _) => Some((node.pose, Mount::Board, text)),
            (_, Some(Property::Text(text))) => Some((node.pose, Mount::Floating, text)),
            _ => None,
        }
    });
    texts
        .take(256)
        .map(|(pose, mount, text)| Sign { pose, mount, canvas: lettered(text) })
        .collect()
}

fn lettered(text: &str) -> RenderTarget {
    let canvas = render_target(PIXELS.x as u32, PIXELS.y as u32);
    let view = Camera2D::from_display_rect(Rect::new(0.0, 0.0, PIXELS.x, PIXELS.y));
    set_camera(&Camera2D { render_target: Some(canvas.clone()), ..view });
    clear_background(Color::new(0.07, 0.09, 0.13, 1.0));
    let rows = if text.contains('\n') {
        [(112, 104.0, WHITE), (32, 166.0, GOLD)]
    } else {
        [(192, 146.0, WHITE); 2]
    };
    for (line, (size, baseline, color)) in text.lines().zip(rows) {
        let width = |size| measure_text(line, None, size, 1.0).width;
        let size = size.min((f32::from(size) * (PIXELS.x - MARGINS) / width(size)) as u16).max(1);
        draw_text(line, (PIXELS.x - width(size)) / 2.0, baseline, size.into(), color);
    }
    set_default_camera();
    canvas
}

pub fn draw(signs: &[Sign], camera: &Camera) {
    for Sign { pose, mount, canvas } in signs {
        let center = theirs(pose.translation - camera.position);
        let right = match mount {
            Mount::Board => theirs(pose.transform_vector(::glam::Vec3::X)) * 1.55,
            Mount::Floating if LABEL_RANGE.contains(&center.length()) => {
                center.cross(Vec3::Y).normalize_or_zero() * 0.5
            }
            Mount::Floating => continue,
        };
        let up = Vec3::Y * right.length() * PIXELS.y / PIXELS.x;
        let corner = |(x, y): (f32, f32)| {
            Vertex::new2(center + right * (2.0 * x - 1.0) + up * (2.0 * y - 1.0), vec2(x, y), WHITE)
        };
        let vertices = [(0.0, 0.0), (1.0, 0.0), (1.0, 1.0), (0.0, 1.0)].map(corner).into();
        draw_mesh(&Mesh {
            vertices,
            indices: vec![0, 1, 2, 0, 2, 3],
            texture: Some(canvas.texture.clone()),
        });
    }
}
