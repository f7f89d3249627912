//! The components of a collider, and what keeps the scene's colliders as they say.
//!
//! They are immutable, so that an observer sees each change and no system has to look for one.

mod build;
mod description;
mod mesh;
mod shape;
mod sources;

use bevy_app::{App, Last};
use bevy_asset::{AssetEvent, Assets};
use bevy_derive::{Deref, DerefMut};
use bevy_ecs::entity_disabling::Disabled;
use bevy_ecs::prelude::*;
use bevy_math::Vec3;
use bevy_mesh::{Mesh, Mesh3d};
use bevy_platform::collections::HashMap;
use bevy_reflect::prelude::*;
use bevy_shape::{Capsule3d, Cuboid, Sphere};
use bevy_transform::components::Transform;

pub use build::build;
pub use mesh::{MeshError, triangles_of};
pub use sources::notice_changed_meshes;

use crate::Marks;
use crate::spatial::{self, Layers, Tag, VolumeKind};
use crate::sync::Stale;

/// Makes an entity solid, or with a [`Volume`] gives that its shape. It is placed and scaled by its `Transform` and
/// its parents'. To change it, insert another.
#[derive(Component, Clone, Debug, Default, Reflect)]
#[reflect(Component, Default, Clone)]
#[component(immutable)]
#[require(Transform)]
#[non_exhaustive]
pub enum Collider {
    /// The triangles of its `Mesh3d`, which are hollow. Entities with the same mesh share one tree, at any scale.
    #[default]
    Mesh,
    /// The same for a mesh that [encloses a solid](spatial::Collider::closed_mesh), such as a chunk of voxels.
    ClosedMesh,
    /// The convex hull of its `Mesh3d`.
    MeshHull,
    /// The convex hull of these points.
    Hull(Vec<Vec3>),
    /// A box.
    Cuboid(Cuboid),
    /// A sphere, which takes only an even scale.
    Sphere(Sphere),
    /// A capsule along Y, which takes only an even scale.
    Capsule(Capsule3d),
    /// Any collider of the plain API, such as a heightfield or a compound. Reflection doesn't see into it.
    Custom(#[reflect(ignore, clone, default = "nothing")] spatial::Collider),
}

fn nothing() -> spatial::Collider {
    spatial::Collider::compound([])
}

impl Collider {
    /// A box with sides of these lengths.
    #[must_use]
    pub fn cuboid(x: f32, y: f32, z: f32) -> Self {
        Self::Cuboid(Cuboid::new(x, y, z))
    }

    /// A sphere.
    #[must_use]
    pub fn sphere(radius: f32) -> Self {
        Self::Sphere(Sphere::new(radius))
    }

    /// A capsule along Y. As in Bevy, its `length` leaves out the caps.
    #[must_use]
    pub fn capsule(radius: f32, length: f32) -> Self {
        Self::Capsule(Capsule3d::new(radius, length))
    }
}

/// Makes a [`Collider`] a volume, which blocks nothing and reports [entry](crate::Entered) and [exit](crate::Exited).
/// A mesh counts as its convex hull.
#[derive(Component, Clone, Copy, Debug, Default, PartialEq, Eq, Reflect)]
#[reflect(Component, Default, Clone, PartialEq)]
#[component(immutable)]
#[non_exhaustive]
pub enum Volume {
    /// It only reports them.
    #[default]
    Trigger,
    /// It can be climbed.
    Ladder,
    /// It can be swum in.
    Water,
    /// The inside of a vehicle. A character in the air here stays in its frame while it turns and brakes.
    Interior,
}

impl From<Volume> for VolumeKind {
    fn from(volume: Volume) -> Self {
        match volume {
            Volume::Trigger => Self::Trigger,
            Volume::Ladder => Self::Ladder,
            Volume::Water => Self::Water,
            Volume::Interior => Self::Interior,
        }
    }
}

/// Makes a solid a [one-way platform](spatial::Collider::one_way), which blocks only those who come from above.
#[derive(Component, Clone, Copy, Debug, Default, Reflect)]
#[reflect(Component, Default, Clone)]
#[component(immutable)]
pub struct OneWay;

/// Makes a solid a conveyor, whose surface runs at this velocity in its own coordinates.
#[derive(Component, Clone, Copy, Debug, Default, PartialEq, Reflect)]
#[reflect(Component, Default, Clone, PartialEq)]
#[component(immutable)]
pub struct Conveyor(pub Vec3);

/// The layers that a collider is on, if not [`Layers::WORLD`]. A character's are in its settings.
#[derive(Component, Clone, Copy, Debug, PartialEq, Eq, Reflect)]
#[reflect(Component, Clone, PartialEq)]
#[component(immutable)]
pub struct CollisionLayers(#[reflect(remote = crate::reflect::Layers)] pub Layers);

/// The tag of all of a collider's surface, for [ice, mud](crate::controller::Surface) or the sound of a step.
#[derive(Component, Clone, Copy, Debug, Default, PartialEq, Eq, Reflect)]
#[reflect(Component, Default, Clone, PartialEq)]
#[component(immutable)]
pub struct SurfaceTag(pub Tag);

/// Keeps this entity's collider out of the scene, and not those of its children.
#[derive(Component, Clone, Copy, Debug, Default, Reflect)]
#[reflect(Component, Default, Clone)]
#[component(immutable)]
pub struct ColliderDisabled;

/// The surface tag for each name of a glTF material. Others have the tag 0. Fill it before the level is spawned.
#[derive(Resource, Clone, Debug, Default, Deref, DerefMut, Reflect)]
#[reflect(Resource, Default, Clone)]
pub struct MaterialTags(pub HashMap<String, Tag>);

/// All that a collider is built from.
type Ingredients = (
    Collider,
    Volume,
    OneWay,
    Conveyor,
    CollisionLayers,
    SurfaceTag,
    ColliderDisabled,
    Marks,
    Mesh3d,
    Disabled,
);

pub fn plugin(app: &mut App) {
    let has_meshes =
        resource_exists::<Assets<Mesh>>.and_then(resource_exists::<Messages<AssetEvent<Mesh>>>);
    app.init_resource::<MaterialTags>()
        .init_resource::<shape::SharedShapes>()
        .register_type::<(Collider, Volume, OneWay, Conveyor, CollisionLayers, SurfaceTag)>()
        .register_type::<(ColliderDisabled, MaterialTags)>()
        .add_observer(
            |on: On<Insert<Ingredients>>, owners: sources::Owners, stale: ResMut<Stale>| {
                owners.mark(on.entity, stale);
            },
        )
        .add_observer(
            |on: On<Remove<Ingredients>>, owners: sources::Owners, stale: ResMut<Stale>| {
                owners.mark(on.entity, stale);
            },
        )
        .add_observer(sources::notice_new_primitive)
        .add_observer(sources::notice_lost_primitive)
        // A mesh that is only for the renderer is taken away after this frame, so it is read in this one.
        .add_systems(
            Last,
            (sources::notice_changed_assets, crate::sync::refresh_frame).chain().run_if(has_meshes),
        );
}
