//! Text in the world: boards, and labels that face the camera.

use std::ops::Range;

use macroquad::miniquad::MipmapFilterMode;
use macroquad::prelude::*;
use octostep_level::{Level, Pose, Property};

use super::camera::{Camera, theirs};
use super::gpu::with_context;
use super::lettering::{self, HEIGHT, WIDTH};

/// Metres, unless the node says otherwise.
const BOARD_WIDTH: f32 = 3.1;
/// Metres. Labels are only drawn this near, and not so near that they fill the view.
const LABEL_RANGE: Range<f32> = 1.5..22.0;

enum Mount {
    Board { half_width: f32 },
    Floating,
}

pub struct Sign {
    pose: Pose,
    mount: Mount,
    texture: Texture2D,
}

pub fn write(level: &Level) -> Vec<Sign> {
    let texts = level.nodes.iter().filter_map(|node| {
        match (node.properties.get("sign"), node.properties.get("label")) {
            (Some(Property::Text(text)), _) => {
                let width = node.property("signWidth").and_then(Property::as_number);
                Some((
                    node.pose,
                    Mount::Board { half_width: width.map_or(BOARD_WIDTH, |it| it as f32) / 2.0 },
                    text,
                ))
            }
            (_, Some(Property::Text(text))) => Some((node.pose, Mount::Floating, text)),
            _ => None,
        }
    });
    texts
        .take(256)
        .map(|(pose, mount, text)| Sign { pose, mount, texture: lettered(text) })
        .collect()
}

/// With mipmaps, without which far letters break up.
fn lettered(text: &str) -> Texture2D {
    let texture = Texture2D::from_rgba8(WIDTH, HEIGHT, &lettering::paint(text));
    let id = texture.raw_miniquad_id();
    with_context(|context| {
        context.texture_generate_mipmaps(id);
        context.texture_set_min_filter(id, FilterMode::Linear, MipmapFilterMode::Linear);
    });
    texture
}

pub fn draw(signs: &[Sign], camera: &Camera) {
    for Sign { pose, mount, texture } in signs {
        let center = theirs(pose.translation - camera.position);
        let right = match mount {
            Mount::Board { half_width } => {
                theirs(pose.transform_vector(::glam::Vec3::X)) * *half_width
            }
            Mount::Floating if LABEL_RANGE.contains(&center.length()) => {
                center.cross(Vec3::Y).normalize_or_zero() * 0.5
            }
            Mount::Floating => continue,
        };
        let up = Vec3::Y * right.length() * f32::from(HEIGHT) / f32::from(WIDTH);
        let corner = |(x, y): (f32, f32)| {
            Vertex::new2(center + right * (2.0 * x - 1.0) + up * (1.0 - 2.0 * y), vec2(x, y), WHITE)
        };
        let vertices = [(0.0, 0.0), (1.0, 0.0), (1.0, 1.0), (0.0, 1.0)].map(corner).into();
        draw_mesh(&Mesh {
            vertices,
            indices: vec![0, 1, 2, 0, 2, 3],
            texture: Some(texture.clone()),
        });
    }
}
