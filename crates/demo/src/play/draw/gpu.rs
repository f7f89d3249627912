//! Instanced meshes in immutable buffers. macroquad's own meshes are small, and sent every frame.

use glam::Vec3;
use macroquad::miniquad::*;
use octostep_spatial::{Pose, Triangle};

pub type Rgba = [f32; 4];

#[derive(Clone, Copy)]
#[repr(C)]
pub struct Vertex {
    position: [f32; 3],
    normal: [f32; 3],
    color: Rgba,
}

impl Vertex {
    pub fn new(position: Vec3, normal: Vec3, color: Rgba) -> Self {
        Self { position: position.into(), normal: normal.into(), color }
    }

    pub fn flat(triangle: Triangle, color: Rgba) -> [Self; 3] {
        let normal = triangle.normal().unwrap_or(Vec3::Y);
        triangle.corners().map(|corner| Self::new(corner, normal, color))
    }
}

#[derive(Clone, Copy)]
#[repr(C)]
pub struct Instance {
    /// From the camera.
    offset: [f32; 3],
    rotation: [f32; 4],
    tint: Rgba,
    /// The scale, and how far the grid has run along x and z.
    extras: [f32; 3],
}

impl Instance {
    pub fn new(pose: Pose, camera: Vec3, tint: Rgba) -> Self {
        Self {
            offset: (pose.translation - camera).into(),
            rotation: pose.rotation.into(),
            tint,
            extras: [1.0, 0.0, 0.0],
        }
    }

    pub fn scaled(self, scale: f32) -> Self {
        Self { extras: [scale, 0.0, 0.0], ..self }
    }

    pub fn scrolled(self, run: Vec3) -> Self {
        Self { extras: [1.0, run.x.fract(), run.z.fract()], ..self }
    }
}

/// Runs `work` on the graphics context, after all that macroquad has been told to draw.
pub fn with_context<T>(work: impl FnOnce(&mut dyn RenderingBackend) -> T) -> T {
    #[allow(unsafe_code, reason = "macroquad has no safe way to its context")]
    // SAFETY: this is the window's thread, and `work` calls nothing of macroquad's that could alias it.
    let mut gl = unsafe { macroquad::window::get_internal_gl() };
    gl.flush();
    work(gl.quad_context)
}

pub struct Model {
    buffers: [BufferId; 2],
    indices: BufferId,
    corners: i32,
    /// What to draw this frame.
    pub instances: Vec<Instance>,
    most_instances: usize,
}

impl Model {
    pub fn new(
        context: &mut dyn RenderingBackend,
        vertices: &[Vertex],
        most_instances: usize,
    ) -> Self {
        let indices: Vec<_> = (0..vertices.len() as u32).collect();
        let buffers = [
            context.new_buffer(
                BufferType::VertexBuffer,
                BufferUsage::Immutable,
                BufferSource::slice(vertices),
            ),
            context.new_buffer(
                BufferType::VertexBuffer,
                BufferUsage::Stream,
                BufferSource::empty::<Instance>(most_instances),
            ),
        ];
        let indices = context.new_buffer(
            BufferType::IndexBuffer,
            BufferUsage::Immutable,
            BufferSource::slice(&indices),
        );
        Self {
            buffers,
            indices,
            corners: vertices.len() as i32,
            instances: Vec::new(),
            most_instances,
        }
    }

    pub fn send_instances(&mut self, context: &mut dyn RenderingBackend) {
        self.instances.truncate(self.most_instances);
        if !self.instances.is_empty() {
            context.buffer_update(self.buffers[1], BufferSource::slice(&self.instances));
        }
    }

    pub fn draw(&self, context: &mut dyn RenderingBackend, images: &[TextureId]) {
        if !self.instances.is_empty() {
            context.apply_bindings_from_slice(&self.buffers, self.indices, images);
            context.draw(0, self.corners, self.instances.len() as i32);
        }
    }

    pub fn delete(self, context: &mut dyn RenderingBackend) {
        for buffer in self.buffers.into_iter().chain([self.indices]) {
            context.delete_buffer(buffer);
        }
    }
}

#[repr(C)]
pub struct Uniforms {
    pub to_screen: [f32; 16],
    pub to_shadow: [f32; 16],
    pub sun: [f32; 3],
    /// The least rise of a walkable normal, or below zero for no tint.
    pub min_flatness: f32,
    pub fog_distance: f32,
}

/// `defines` chooses the shader's parts.
pub fn pipeline(
    context: &mut dyn RenderingBackend,
    defines: &str,
    params: PipelineParams,
) -> anyhow::Result<Pipeline> {
    let [vertex, fragment] = [include_str!("vertex.glsl"), include_str!("fragment.glsl")]
        .map(|body| format!("#version 100\nprecision highp float;\n{defines}\n{body}"));
    let uniforms = [
        ("to_screen", UniformType::Mat4),
        ("to_shadow", UniformType::Mat4),
        ("sun", UniformType::Float3),
        ("min_flatness", UniformType::Float1),
        ("fog_distance", UniformType::Float1),
    ];
    let uniforms = UniformBlockLayout {
        uniforms: uniforms.map(|(name, kind)| UniformDesc::new(name, kind)).into(),
    };
    let images = if defines.contains("LIT") { vec!["shadow_map".into()] } else { Vec::new() };
    let shader = context.new_shader(
        ShaderSource::Glsl { vertex: &vertex, fragment: &fragment },
        ShaderMeta { uniforms, images },
    )?;
    let layouts = [
        BufferLayout::default(),
        BufferLayout { step_func: VertexStep::PerInstance, ..BufferLayout::default() },
    ];
    let attributes = [
        ("position", VertexFormat::Float3, 0),
        ("normal", VertexFormat::Float3, 0),
        ("color", VertexFormat::Float4, 0),
        ("offset", VertexFormat::Float3, 1),
        ("rotation", VertexFormat::Float4, 1),
        ("tint", VertexFormat::Float4, 1),
        ("extras", VertexFormat::Float3, 1),
    ];
    let attributes =
        attributes.map(|(name, format, buffer)| VertexAttribute::with_buffer(name, format, buffer));
    Ok(context.new_pipeline(&layouts, &attributes, shader, params))
}
