//! Builds, replaces and removes the colliders of the entities that have changed.

use bevy_asset::{AssetServer, Assets, LoadState};
use bevy_ecs::entity_disabling::Disabled;
use bevy_ecs::prelude::*;
use bevy_ecs::query::Allow;
use bevy_ecs::system::SystemParam;
use bevy_mesh::{Mesh, Mesh3d};
use bevy_transform::components::Transform;

use super::description::{Description, DescriptionItem};
use super::shape::{self, Built, MeshBody, MeshContext, Recipe, SharedShapes};
use super::sources::Source;
use super::{Collider, ColliderDisabled, MaterialTags, MeshError};
use crate::fault::Faults;
use crate::level::Nodes;
use crate::motion::{Hierarchy, Placement, Stretch, Tracker};
use crate::spatial::SceneError;
use crate::sync::Stale;
use crate::{Cause, CollisionScene};

#[derive(SystemParam)]
pub struct Builder<'w, 's> {
    scene: ResMut<'w, CollisionScene>,
    tracker: ResMut<'w, Tracker>,
    stale: ResMut<'w, Stale>,
    shared: ResMut<'w, SharedShapes>,
    hierarchy: Hierarchy<'w, 's>,
    nodes: Nodes<'w, 's>,
    meshes: Query<'w, 's, (&'static Mesh3d, Option<&'static Source>)>,
    transforms: Query<'w, 's, &'static Transform, Allow<Disabled>>,
    assets: Option<Res<'w, Assets<Mesh>>>,
    server: Option<Res<'w, AssetServer>>,
    material_tags: Res<'w, MaterialTags>,
    commands: Commands<'w, 's>,
}

/// An entity that has an error keeps any collider that it had.
pub fn build(
    mut builder: Builder,
    descriptions: Query<Description, (With<Transform>, Without<ColliderDisabled>)>,
    mut faults: Faults,
) {
    for entity in std::mem::take(&mut builder.stale.colliders) {
        let result = match descriptions.get(entity).ok().and_then(|it| Some((it.shape()?, it))) {
            Some((_, description)) if description.is_a_character => Err(Cause::ColliderOnCharacter),
            Some((shape, description)) => builder.update(shape, &description),
            None => {
                builder.drop_collider(entity);
                Ok(())
            }
        };
        if let Err(Cause::Scene(SceneError::InvalidPose | SceneError::OutOfRange)) = result {
            builder.tracker.built_for.insert(entity, None);
        }
        faults.note(entity, result);
    }
}

impl Builder<'_, '_> {
    fn update(&mut self, shape: &Collider, description: &DescriptionItem) -> Result<(), Cause> {
        use shape::{capsule, cuboid, custom, hull};
        let volume = description.volume();
        let mut put =
            |make: &dyn Fn(&Stretch) -> Built| self.put(description, |_, at| make(&at.stretch));
        match shape {
            Collider::Hull(points) => put(&|by| hull(points, volume, by)),
            Collider::Cuboid(it) => put(&|by| cuboid(it.half_size, volume, by)),
            Collider::Sphere(it) => put(&|by| capsule(it.radius, 0.0, volume, by)),
            Collider::Capsule(it) => put(&|by| capsule(it.radius, it.half_length, volume, by)),
            Collider::Custom(it) => put(&|by| custom(it, volume, by)),
            Collider::Mesh => self.update_from_meshes(MeshBody::Hollow, description),
            Collider::ClosedMesh => self.update_from_meshes(MeshBody::Closed, description),
            Collider::MeshHull => self.update_from_meshes(MeshBody::Hull, description),
        }
    }

    fn update_from_meshes(
        &mut self,
        body: MeshBody,
        description: &DescriptionItem,
    ) -> Result<(), Cause> {
        let entity = description.entity;
        let recipe = self.recipe(description.volume().map_or(body, MeshBody::Volume), description);
        // Most nodes of a level are only groups, and needn't be watched.
        if recipe.meshes.is_empty() {
            self.drop_collider(entity);
            return description.collider.map_or(Ok(()), |_| Err(MeshError::Missing.into()));
        }
        if self.waits_for(entity, &recipe)? {
            self.stale.unloaded.insert(entity);
            return Ok(());
        }
        self.put(description, |builder, placement| {
            builder.of_meshes(&recipe, placement, description)
        })
    }

    /// Puts the collider that `make` gives for the entity's placement into the scene.
    fn put(
        &mut self,
        description: &DescriptionItem,
        make: impl FnOnce(&mut Self, &Placement) -> Built,
    ) -> Result<(), Cause> {
        let entity = description.entity;
        let mut lineage = self.hierarchy.lineage(entity)?;
        lineage.push(entity);
        for &entity in &lineage {
            self.tracker.watch(entity, self.transforms.get(entity).ok(), &mut self.commands);
        }
        let placement = self.tracker.placement(&lineage);
        self.tracker.built_for.insert(entity, Some(placement.stretch));
        if !placement.stretch.0.is_finite() {
            return Err(SceneError::InvalidScale.into());
        }
        match if placement.stretch.is_collapsed() { None } else { make(self, &placement)? } {
            Some(collider) => {
                self.scene.set_shape(entity, description.finish(collider), placement.pose)?
            }
            None => self.scene.remove_shape(entity),
        }
        Ok(())
    }

    fn drop_collider(&mut self, entity: Entity) {
        self.tracker.built_for.remove(&entity);
        self.scene.remove_shape(entity);
    }

    /// The entity's own mesh, and those of its glTF primitives.
    fn recipe(&mut self, body: MeshBody, description: &DescriptionItem) -> Recipe {
        let (owner, mut meshes) = (description.entity, Vec::new());
        for entity in std::iter::once(owner).chain(self.nodes.primitives(owner)) {
            let Ok((mesh, known)) = self.meshes.get(entity) else { continue };
            let source = Source { mesh: mesh.id(), owner };
            if known != Some(&source) {
                self.commands.entity(entity).try_insert(source);
            }
            // A level may have wires and point clouds in it. Only one that was asked to collide is an error.
            let is_asked_for = entity == owner && description.collider.is_some();
            let topology = self
                .assets
                .as_ref()
                .and_then(|assets| assets.get(mesh))
                .map(Mesh::primitive_topology);
            if is_asked_for || topology.is_none_or(|it| it.is_triangles()) {
                let of_material =
                    || self.material_tags.get(self.nodes.material_name(entity)?).copied();
                meshes.push((
                    mesh.id(),
                    description.tag.map(|tag| tag.0).or_else(of_material).unwrap_or(0),
                ));
            }
        }
        Recipe { body, meshes }
    }

    /// Whether a mesh isn't there yet. While one is on its way the old collider stays, so that swapping a chunk for a
    /// finer one leaves no hole.
    fn waits_for(&mut self, entity: Entity, recipe: &Recipe) -> Result<bool, MeshError> {
        let is_missing = |mesh| self.assets.as_ref().is_none_or(|assets| !assets.contains(mesh));
        let Some(&(mesh, _)) = recipe.meshes.iter().find(|&&(mesh, _)| is_missing(mesh)) else {
            return Ok(false);
        };
        match self.server.as_ref().map(|server| server.load_state(mesh)) {
            Some(LoadState::Failed(error)) => {
                // The file may yet be mended, and load again.
                self.stale.unloaded.insert(entity);
                return Err(MeshError::NotLoaded(error.to_string()));
            }
            Some(LoadState::Loading) => {}
            _ => self.drop_collider(entity),
        }
        Ok(true)
    }

    fn of_meshes(
        &mut self,
        recipe: &Recipe,
        placement: &Placement,
        description: &DescriptionItem,
    ) -> Built {
        let Some(assets) = self.assets.as_deref() else { return Ok(None) };
        // What is scaled in play is built on every tick, and has been warned of.
        let (is_new, mut warnings) = (self.scene.shape(description.entity).is_none(), Vec::new());
        let name = description.name.map_or("", Name::as_str);
        let built = self.shared.build(
            recipe,
            placement,
            &mut MeshContext { assets, name, warnings: &mut warnings },
        );
        warnings
            .iter()
            .filter(|_| is_new)
            .for_each(|warning| log::warn!("{warning} ({})", description.entity));
        built
    }
}
