//! The libraries' debug lines that each overlay shows, and their colours.

use egui::Color32;
use glam::Vec3;
use octostep_spatial::{Aabb, Cell, LineKind, LineSink, Scene};

use super::app::App;
use crate::overlay::Overlay;

/// The colours of an octree's cells, from the root down and then round again.
pub const DEPTH_COLORS: [Color32; 6] = [
    Color32::from_rgb(255, 90, 90),
    Color32::from_rgb(255, 220, 60),
    Color32::from_rgb(150, 120, 255),
    Color32::from_rgb(70, 255, 110),
    Color32::from_rgb(60, 235, 255),
    Color32::from_rgb(255, 110, 255),
];

pub fn color_of(kind: LineKind) -> Color32 {
    match kind {
        LineKind::Cell { depth } => DEPTH_COLORS[usize::from(depth) % DEPTH_COLORS.len()],
        LineKind::DynamicCell => Color32::ORANGE,
        LineKind::Volume => Color32::MAGENTA,
        LineKind::Tested => Color32::YELLOW,
        LineKind::Contact | LineKind::Steep => Color32::from_rgb(255, 60, 60),
        LineKind::Normal => Color32::CYAN,
        LineKind::Walkable => Color32::from_rgb(40, 230, 70),
        _ => Color32::WHITE,
    }
}

pub fn lines(overlay: Overlay, app: &App, sink: &mut impl LineSink) {
    let player = app.play.game.player();
    let scene = &app.play.game.scene;
    let capsule = player.state.body.capsule(&player.settings.body);
    // The view is drawn between two ticks, and what belongs to the player must keep up with it.
    let lag = player.eye.feet(app.play.clock.blend()) - player.state.position();
    let mut with_player = |from: Vec3, to: Vec3, kind| sink.line(from + lag, to + lag, kind);
    match overlay {
        Overlay::Octree => cells(scene, sink, |cell| cell.depth == app.preferences.shown_depth),
        Overlay::Near => {
            cells(scene, sink, |cell| cell.bounds.overlaps(&capsule.bounds().expanded(0.5)))
        }
        Overlay::Dynamic => scene.draw_dynamic_tree(sink),
        Overlay::Tested => player.mover.draw_tested(sink),
        Overlay::Contacts => {
            player.mover.report().draw(&mut with_player);
            player.state.body.draw_ground(&mut with_player);
        }
        Overlay::Volumes => scene.draw_volumes(sink),
        Overlay::Walkable => {
            let around = Aabb::from_center(capsule.center(), Vec3::splat(6.0));
            player.settings.body.draw_surfaces(scene, around, sink);
        }
        Overlay::Capsule => player.state.body.draw(&player.settings.body, &mut with_player),
    }
}

fn cells(scene: &Scene, sink: &mut impl LineSink, is_wanted: impl Fn(&Cell) -> bool) {
    let at_rest = scene.iter().filter(|placed| {
        placed.pose() == Default::default() && placed.collider().scale() == Vec3::ONE
    });
    let cells =
        at_rest.filter_map(|placed| placed.collider().octree()).flat_map(|octree| octree.cells());
    cells.filter(is_wanted).for_each(|cell| cell.draw(sink));
}
