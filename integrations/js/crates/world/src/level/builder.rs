//! Gathers a scene graph's nodes, and puts their colliders into a scene: all of them, or none.

use octostep_controller::glam::DAffine3;
use octostep_controller::spatial::{ColliderId, Octree, OctreeOptions, SceneError};
use octostep_level::{Class, Kind, LevelColliders, Node, Property};
use wasm_bindgen::prelude::*;

use super::Level;
use super::instances::{self, Instance};
use crate::follow::{Follower, decompose};
use crate::scene::Scene;
use common::error::{Code, Coded, OctostepError, Result};
use common::mesh::{Mesh, make_room};
use common::wire::Wire;

/// What is known of a node beside its [`Node`].
pub struct Source {
    pub transform: DAffine3,
    /// Indices of the builder's meshes.
    pub meshes: Vec<u32>,
    pub is_instance: bool,
    /// It only passes its marks on.
    pub is_context: bool,
}

#[wasm_bindgen]
#[derive(Default)]
pub struct LevelBuilder {
    level: octostep_level::Level,
    sources: Vec<Source>,
    meshes: Vec<Mesh>,
}

#[wasm_bindgen]
impl LevelBuilder {
    #[wasm_bindgen(constructor)]
    pub fn new() -> LevelBuilder {
        Self::default()
    }

    pub fn add_mesh(&mut self, mesh: Mesh) -> usize {
        self.meshes.push(mesh);
        self.meshes.len() - 1
    }

    /// Takes its matrix, and whether it is animated, an instance, or only context.
    pub fn add_node(&mut self, name: String, parent: Option<usize>, meshes: Vec<u32>) {
        let wire = &mut Wire::default();
        let (transform, mut node) = (wire.matrix(), Node::new(name));
        let (pose, scale) = decompose(&transform);
        (node.parent, node.pose, node.scale) = (parent, pose, scale.abs().as_vec3());
        // To the marks, keyframes are what makes a node animated. All under one have them too, as in a file.
        let is_carried =
            parent.is_some_and(|parent| !self.level.nodes[parent].keyframes.is_empty());
        if wire.choice([false, true]) || is_carried {
            node.keyframes.push((0.0, pose));
        }
        self.level.nodes.push(node);
        let [is_instance, is_context] = [(); 2].map(|()| wire.choice([false, true]));
        self.sources.push(Source { transform, meshes, is_instance, is_context });
    }

    /// Gives the last node a custom property. One that is neither text nor a number can be no mark.
    pub fn add_property(&mut self, name: String, text: Option<String>, number: Option<f64>) {
        let value =
            text.map(Property::Text).or(number.map(Property::Number)).unwrap_or(Property::Null);
        if let Some(node) = self.level.nodes.last_mut() {
            node.properties.insert(name, value);
        }
    }

    pub fn build(&mut self, scene: &mut Scene) -> Result<Level> {
        let mut shared = instances::worth_sharing(&self.sources, &self.meshes);
        self.place_triangles(&shared, |_| true)?;
        let mut classes = self.level.classes();
        for (class, _) in classes.iter_mut().zip(&self.sources).filter(|(_, it)| it.is_context) {
            class.kind = Kind::Decoration;
        }
        let mut warnings = self.level.check_marks();
        self.settle_sharing(&mut shared, &classes)?;

        let parents = self.part_what_moves_alone(&classes, &shared);
        let mut classes_left = classes.iter().zip(&shared);
        let classify = |_: &Node, _| {
            let (&(mut class), &is_shared) = classes_left.next().expect("each node has a class");
            class.kind = if is_shared { Kind::Decoration } else { class.kind };
            class
        };
        let colliders = self.level.add_to(&mut scene.inner, &OctreeOptions::default(), classify);
        let colliders = colliders.coded(Code::Geometry)?;
        warnings.extend_from_slice(colliders.warnings());
        let warnings = warnings.iter().map(ToString::to_string).collect();
        let mut level = Level { colliders, instances: Default::default(), classes, warnings };

        let joined = self.add_instances(&mut level, &shared, scene).and_then(|()| {
            attach_to_vehicles(&level, &parents, &mut scene.inner).coded(Code::Geometry)
        });
        if let Err(error) = joined {
            for id in level.colliders.ids().chain(level.instances.into_values()) {
                scene.followers.remove(&id);
                scene.inner.remove(id).ok();
            }
            return Err(error);
        }
        self.note_scales(&level.colliders, scene);
        Ok(level)
    }
}

impl LevelBuilder {
    /// Gives the nodes that are `picked` their triangles. A `shared` one gets a few that stand in for them.
    fn place_triangles(&mut self, shared: &[bool], picked: impl Fn(usize) -> bool) -> Result {
        let meshes_of =
            |index: usize| self.sources[index].meshes.iter().map(|&it| &self.meshes[it as usize]);
        let own = (0..shared.len()).filter(|&index| !shared[index]).flat_map(meshes_of);
        make_room(own.map(|mesh| mesh.count() as f64).sum())?;
        let mut stand_ins = vec![None; self.meshes.len()];
        for (index, node) in
            self.level.nodes.iter_mut().enumerate().filter(|(index, _)| picked(*index))
        {
            let Source { transform, meshes, .. } = &self.sources[index];
            node.triangles.clear();
            if shared[index] {
                let mesh = meshes[0] as usize;
                let bounds = *stand_ins[mesh].get_or_insert_with(|| self.meshes[mesh].bounds());
                node.triangles.push(instances::stand_in(bounds, transform));
                continue;
            }
            for mesh in meshes_of(index) {
                mesh.place(transform, &mut node.triangles);
                node.tags.extend(mesh.tags());
            }
            // A mirror would turn the fronts inward.
            if transform.matrix3.determinant() < 0.0 {
                node.triangles.iter_mut().for_each(|it| std::mem::swap(&mut it.b, &mut it.c));
            }
        }
        Ok(())
    }

    /// Once the classes are known: only a solid mesh can share its tree, and only what collides must be sound.
    fn settle_sharing(&mut self, shared: &mut [bool], classes: &[Class]) -> Result {
        let was_shared = shared.to_vec();
        for (index, class) in classes.iter().enumerate() {
            shared[index] = instances::shares(&self.sources[index], class, was_shared[index]);
        }
        if shared != was_shared {
            self.place_triangles(shared, |index| was_shared[index] && !shared[index])?;
        }
        for (node, class) in self.level.nodes.iter().zip(classes) {
            if instances::collides(class) {
                Octree::check_range(&node.triangles).map_err(|cause| blame(node, &cause))?;
            }
        }
        Ok(())
    }

    /// In a file, all under a dynamic node is one collider. In a scene graph the game can move any object, so one
    /// that is animated or has a mark of its own is taken from its parent, and gets its own collider. Returns the
    /// parents that the nodes had.
    fn part_what_moves_alone(&mut self, classes: &[Class], shared: &[bool]) -> Vec<Option<usize>> {
        let parents = Vec::from_iter(self.level.nodes.iter_mut().map(|node| node.parent.take()));
        let alone = self.level.classes();
        for (index, node) in self.level.nodes.iter_mut().enumerate() {
            let is_dynamic =
                [alone[index], classes[index]].iter().all(|it| it.kind == Kind::Dynamic);
            node.parent = parents[index].filter(|_| !is_dynamic && !shared[index]);
            // JavaScript plays the animation, and the collider follows that.
            node.keyframes.clear();
        }
        parents
    }

    fn add_instances(&self, level: &mut Level, shared: &[bool], scene: &mut Scene) -> Result {
        let mut trees = vec![None; self.meshes.len()];
        for (index, source) in self.sources.iter().enumerate().filter(|(index, _)| shared[*index]) {
            let (class, node) = (&level.classes[index], &self.level.nodes[index]);
            if instances::collides(class) {
                let mesh = source.meshes[0] as usize;
                let instance =
                    Instance { mesh: &self.meshes[mesh], tree: &mut trees[mesh], source, class };
                level
                    .instances
                    .insert(index, instance.insert(scene).map_err(|cause| blame(node, &cause))?);
            }
        }
        Ok(())
    }

    fn note_scales(&self, colliders: &LevelColliders, scene: &mut Scene) {
        for id in colliders.ids() {
            if let Some(node) = colliders.node(id) {
                let built_scale = decompose(&self.sources[node].transform).1;
                scene.followers.insert(id, Follower { built_scale, ..Follower::default() });
            }
        }
    }
}

/// Attaches each collider that has no parent to the highest moving solid above its node. That is how a rider of a
/// lift in a ship is known to be in the ship.
fn attach_to_vehicles(
    level: &Level,
    parents: &[Option<usize>],
    scene: &mut octostep_controller::spatial::Scene,
) -> std::result::Result<(), SceneError> {
    let mut vehicles: Vec<Option<ColliderId>> = Vec::with_capacity(parents.len());
    for (node, (parent, class)) in parents.iter().zip(&level.classes).enumerate() {
        let vehicle = parent.and_then(|parent| vehicles[parent]);
        let own = level.id_of(node).filter(|_| class.kind != Kind::Static);
        vehicles.push(vehicle.or(own.filter(|_| class.kind == Kind::Dynamic)));
        if let Some((part, whole)) =
            own.and_then(|id| scene.get(id)).zip(vehicle.and_then(|id| scene.get(id)))
            && part.id() != whole.id()
            && scene.parent(part.id()).is_none()
        {
            scene.attach(part.id(), whole.id(), whole.pose().relative(&part.pose()))?;
        }
    }
    Ok(())
}

fn blame(node: &Node, cause: &dyn std::fmt::Display) -> OctostepError {
    Code::Geometry.because(&format_args!("the collider of \"{}\": {cause}", node.name))
}
