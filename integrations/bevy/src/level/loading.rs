//! Whether colliders are still to come.

use bevy_asset::{AssetServer, UntypedAssetId};
use bevy_ecs::prelude::*;
use bevy_ecs::system::SystemParam;
use bevy_mesh::Mesh3d;
use bevy_world_serialization::{WorldAssetRoot, WorldInstance, WorldInstanceSpawner};

use super::{ColliderHierarchy, Marks};
use crate::sync::Stale;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Progress {
    Done,
    /// Something is missing that the asset server knows nothing of. The game may yet make it, or never.
    Unknown,
    /// The asset server is at work, and will come to an end.
    Loading,
}

#[derive(SystemParam)]
pub struct Loading<'w, 's> {
    scenes: Query<'w, 's, (&'static WorldAssetRoot, Option<&'static WorldInstance>), With<Marks>>,
    empty_levels: Query<
        'w,
        's,
        (),
        (With<ColliderHierarchy>, Without<Children>, Without<Mesh3d>, Without<WorldAssetRoot>),
    >,
    meshes: Query<'w, 's, &'static Mesh3d>,
    spawner: Option<Res<'w, WorldInstanceSpawner>>,
    server: Option<Res<'w, AssetServer>>,
}

impl Loading<'_, '_> {
    pub fn progress(&self, stale: &Stale) -> Progress {
        let is_spawned = |instance: &WorldInstance| {
            self.spawner.as_ref().is_some_and(|it| it.instance_is_ready(**instance))
        };
        let unspawned =
            self.scenes.iter().filter(|(_, instance)| !instance.is_some_and(is_spawned));
        let scenes = unspawned.map(|(scene, _)| self.of_asset(scene.id().untyped()));
        let of_mesh = |&entity| {
            self.meshes.get(entity).map_or(Progress::Unknown, |it| self.of_asset(it.id().untyped()))
        };
        let empty = (!self.empty_levels.is_empty()).then_some(Progress::Unknown);
        scenes
            .chain(stale.unloaded.iter().map(of_mesh))
            .chain(empty)
            .max()
            .unwrap_or(Progress::Done)
    }

    /// For an asset that hasn't been put to use yet. One that has just loaded will be in this frame.
    fn of_asset(&self, asset: UntypedAssetId) -> Progress {
        match self.server.as_ref().and_then(|server| server.get_load_state(asset)) {
            Some(state) if state.is_failed() => Progress::Done,
            Some(state) if state.is_loading() || state.is_loaded() => Progress::Loading,
            _ => Progress::Unknown,
        }
    }
}
