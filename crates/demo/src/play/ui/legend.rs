//! For each overlay that is on: its name, and a key to its colours.

use egui::{Color32, Sense, Stroke, Ui, vec2};
use glam::{Vec2, Vec3};
use octostep_spatial::LineKind;

use super::style::{FAINT, GOLD};
use crate::overlay::Overlay;
use crate::play::app::App;
use crate::play::overlays::{self, DEPTH_COLORS, color_of};

/// With its key.
pub fn title(overlay: Overlay) -> &'static str {
    match overlay {
        Overlay::Octree => "Octree (1)",
        Overlay::Near => "Cells nearby (2)",
        Overlay::Dynamic => "Dynamic tree (3)",
        Overlay::Tested => "Surfaces tested (4)",
        Overlay::Contacts => "Contacts (5)",
        Overlay::Volumes => "Volumes (6)",
        Overlay::Walkable => "Walkable (7)",
        Overlay::Capsule => "Third person (V)",
    }
}

pub fn show(ui: &mut Ui, overlay: Overlay, app: &App) {
    ui.colored_label(GOLD, title(overlay));
    let depth = app.preferences.shown_depth;
    let entries: &[(LineKind, &str)] = match overlay {
        Overlay::Octree => {
            &[(LineKind::Cell { depth }, &format!("depth {depth}; [ and ] change it"))]
        }
        Overlay::Near => return depths(ui),
        Overlay::Dynamic => &[(LineKind::DynamicCell, "cells of things that move")],
        Overlay::Tested => &[(LineKind::Tested, "considered in the last tick")],
        Overlay::Contacts => &[(LineKind::Contact, "contact"), (LineKind::Normal, "normal")],
        Overlay::Volumes => &[(LineKind::Volume, "triggers, ladders and water")],
        Overlay::Walkable => &[(LineKind::Walkable, "walkable"), (LineKind::Steep, "too steep")],
        Overlay::Capsule => &[(LineKind::Character, "your capsule")],
    };
    ui.horizontal(|ui| {
        entries.iter().for_each(|&(kind, meaning)| entry(ui, color_of(kind), meaning))
    });
    if overlay == Overlay::Contacts {
        contacts_from_behind(ui, app);
    }
}

fn depths(ui: &mut Ui) {
    ui.horizontal(|ui| {
        ui.label("depth");
        for (depth, color) in DEPTH_COLORS.into_iter().enumerate() {
            ui.colored_label(color, depth.to_string());
        }
        ui.label("and again");
    });
}

fn entry(ui: &mut Ui, color: Color32, meaning: &str) {
    let (swatch, _) = ui.allocate_exact_size(vec2(14.0, 5.0), Sense::hover());
    ui.painter().rect_filled(swatch, 2.0, color);
    ui.label(meaning);
}

/// A small picture of the capsule. Its contacts are at its feet and sides, where the eye can't see them.
fn contacts_from_behind(ui: &mut Ui, app: &App) {
    let (response, painter) = ui.allocate_painter(vec2(170.0, 150.0), Sense::hover());
    let player = app.play.game.player();
    let height = player.settings.body.height;
    let middle = player.eye.feet(app.play.clock.blend()) + Vec3::Y * height / 2.0;
    // From above and to the right, so that a normal that points back at the player has a length.
    let right = app.controls.view.wish(Vec2::new(0.8, 0.6), Vec3::Y);
    let up = Vec3::Y * 0.94 + Vec3::Y.cross(right) * 0.34;
    let scale = 0.85 * response.rect.height() / height;
    let project = |point: Vec3| {
        response.rect.center() + vec2(right.dot(point - middle), -up.dot(point - middle)) * scale
    };
    for overlay in [Overlay::Capsule, Overlay::Contacts] {
        overlays::lines(overlay, app, &mut |from, to, kind| {
            let stroke = match kind {
                LineKind::Character => Stroke::new(0.7, FAINT),
                _ => Stroke::new(3.0, color_of(kind)),
            };
            painter.line_segment([project(from), project(to)], stroke);
        });
    }
}
