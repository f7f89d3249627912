//! Debug lines.

use octostep_controller::glam::Vec3;
use octostep_controller::spatial::{LineKind, LineSink};
use wasm_bindgen::prelude::*;

use crate::character::Character;
use crate::scene::Scene;
use common::wire::Wire;

#[wasm_bindgen]
#[derive(Default)]
pub struct Lines {
    /// Six for each line.
    coordinates: Vec<f32>,
    kinds: Vec<u8>,
}

impl LineSink for Lines {
    fn line(&mut self, from: Vec3, to: Vec3, kind: LineKind) {
        self.coordinates.extend([from.to_array(), to.to_array()].as_flattened());
        self.kinds.push(match kind {
            LineKind::Volume => 1,
            LineKind::Character => 2,
            LineKind::Tested => 3,
            LineKind::Contact => 4,
            LineKind::Normal => 5,
            LineKind::Walkable => 6,
            LineKind::Steep => 7,
            _ => 0,
        });
    }
}

#[wasm_bindgen]
impl Lines {
    #[wasm_bindgen(constructor)]
    pub fn new() -> Lines {
        Self::default()
    }

    pub fn add_volumes(&mut self, scene: &Scene) {
        scene.inner.draw_volumes(self);
    }

    pub fn add_moving_boxes(&mut self, scene: &Scene) {
        scene.inner.draw_dynamic_tree(self);
    }

    pub fn add_capsule(&mut self, character: &Character) {
        character.state.body.draw(&character.settings.body, self);
    }

    pub fn add_contacts(&mut self, character: &Character) {
        character.state.body.draw_ground(self);
        character.mover.report().draw(self);
    }

    pub fn add_tested(&mut self, character: &Character) {
        character.mover.draw_tested(self);
    }

    /// Takes how far around the character to look.
    pub fn add_surfaces(&mut self, character: &Character, scene: &Scene) {
        let settings = &character.settings.body;
        let around =
            character.state.body.capsule(settings).bounds().expanded(Wire::default().float());
        settings.draw_surfaces(&scene.inner, around, self);
    }

    pub fn take_coordinates(&mut self) -> Vec<f32> {
        std::mem::take(&mut self.coordinates)
    }

    pub fn take_kinds(&mut self) -> Vec<u8> {
        std::mem::take(&mut self.kinds)
    }
}
