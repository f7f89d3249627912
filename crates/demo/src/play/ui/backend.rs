//! Runs egui on macroquad.

use anyhow::anyhow;
use egui::epaint::{ImageDelta, Primitive};
use egui::{ClippedPrimitive, Context, FullOutput, ImageData, RawInput, Rect};
use macroquad::miniquad::{BlendFactor, BlendState, BlendValue, Equation};
use macroquad::prelude::*;

use crate::play::window;

/// Corners in a mesh. macroquad draws at most 5,000 at once.
const BATCH: usize = 4800;

const VERTEX: &str = "#version 100
attribute vec3 position;
attribute vec2 texcoord;
attribute vec4 color0;
uniform mat4 Projection;
varying highp vec2 uv;
varying mediump vec4 color;
void main() {
    gl_Position = Projection * vec4(position, 1.0);
    uv = texcoord;
    color = color0 / 255.0;
}";
const FRAGMENT: &str = "#version 100
uniform sampler2D Texture;
varying highp vec2 uv;
varying mediump vec4 color;
void main() {
    gl_FragColor = color * texture2D(Texture, uv);
}";

pub struct Backend {
    material: Material,
    /// The atlas of letters, which is the only texture that the panels use.
    atlas: Texture2D,
}

impl Backend {
    pub fn new() -> anyhow::Result<Self> {
        // egui's colours have their alpha multiplied in.
        let under = BlendFactor::OneMinusValue(BlendValue::SourceAlpha);
        let color_blend = Some(BlendState::new(Equation::Add, BlendFactor::One, under));
        let pipeline_params = PipelineParams { color_blend, ..PipelineParams::default() };
        let params = MaterialParams { pipeline_params, ..MaterialParams::default() };
        let material =
            load_material(ShaderSource::Glsl { vertex: VERTEX, fragment: FRAGMENT }, params);
        Ok(Self {
            material: material.map_err(|error| anyhow!("{error}"))?,
            atlas: Texture2D::empty(),
        })
    }

    pub fn input(events: Vec<egui::Event>) -> RawInput {
        let mut input = RawInput {
            screen_rect: Some(window::screen()),
            time: Some(get_time()),
            events,
            ..RawInput::default()
        };
        let viewport = input.viewports.entry(input.viewport_id).or_default();
        viewport.native_pixels_per_point = Some(screen_dpi_scale());
        input
    }

    pub fn paint(&mut self, context: &Context, output: FullOutput) {
        output.textures_delta.set.iter().for_each(|(_, delta)| self.update_atlas(delta));
        set_default_camera();
        gl_use_material(&self.material);
        let scale = output.pixels_per_point;
        for ClippedPrimitive { clip_rect, primitive } in context.tessellate(output.shapes, scale) {
            let Primitive::Mesh(mesh) = primitive else { continue };
            clip(Some(clip_rect.intersect(context.content_rect()) * scale));
            for corners in mesh.indices.chunks(BATCH) {
                let vertex = |&corner: &u32| {
                    let egui::epaint::Vertex { pos, uv, color } = mesh.vertices[corner as usize];
                    Vertex {
                        color: color.to_array(),
                        ..Vertex::new(pos.x, pos.y, 0.0, uv.x, uv.y, WHITE)
                    }
                };
                draw_mesh(&Mesh {
                    vertices: corners.iter().map(vertex).collect(),
                    indices: (0..corners.len() as u16).collect(),
                    texture: Some(self.atlas.clone()),
                });
            }
        }
        clip(None);
        gl_use_default_material();
    }

    fn update_atlas(
        &mut self,
        ImageDelta { image: ImageData::Color(patch), pos, .. }: &ImageDelta,
    ) {
        let [width, height] = patch.size.map(|side| side as u16);
        let bytes = patch.pixels.iter().flat_map(egui::Color32::to_array).collect();
        let image = Image { bytes, width, height };
        match *pos {
            Some([x, y]) => {
                self.atlas.update_part(&image, x as i32, y as i32, width.into(), height.into())
            }
            None => self.atlas = Texture2D::from_image(&image),
        }
    }
}

/// Keeps what is drawn from now on within these pixels.
fn clip(pixels: Option<Rect>) {
    let whole = |it: Rect| {
        (
            it.min.x as i32,
            it.min.y as i32,
            it.width().max(0.0).ceil() as i32,
            it.height().max(0.0).ceil() as i32,
        )
    };
    #[allow(unsafe_code, reason = "macroquad has no safe way to its scissor")]
    // SAFETY: this is the window's thread, and the reference is gone before macroquad is called again.
    unsafe { get_internal_gl() }.quad_gl.scissor(pixels.map(whole));
}
