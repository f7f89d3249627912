//! The panel of sliders and switches.

use std::ops::RangeInclusive;

use clap::ValueEnum;
use egui::{Align, Layout, ScrollArea, Slider, SliderClamping, Ui, vec2};
use octostep_controller::Settings;
use octostep_spatial::OctreeOptions;

use super::legend;
use super::style::{FAINT, GOLD};
use crate::advice::Remedy;
use crate::game::{Action, MOST_NPCS};
use crate::knobs::{COUNT, Control, DEGREES, FACTOR, KNOBS, Unit};
use crate::loading::Up;
use crate::overlay::Overlay;
use crate::play::app::App;
use crate::play::preferences::Looking;

/// Points for a slider's name, and for its value.
const NAME_WIDTH: f32 = 108.0;
const VALUE_WIDTH: f32 = 66.0;

pub fn show(ui: &mut Ui, app: &mut App) {
    ui.horizontal(|ui| {
        app.preferences.shows_settings = !ui.button("Close settings").clicked();
        if ui.button("Reset all").clicked() {
            reset(app);
        }
        if ui.button("Respawn").clicked() {
            app.controls.actions.push(Action::Respawn);
        }
    });
    ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
        if !app.play.stage.source.is_built_in() {
            level(ui, app);
        }
        overlays(ui, app);
        looking(ui, &mut app.preferences.looking);
        character(ui, app);
        crowd(ui, app);
        octree(ui, app);
    });
}

fn reset(app: &mut App) {
    app.preferences.looking = Looking::default();
    // The surfaces are the level's, not the player's.
    let mut settings = app.play.first_settings.clone();
    settings.surfaces = app.play.game.player().settings.surfaces.clone();
    configure(app, settings);
    set_octree(app, OctreeOptions::default());
}

fn level(ui: &mut Ui, app: &mut App) {
    let stage = &app.play.stage;
    heading(ui, &format!("Level, at a scale of {}", stage.scale() as f32));
    let mut remedy = None;
    ui.horizontal_wrapped(|ui| {
        for (label, factor) in [("÷10", 0.1), ("÷2", 0.5), ("×2", 2.0), ("×10", 10.0)] {
            if ui.button(label).clicked() {
                remedy = Some(Remedy::Scale(stage.scale() * factor));
            }
        }
        for up in [Up::Y, Up::Z] {
            if ui.radio(stage.up() == up, format!("{up:?} up")).clicked() {
                remedy = Some(Remedy::Up(up));
            }
        }
    });
    if let Some(remedy) = remedy {
        app.open(stage.source.clone(), remedy.applied_to(stage.loading));
    }
}

fn overlays(ui: &mut Ui, App { preferences, .. }: &mut App) {
    heading(ui, "Overlays");
    ui.columns(2, |columns| {
        for (index, &overlay) in Overlay::value_variants().iter().enumerate() {
            let mut is_on = preferences.overlays.contains(&overlay);
            if columns[index / 4].checkbox(&mut is_on, legend::title(overlay)).changed() {
                preferences.toggle_overlay(overlay);
            }
        }
    });
    let deepest = OctreeOptions::DEPTH_LIMIT.into();
    if let Some(depth) =
        slider(ui, "depth shown", preferences.shown_depth.into(), 0.0..=deepest, COUNT)
    {
        preferences.shown_depth = depth as u8;
    }
}

fn looking(ui: &mut Ui, Looking { sensitivity, inverts_y, field_of_view }: &mut Looking) {
    heading(ui, "View");
    *sensitivity =
        slider(ui, "sensitivity", *sensitivity, 0.1..=5.0, FACTOR).unwrap_or(*sensitivity);
    *field_of_view = slider(ui, "field of view", *field_of_view, 40.0..=110.0, DEGREES)
        .unwrap_or(*field_of_view);
    ui.checkbox(inverts_y, "invert Y");
}

fn character(ui: &mut Ui, app: &mut App) {
    heading(ui, "Character");
    // While the game is paused, changes wait for a tick.
    let waiting = app.controls.actions.iter().rev().find_map(|action| match action {
        Action::Configure(settings) => Some((**settings).clone()),
        _ => None,
    });
    let before = waiting.unwrap_or_else(|| (*app.play.game.player().settings).clone());
    let mut settings = before.clone();
    for knob in &KNOBS {
        let (name, value) = (knob.name.replace('_', " "), (knob.get)(&settings));
        let changed = match &knob.control {
            Control::Slider(range, unit) => slider(ui, &name, value, range.clone(), *unit),
            Control::Switch => {
                ui.checkbox(&mut (value > 0.0), name).changed().then_some(1.0 - value)
            }
        };
        if let Some(value) = changed {
            (knob.set)(&mut settings, value);
        }
    }
    if settings != before {
        configure(app, settings);
    }
}

fn configure(app: &mut App, settings: Settings) {
    match settings.validate() {
        Ok(()) => app.controls.actions.push(Action::Configure(settings.into())),
        Err(error) => app.notice.tell_if_failed(Err(error.into())),
    }
}

fn crowd(ui: &mut Ui, app: &mut App) {
    heading(ui, "Crowd");
    let crowd = app.play.game.crowd_size() as f32;
    if let Some(size) = slider(ui, "NPCs", crowd, 0.0..=MOST_NPCS as f32, COUNT) {
        app.controls.actions.retain(|action| !matches!(action, Action::SetCrowd(_)));
        app.controls.actions.push(Action::SetCrowd(size as usize));
    }
}

fn octree(ui: &mut Ui, app: &mut App) {
    let trees = app.play.game.scene.iter().filter_map(|placed| placed.collider().octree());
    heading(
        ui,
        &format!("Octree, {} kB", trees.map(|tree| tree.stats().bytes).sum::<usize>() / 1000),
    );
    let options = app.preferences.octree;
    let deepest = OctreeOptions::DEPTH_LIMIT.into();
    if let Some(depth) = slider(ui, "most depth", options.max_depth.into(), 1.0..=deepest, COUNT) {
        set_octree(app, options.with_max_depth(depth as u8));
    }
    if let Some(size) = slider(ui, "leaf size", options.leaf_size as f32, 1.0..=128.0, COUNT) {
        set_octree(app, options.with_leaf_size(size as u32));
    }
}

fn set_octree(app: &mut App, options: OctreeOptions) {
    if options != app.preferences.octree {
        let rebuilt = app.play.rebuild_octrees(&options);
        app.notice.tell_if_failed(rebuilt.map(|()| app.preferences.octree = options));
    }
}

fn heading(ui: &mut Ui, text: &str) {
    ui.add_space(6.0);
    ui.colored_label(GOLD, text);
}

/// The new value, if it was moved. `--set` can give one beyond `range`, which stays until then.
fn slider(
    ui: &mut Ui,
    name: &str,
    value: f32,
    range: RangeInclusive<f32>,
    unit: Unit,
) -> Option<f32> {
    let Unit { symbol, decimals } = unit;
    let mut moved = value;
    ui.horizontal(|ui| {
        let cell = vec2(NAME_WIDTH, 22.0);
        ui.allocate_ui_with_layout(cell, Layout::left_to_right(Align::Center), |ui| {
            ui.set_min_size(cell);
            ui.label(name);
        });
        ui.spacing_mut().slider_width = ui.available_width() - VALUE_WIDTH - 16.0;
        let slider =
            Slider::new(&mut moved, range).show_value(false).clamping(SliderClamping::Edits);
        ui.add(slider.max_decimals(decimals));
        ui.colored_label(FAINT, format!("{value:.decimals$}{symbol}"));
    });
    (moved != value).then_some(moved)
}
