//! A hierarchy of entities as a level, so that its marks mean what they do in a file.

mod loading;
mod marks;
mod nodes;
mod start;

use bevy_app::App;
use bevy_derive::Deref;
use bevy_ecs::prelude::*;
use bevy_mesh::Mesh3d;
use bevy_reflect::prelude::*;
use bevy_transform::components::Transform;
use octostep_level::Class;

pub use loading::{Loading, Progress};
pub use marks::read_marks;
pub use nodes::Nodes;
pub use start::Starts;

use crate::sync::Stale;

/// Makes a level of this entity and all under it: each mesh is solid, unless a mark in a name or in a glTF custom
/// property says otherwise. Put it beside a `WorldAssetRoot`, or on the parent of any meshes.
///
/// Whatever is put under it later counts too, apart from characters. Components such as [`Collider`](crate::Collider)
/// and [`Volume`](crate::Volume) on a node overrule its marks.
#[derive(Component, Clone, Copy, Debug, Default, Reflect)]
#[reflect(Component, Default, Clone)]
#[require(Transform)]
pub struct ColliderHierarchy;

/// What a node of a [`ColliderHierarchy`] is, by its marks and its parents'. The plugin inserts it, so `Added<Marks>`
/// finds a level's triggers and spawns as they arrive.
#[derive(Component, Clone, Copy, Debug, PartialEq, Eq, Deref)]
#[component(immutable)]
pub struct Marks(Class);

pub fn plugin(app: &mut App) {
    app.register_type::<ColliderHierarchy>()
        .add_observer(|on: On<Add<ColliderHierarchy>>, mut stale: ResMut<Stale>| {
            stale.marks.insert(on.entity);
        })
        .add_observer(|on: On<Remove<ColliderHierarchy>>, mut stale: ResMut<Stale>| {
            stale.marks.insert(on.entity);
        })
        .add_observer(
            |on: On<Insert<(ChildOf, Name, Mesh3d)>>, members: Members, stale: ResMut<Stale>| {
                notice(on.entity, &members, stale);
            },
        )
        .add_observer(|on: On<Remove<ChildOf>>, members: Members, stale: ResMut<Stale>| {
            notice(on.entity, &members, stale);
        });
}

type Members<'w, 's> = Query<'w, 's, (Has<Marks>, Option<&'static ChildOf>)>;

/// Has an entity's marks read if it is in a level, or has just come into one.
fn notice(entity: Entity, members: &Members, mut stale: ResMut<Stale>) {
    let Ok((is_member, parent)) = members.get(entity) else { return };
    if is_member || parent.is_some_and(|it| matches!(members.get(it.parent()), Ok((true, _)))) {
        stale.marks.insert(entity);
    }
}
