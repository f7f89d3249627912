//! Sliders for the controller, the view and the octree.

use macroquad::prelude::{screen_height, screen_width, vec2};
use macroquad::ui::{Ui, hash, root_ui, widgets};
use octostep_spatial::{Collider, Octree, OctreeOptions, Scene};

use super::controls::Controls;
use super::session::Session;
use crate::game::Action;
use crate::knobs::KNOBS;

const WIDTH: f32 = 420.0;

pub fn show(session: &mut Session, controls: &mut Controls) {
    if !controls.shows_panel {
        return;
    }
    let window = widgets::Window::new(
        hash!(),
        vec2(screen_width() - WIDTH - 10.0, 10.0),
        vec2(WIDTH, screen_height().min(720.0) - 20.0),
    );
    window.label("Settings").ui(&mut root_ui(), |ui| {
        ui.slider(hash!(), "mouse sensitivity", 0.1..5.0, &mut controls.sensitivity);
        ui.checkbox(hash!(), "invert Y", &mut controls.inverts_y);
        ui.slider(hash!(), "field of view", 40.0..110.0, &mut controls.field_of_view);
        ui.separator();
        octree_sliders(ui, &mut session.game.scene, &mut controls.octree);
        ui.separator();
        character_sliders(ui, session, &mut controls.actions);
    });
}

fn character_sliders(ui: &mut Ui, session: &Session, actions: &mut Vec<Action>) {
    let waiting = actions
        .iter()
        .rev()
        .find_map(|it| if let Action::Configure(it) = it { Some((**it).clone()) } else { None });
    let before = waiting.unwrap_or_else(|| (*session.game.player().settings).clone());
    let mut settings = before.clone();
    for knob in &KNOBS {
        let shown = (knob.get)(&settings).clamp(knob.slider.start, knob.slider.end);
        let mut value = shown;
        ui.slider(hash!(knob.name), knob.name, knob.slider.clone(), &mut value);
        if value != shown {
            (knob.set)(&mut settings, value);
        }
    }
    if settings != before && settings.validate().is_ok() {
        actions.push(Action::Configure(settings.into()));
    }
}

fn octree_sliders(ui: &mut Ui, scene: &mut Scene, options: &mut OctreeOptions) {
    let (mut depth, mut leaf_size) = (f32::from(options.max_depth), options.leaf_size as f32);
    ui.slider(hash!(), "octree depth", 1.0..OctreeOptions::DEPTH_LIMIT.into(), &mut depth);
    ui.slider(hash!(), "leaf size", 1.0..128.0, &mut leaf_size);
    let wanted =
        options.with_max_depth(depth.round() as u8).with_leaf_size(leaf_size.round() as u32);
    if wanted != *options && rebuild(scene, &wanted).is_ok() {
        *options = wanted;
    }
    let bytes: usize =
        scene.iter().filter_map(|it| it.collider().octree()).map(|it| it.stats().bytes).sum();
    ui.label(None, &format!("{} kB of octrees", bytes / 1000));
}

/// Options change no result, so this needn't be recorded.
fn rebuild(scene: &mut Scene, options: &OctreeOptions) -> anyhow::Result<()> {
    for placed in scene.iter().cloned().collect::<Vec<_>>() {
        let old = placed.collider();
        let Some(octree) = old.octree() else { continue };
        let mut faces: Vec<_> = octree.triangles().collect();
        faces.sort_unstable_by_key(|(face, _)| face.index);
        let (tags, triangles): (Vec<_>, Vec<_>) =
            faces.into_iter().map(|(face, triangle)| (face.tag, triangle)).unzip();
        let new = Collider::mesh(Octree::with_options(&triangles, &tags, options)?);
        scene.replace(
            placed.id(),
            new.with_layers(old.layers).with_surface_velocity(old.surface_velocity),
        )?;
    }
    Ok(())
}
