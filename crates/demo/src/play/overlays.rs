//! The libraries' debug lines, in colour.

use clap::ValueEnum;
use glam::Vec3;
use macroquad::color::{self, Color};
use macroquad::input::KeyCode;
use octostep_spatial::{Aabb, Cell, LineKind, LineSink, Scene};

use super::controls::Controls;
use super::draw::{Camera, theirs};
use super::playthrough::Playthrough;

/// Lines a frame. More would stall the window and show nothing but colour.
const MOST_LINES: usize = 120_000;
/// Metres by which lines are drawn toward the eye for each metre away, so that surfaces don't hide them.
const LIFT: f32 = 0.004;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, ValueEnum)]
pub enum Overlay {
    /// The octree's cells at one depth
    Octree,
    /// The cells around the player
    Near,
    /// The tree of things that move
    Dynamic,
    /// The triangles that the last step considered
    Tested,
    /// Contacts and their normals
    Contacts,
    /// Triggers, ladders and water
    Volumes,
    /// Surfaces, green where walkable and red where not
    Walkable,
    /// The capsule, from behind
    Capsule,
}

impl Overlay {
    pub fn of_key(key: KeyCode) -> Option<Self> {
        use KeyCode::{Key1, Key2, Key3, Key4, Key5, Key6, Key7, V};
        let place =
            [Key1, Key2, Key3, Key4, Key5, Key6, Key7, V].iter().position(|&own| own == key)?;
        Self::value_variants().get(place).copied()
    }
}

pub fn draw(play: &Playthrough, camera: &Camera, controls: &Controls) {
    let player = play.game.player();
    let scene = &play.game.scene;
    let mut budget = 0..MOST_LINES;
    let mut sink = |from: Vec3, to: Vec3, kind| {
        if budget.next().is_some() {
            let [from, to] =
                [from, to].map(|point| theirs((point - camera.position) * (1.0 - LIFT)));
            macroquad::models::draw_line_3d(from, to, color_of(kind));
        }
    };
    let capsule = player.state.body.capsule(&player.settings.body);
    for overlay in &controls.overlays {
        match overlay {
            Overlay::Octree => {
                draw_cells(scene, &mut sink, |cell| cell.depth == controls.shown_depth);
            }
            Overlay::Near => draw_cells(scene, &mut sink, |cell| {
                cell.bounds.overlaps(&capsule.bounds().expanded(0.5))
            }),
            Overlay::Dynamic => scene.draw_dynamic_tree(&mut sink),
            Overlay::Tested => player.mover.draw_tested(&mut sink),
            Overlay::Contacts => {
                player.mover.report().draw(&mut sink);
                player.state.body.draw_ground(&mut sink);
            }
            Overlay::Volumes => scene.draw_volumes(&mut sink),
            Overlay::Walkable => {
                let around = Aabb::from_center(capsule.center(), Vec3::splat(6.0));
                player.settings.body.draw_surfaces(scene, around, &mut sink);
            }
            Overlay::Capsule => {
                let behind = player.eye.feet(play.clock.blend()) - player.state.position();
                player.state.body.draw(&player.settings.body, &mut |from, to, kind| {
                    sink(from + behind, to + behind, kind);
                });
            }
        }
    }
}

fn draw_cells(scene: &Scene, sink: &mut impl LineSink, is_wanted: impl Fn(&Cell) -> bool) {
    let at_rest = scene.iter().filter(|placed| {
        placed.pose() == Default::default() && placed.collider().scale() == Vec3::ONE
    });
    let cells =
        at_rest.filter_map(|placed| placed.collider().octree()).flat_map(|octree| octree.cells());
    cells.filter(is_wanted).for_each(|cell| cell.draw(sink));
}

fn color_of(kind: LineKind) -> Color {
    match kind {
        LineKind::Cell { depth } => color::hsl_to_rgb(f32::from(depth) * 0.14 % 1.0, 1.0, 0.55),
        LineKind::DynamicCell => color::ORANGE,
        LineKind::Volume => color::MAGENTA,
        LineKind::Tested => color::YELLOW,
        LineKind::Contact | LineKind::Steep => color::RED,
        LineKind::Normal => Color::new(0.0, 1.0, 1.0, 1.0),
        LineKind::Walkable => color::GREEN,
        _ => color::WHITE,
    }
}
