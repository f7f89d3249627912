//! Sky, sunlight, shadows and fog.

#![allow(clippy::disallowed_types, reason = "nothing that is drawn is simulated")]

mod camera;
mod gpu;
mod lettering;
mod lines;
mod models;
mod props;
mod signs;

use glam::Vec3;
use macroquad::camera::Camera as _;
use macroquad::math::Mat4;
use macroquad::miniquad::*;
use octostep_spatial::Pose;

use super::app::App;
use super::playthrough::Playthrough;
use crate::overlay::Overlay;
use crate::stage::Stage;
use camera::{Camera, theirs};
use gpu::{Instance, Model, Uniforms, with_context};
use models::Finish;
use props::Props;

const SUN: Vec3 = Vec3::new(0.6, 0.64, 0.48);
/// The shadow map's side in texels, as the shader has it, and how many metres it reaches from the camera.
const SHADOW_TEXELS: u32 = 2048;
const SHADOW_REACH: f32 = 40.0;

pub struct Painter {
    shadow_pass: RenderPass,
    shadow_map: TextureId,
    pipelines: Pipelines,
    sky: Model,
    props: Props,
    /// Each with its node, if it can move.
    level: Vec<(Finish, Option<usize>, Model)>,
    signs: Vec<signs::Sign>,
    fog_distance: f32,
}

struct Pipelines {
    depth: Pipeline,
    sky: Pipeline,
    gridded: Pipeline,
    plain: Pipeline,
    clear: Pipeline,
}

impl Pipelines {
    fn new(context: &mut dyn RenderingBackend) -> anyhow::Result<Self> {
        let solid = PipelineParams {
            depth_test: Comparison::LessOrEqual,
            depth_write: true,
            ..Default::default()
        };
        let alpha = BlendValue::SourceAlpha;
        let color_blend = Some(BlendState::new(
            Equation::Add,
            BlendFactor::Value(alpha),
            BlendFactor::OneMinusValue(alpha),
        ));
        let alpha_blend = Some(BlendState::new(Equation::Add, BlendFactor::Zero, BlendFactor::One));
        Ok(Self {
            depth: gpu::pipeline(context, "#define DEPTH", solid)?,
            sky: gpu::pipeline(context, "#define SKY", PipelineParams::default())?,
            gridded: gpu::pipeline(context, "#define LIT\n#define GRID", solid)?,
            plain: gpu::pipeline(context, "#define LIT", solid)?,
            clear: gpu::pipeline(
                context,
                "#define LIT",
                PipelineParams { color_blend, alpha_blend, ..solid },
            )?,
        })
    }
}

impl Painter {
    pub fn new() -> anyhow::Result<Self> {
        with_context(|context| {
            let min_filter = FilterMode::Nearest;
            let mag_filter = FilterMode::Nearest;
            let color = TextureParams {
                width: SHADOW_TEXELS,
                height: SHADOW_TEXELS,
                min_filter,
                mag_filter,
                ..Default::default()
            };
            let shadow_map = context.new_render_texture(color);
            let depth =
                context.new_render_texture(TextureParams { format: TextureFormat::Depth, ..color });
            anyhow::Ok(Self {
                shadow_pass: context.new_render_pass(shadow_map, Some(depth)),
                shadow_map,
                pipelines: Pipelines::new(context)?,
                sky: Model::new(context, &models::sky(), 1),
                props: Props::new(context),
                level: Vec::new(),
                signs: Vec::new(),
                fog_distance: 0.0,
            })
        })
    }

    /// Sends a level to the graphics card, once.
    pub fn load(&mut self, stage: &Stage) {
        with_context(|context| {
            self.level.drain(..).for_each(|(_, _, model)| model.delete(context));
            let groups = models::level(stage).into_iter();
            self.level.extend(groups.map(|((finish, node), vertices)| {
                (finish, node, Model::new(context, &vertices, 1))
            }));
        });
        self.signs = signs::write(&stage.level);
        self.fog_distance = stage.level.bounds().size().length().clamp(250.0, 900.0);
    }

    pub fn draw(&mut self, app: &App) {
        let (play, camera) = (&app.play, &Camera::new(app));
        self.place(play, camera.position);
        let max_slope = play.game.player().settings.body.max_slope;
        let uniforms = Uniforms {
            to_screen: camera.lens.matrix().to_cols_array(),
            to_shadow: to_shadow(camera.position).to_cols_array(),
            sun: SUN.into(),
            min_flatness: if app.preferences.overlays.contains(&Overlay::Walkable) {
                libm::cosf(max_slope)
            } else {
                -1.0
            },
            fog_distance: self.fog_distance,
        };
        with_context(|context| self.paint(context, &uniforms));
        macroquad::camera::set_camera(&camera.lens);
        signs::draw(&self.signs, camera);
        lines::draw(app, camera);
    }

    fn place(&mut self, play: &Playthrough, camera: Vec3) {
        let scene = &play.game.scene;
        let blend = play.clock.blend();
        self.sky.instances = vec![Instance::new(Pose::IDENTITY, Vec3::ZERO, [1.0; 4])];
        self.props.place(&play.game, camera, blend);
        let colliders = &play.stage.colliders;
        for (_, node, model) in &mut self.level {
            let pose = node
                .and_then(|node| colliders.pose_between_ticks(scene, node, blend))
                .unwrap_or_default();
            let belt = node
                .and_then(|node| scene.get(colliders.of_node(node)?))
                .map_or(Vec3::ZERO, |placed| placed.collider().surface_velocity);
            model.instances = vec![
                Instance::new(pose, camera, [1.0; 4])
                    .scrolled(belt * (scene.time() as f32 + blend * scene.dt())),
            ];
        }
    }

    fn paint(&mut self, context: &mut dyn RenderingBackend, uniforms: &Uniforms) {
        let Props { solids, decals } = &mut self.props;
        let level = self.level.iter_mut().map(|(_, _, model)| model);
        level
            .chain(solids)
            .chain(decals)
            .chain([&mut self.sky])
            .for_each(|model| model.send_instances(context));
        let level = |wanted| {
            self.level
                .iter()
                .filter(move |(finish, ..)| *finish == wanted)
                .map(|(_, _, model)| model)
        };
        let draw = |context: &mut dyn RenderingBackend,
                    pipeline,
                    images: &[_],
                    models: &mut dyn Iterator<Item = &Model>| {
            context.apply_pipeline(pipeline);
            context.apply_uniforms(UniformsSource::table(uniforms));
            models.for_each(|model| model.draw(context, images));
        };
        let Pipelines { depth, sky, gridded, plain, clear } = &self.pipelines;
        let shadows = &[self.shadow_map];
        context.begin_pass(Some(self.shadow_pass), PassAction::clear_color(1.0, 1.0, 1.0, 1.0));
        draw(context, depth, &[], &mut level(Finish::Opaque).chain(&self.props.solids));
        context.end_render_pass();
        context.begin_default_pass(PassAction::clear_color(0.0, 0.0, 0.0, 1.0));
        draw(context, sky, &[], &mut [&self.sky].into_iter());
        draw(context, gridded, shadows, &mut level(Finish::Opaque));
        draw(context, plain, shadows, &mut self.props.solids.iter());
        draw(context, clear, shadows, &mut self.props.decals.iter().chain(level(Finish::Clear)));
        context.end_render_pass();
    }
}

/// From around the camera to the shadow map. It moves by whole texels, or shadows' edges would crawl.
fn to_shadow(camera: Vec3) -> Mat4 {
    let view = Mat4::look_to_rh(theirs(Vec3::ZERO), theirs(-SUN), theirs(Vec3::Y));
    let texel = 2.0 * SHADOW_REACH / SHADOW_TEXELS as f32;
    let slip = view.transform_point3(theirs(camera)) % texel;
    let reach = SHADOW_REACH;
    Mat4::orthographic_rh_gl(-reach, reach, -reach, reach, -2.0 * reach, 2.0 * reach)
        * Mat4::from_translation(slip)
        * view
}
