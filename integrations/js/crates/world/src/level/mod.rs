//! A scene graph as a level, so that its marks mean what they do in a file.

mod builder;
mod instances;

use std::collections::BTreeMap;

use octostep_controller::spatial::{ColliderId, OctreeOptions, Target};
use octostep_level::{Class, Kind, LevelColliders, StartOptions, Visibility, advise_scale};
use wasm_bindgen::prelude::*;

use crate::character::Draft;
use crate::scene::Scene;
use common::error::{Code, Coded, Result};
use common::wire::{Wire, id_to_number, number_to_id};

/// What a graph's nodes became in a scene.
#[wasm_bindgen]
pub struct Level {
    colliders: LevelColliders,
    /// The collider of each node that shares its tree with others.
    instances: BTreeMap<usize, ColliderId>,
    classes: Vec<Class>,
    warnings: Vec<String>,
}

#[wasm_bindgen]
impl Level {
    /// For each collider its id, and its top node or else NaN if it is the static world's.
    pub fn colliders(&self) -> Vec<f64> {
        let merged = self.colliders.ids().map(|id| {
            (id, self.colliders.node(id).filter(|&node| self.classes[node].kind != Kind::Static))
        });
        let all = merged.chain(self.instances.iter().map(|(&node, &id)| (id, Some(node))));
        all.flat_map(|(id, node)| [id_to_number(id), node.map_or(f64::NAN, |node| node as f64)])
            .collect()
    }

    pub fn collider_of(&self, node: usize) -> Option<f64> {
        self.id_of(node).map(id_to_number)
    }

    /// -1 if no node is known by them. It leaves the wire alone, because a hit is being read from that.
    pub fn node_at(&self, collider: f64, triangle: u32) -> i32 {
        let target = Target::new(number_to_id(collider), Some(triangle), 0, 0);
        self.colliders.node_at(&target).map_or(-1, |node| node as i32)
    }

    /// For each node, the index of its kind.
    pub fn kinds(&self) -> Vec<u8> {
        self.classes.iter().map(|class| class.kind as u8).collect()
    }

    /// For each node, 1 if it is hidden.
    pub fn hidden(&self) -> Vec<u8> {
        self.classes.iter().map(|class| (class.visibility == Visibility::Hidden).into()).collect()
    }

    pub fn warnings(&self) -> Vec<String> {
        self.warnings.clone()
    }

    /// `gone` has a 1 for each node to remove.
    pub fn remove_nodes(&mut self, scene: &mut Scene, gone: &[u8]) -> Result {
        let is_gone = |node: usize| gone.get(node) == Some(&1);
        let options = OctreeOptions::default();
        self.colliders.remove_nodes(&mut scene.inner, &options, is_gone).coded(Code::Geometry)?;
        self.instances.retain(|&node, &mut id| {
            if is_gone(node) {
                scene.inner.remove(id).ok();
            }
            !is_gone(node)
        });
        Ok(())
    }
}

impl Level {
    fn id_of(&self, node: usize) -> Option<ColliderId> {
        self.instances.get(&node).copied().or(self.colliders.of_node(node))
    }
}

/// Takes whether there is a spawn, with its matrix. Gives the feet and the way to face.
#[wasm_bindgen]
pub fn find_start(scene: &Scene, settings: &Draft) -> Result<bool> {
    let (wire, mut options) = (&mut Wire::default(), StartOptions::default());
    let body = settings.finish()?.body;
    (options.radius, options.height) = (body.radius, body.height);
    (options.step_height, options.max_slope) = (body.step_height, body.max_slope);
    let mut level = octostep_level::Level::default();
    if wire.choice([false, true]) {
        let mut spawn = octostep_level::Node::new("");
        (spawn.kind, spawn.pose) =
            (Some(Kind::Spawn), octostep_level::Pose::from_affine(&wire.matrix()));
        level.nodes.push(spawn);
    }
    let Some(start) = level.start(&scene.inner, &options) else { return Ok(false) };
    Wire::default().put_vector(start.position).put_vector(start.facing);
    Ok(true)
}

/// Gives the factor, and returns the reason.
#[wasm_bindgen]
pub fn scale_advice(scene: &Scene) -> Option<String> {
    let advice = advise_scale(&scene.inner)?;
    Wire::default().put(advice.factor);
    Some(advice.to_string())
}
