//! Notices changes to the meshes that colliders are built from.

use bevy_asset::{AssetEvent, AssetId};
use bevy_ecs::entity_disabling::Disabled;
use bevy_ecs::prelude::*;
use bevy_ecs::query::Allow;
use bevy_ecs::system::SystemParam;
use bevy_mesh::{Mesh, Mesh3d};
use bevy_platform::collections::HashSet;
use bevy_transform::components::Transform;

use super::shape::SharedShapes;
use crate::sync::Stale;
use crate::{Collider, Marks};

/// On an entity whose mesh went into a collider: its own, or that of the glTF node that it is a primitive of.
#[derive(Component, PartialEq)]
pub struct Source {
    pub mesh: AssetId<Mesh>,
    pub owner: Entity,
}

#[derive(SystemParam)]
pub struct Owners<'w, 's> {
    owners: Query<'w, 's, (), (Or<(With<Collider>, With<Marks>)>, Allow<Disabled>)>,
    sources: Query<'w, 's, &'static Source, Allow<Disabled>>,
}

impl Owners<'_, '_> {
    /// Has each collider that `entity` has a say in built again.
    pub fn mark(&self, entity: Entity, mut stale: ResMut<Stale>) {
        stale.colliders.extend(self.owners.contains(entity).then_some(entity));
        stale.colliders.extend(self.sources.get(entity).map(|source| source.owner));
    }
}

pub fn notice_new_primitive(
    on: On<Insert<(ChildOf, Mesh3d)>>,
    meshes: Query<&ChildOf, With<Mesh3d>>,
    owners: Query<&Collider, Without<Mesh3d>>,
    mut stale: ResMut<Stale>,
) {
    let parent = meshes.get(on.entity).ok().map(ChildOf::parent);
    let takes_meshes = |&parent: &Entity| {
        matches!(owners.get(parent), Ok(Collider::Mesh | Collider::ClosedMesh | Collider::MeshHull))
    };
    stale.colliders.extend(parent.filter(takes_meshes));
}

pub fn notice_lost_primitive(
    on: On<Discard<ChildOf>>,
    sources: Query<&Source>,
    mut stale: ResMut<Stale>,
) {
    let owner = sources.get(on.entity).ok().map(|source| source.owner);
    stale.colliders.extend(owner.filter(|&owner| owner != on.entity));
}

/// Finds a `Mesh3d` that was given another handle in place, and a primitive that was moved within its node.
pub fn notice_changed_meshes(
    changed: Query<
        (Entity, &Mesh3d, &Transform, &Source),
        Or<(Changed<Mesh3d>, Changed<Transform>)>,
    >,
    mut stale: ResMut<Stale>,
    mut commands: Commands,
) {
    for (entity, mesh, transform, source) in &changed {
        let has_left_its_node = source.owner != entity && *transform != Transform::IDENTITY;
        if has_left_its_node {
            stale.marks.insert(entity);
            commands.entity(entity).try_remove::<Source>();
        }
        if has_left_its_node || mesh.id() != source.mesh {
            stale.colliders.insert(source.owner);
        }
    }
}

pub fn notice_changed_assets(
    mut events: MessageReader<AssetEvent<Mesh>>,
    sources: Query<&Source, With<Mesh3d>>,
    mut shared: ResMut<SharedShapes>,
    mut stale: ResMut<Stale>,
) {
    let changed = HashSet::<_>::from_iter(events.read().filter_map(|event| match *event {
        AssetEvent::Modified { id } | AssetEvent::Removed { id } => Some(id),
        _ => None,
    }));
    if !changed.is_empty() {
        shared.forget(&changed);
        let users = sources.iter().filter(|source| changed.contains(&source.mesh));
        stale.colliders.extend(users.map(|source| source.owner));
    }
}
