//! From transforms to the poses of colliders, and back to what is drawn.
//!
//! `GlobalTransform` is only brought up to date once a frame, so a tick can't use it. Instead the `Transform` of each
//! collider and of each of its ancestors is watched, and poses are composed from those.

mod family;
mod hierarchy;
mod interpolation;
mod placement;
mod tracker;

use bevy_app::App;
use bevy_ecs::entity_disabling::Disabled;
use bevy_ecs::prelude::*;
use bevy_ecs::query::Allow;
use bevy_reflect::prelude::*;

pub use family::{Mover, teleport};
pub use hierarchy::{Hierarchy, MAX_DEPTH};
pub use interpolation::{swap_in_interpolated, swap_out_interpolated};
pub use placement::{Placement, Stretch};
pub use tracker::{Tracker, Watched, notice_frame_moves, notice_late_tick_moves};

use crate::CollisionScene;
use crate::fault::Lasting;
use crate::sync::Stale;

/// Insert it with a new `Transform`, and the entity's colliders get there without carrying or pushing anyone. It is
/// removed once they have.
#[derive(Component, Clone, Copy, Debug, Default, Reflect)]
#[reflect(Component, Default)]
#[component(storage = "SparseSet")]
pub struct Teleport;

/// Has a moving collider, or a parent of some, drawn at its `Transform` and not between the last two ticks. Use it
/// on a free camera that holds a collider, or on what you interpolate yourself.
#[derive(Component, Clone, Copy, Debug, Default, Reflect)]
#[reflect(Component, Default)]
pub struct NoInterpolation;

pub fn plugin(app: &mut App) {
    type IsWatched<'w, 's> = Query<'w, 's, (), (With<Watched>, Allow<Disabled>)>;
    let reparented = |entity: Entity, watched: IsWatched, mut stale: ResMut<Stale>| {
        if watched.contains(entity) {
            stale.places.insert(entity);
        }
    };
    app.init_resource::<Tracker>()
        .init_resource::<interpolation::Swaps>()
        .register_type::<Teleport>()
        .register_type::<NoInterpolation>()
        .add_observer(|on: On<Add<Teleport>>, mut stale: ResMut<Stale>| {
            stale.places.insert(on.entity);
        })
        .add_observer(move |on: On<Insert<ChildOf>>, watched: IsWatched, stale: ResMut<Stale>| {
            reparented(on.entity, watched, stale);
        })
        .add_observer(move |on: On<Remove<ChildOf>>, watched: IsWatched, stale: ResMut<Stale>| {
            reparented(on.entity, watched, stale);
        })
        .add_observer(forget);
}

/// It is done at once, so that no query names an entity that is gone.
fn forget(
    on: On<Remove<Watched>>,
    mut scene: ResMut<CollisionScene>,
    mut tracker: ResMut<Tracker>,
    mut lasting: ResMut<Lasting>,
) {
    scene.remove_shape(on.entity);
    scene.remove_anchor(on.entity);
    tracker.forget(on.entity);
    lasting.forget(on.entity);
}
