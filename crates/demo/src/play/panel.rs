//! Sliders for the controller, the view and the octree.

use octostep_spatial::{Octree, OctreeOptions, Scene};

use super::controls::Controls;
use super::playthrough::Playthrough;
use super::sliders::Sliders;
use crate::game::Action;
use crate::knobs::KNOBS;

/// The headings, and the sliders of the view and the octree.
const OTHER_ROWS: usize = 8;

pub fn show(play: &mut Playthrough, controls: &mut Controls) {
    if !controls.shows_panel {
        return;
    }
    let mut ui = Sliders::begin(OTHER_ROWS + KNOBS.len(), &mut controls.dragged_slider);
    ui.heading("View");
    ui.slider("mouse sensitivity", 0.1..5.0, &mut controls.sensitivity);
    ui.switch("invert Y", &mut controls.inverts_y);
    ui.slider("field of view", 40.0..110.0, &mut controls.field_of_view);
    octree_sliders(&mut ui, &mut play.game.scene, &mut controls.octree);
    ui.heading("Character");
    character_sliders(&mut ui, play, &mut controls.actions);
}

fn character_sliders(ui: &mut Sliders, play: &Playthrough, actions: &mut Vec<Action>) {
    let waiting = actions.iter().rev().find_map(|action| {
        if let Action::Configure(action) = action { Some((**action).clone()) } else { None }
    });
    let before = waiting.unwrap_or_else(|| (*play.game.player().settings).clone());
    let mut settings = before.clone();
    for knob in &KNOBS {
        let shown = (knob.get)(&settings);
        let mut value = shown;
        ui.slider(knob.name, knob.slider.clone(), &mut value);
        if value != shown {
            (knob.set)(&mut settings, value);
        }
    }
    if settings != before && settings.validate().is_ok() {
        actions.push(Action::Configure(settings.into()));
    }
}

fn octree_sliders(ui: &mut Sliders, scene: &mut Scene, options: &mut OctreeOptions) {
    let bytes: usize = scene
        .iter()
        .filter_map(|placed| placed.collider().octree())
        .map(|tree| tree.stats().bytes)
        .sum();
    ui.heading(&format!("Octree, {} kB", bytes / 1000));
    let mut depth = f32::from(options.max_depth);
    let mut leaf_size = options.leaf_size as f32;
    ui.slider("octree depth", 1.0..OctreeOptions::DEPTH_LIMIT.into(), &mut depth);
    ui.slider("leaf size", 1.0..128.0, &mut leaf_size);
    let wanted =
        options.with_max_depth(depth.round() as u8).with_leaf_size(leaf_size.round() as u32);
    if wanted != *options && rebuild_octrees(scene, &wanted).is_ok() {
        *options = wanted;
    }
}

/// Options change no result, so this needn't be recorded.
pub fn rebuild_octrees(scene: &mut Scene, options: &OctreeOptions) -> anyhow::Result<()> {
    for placed in scene.iter().cloned().collect::<Vec<_>>() {
        let old = placed.collider();
        let Some(octree) = old.octree() else { continue };
        let mut faces: Vec<_> = octree.triangles().collect();
        faces.sort_unstable_by_key(|(face, _)| face.index);
        let (tags, triangles): (Vec<_>, Vec<_>) =
            faces.into_iter().map(|(face, triangle)| (face.tag, triangle)).unzip();
        let rebuilt = Octree::with_options(&triangles, &tags, options)?;
        scene.replace(placed.id(), old.clone().with_octree(rebuilt))?;
    }
    Ok(())
}
