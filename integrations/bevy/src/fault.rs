//! Errors, which are logged and sent as messages. None of them stops another entity.

use bevy_app::App;
use bevy_ecs::entity::EntityHashMap;
use bevy_ecs::entity_disabling::Disabled;
use bevy_ecs::prelude::*;
use bevy_ecs::query::Allow;
use bevy_ecs::system::SystemParam;
use octostep_level::ColliderCause;

use crate::MeshError;
use crate::controller::StepError;
use crate::motion::MAX_DEPTH;
use crate::spatial::SceneError;

/// Something about an entity was refused. It is logged as an error too, and not repeated while it lasts.
#[derive(Message, Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Fault {
    /// The entity. Its collider or its character is as it was.
    pub entity: Entity,
    /// What is wrong with it.
    pub cause: Cause,
}

/// What is wrong with an entity.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum Cause {
    /// Its mesh can't be read.
    #[error(transparent)]
    Mesh(#[from] MeshError),
    /// Its triangles or points can't be made into a collider.
    #[error(transparent)]
    Geometry(#[from] ColliderCause),
    /// The scene refused its shape, its scale or its place.
    #[error(transparent)]
    Scene(#[from] SceneError),
    /// Its step was refused.
    #[error(transparent)]
    Step(#[from] StepError),
    /// It is a sphere or a capsule, and is stretched.
    #[error(
        "a sphere or a capsule takes only a scale that is the same size on every axis, with its parents'"
    )]
    OutOfRound,
    /// It has a custom collider, which only a pose and a scale can place.
    #[error("a custom collider can't be flattened, or sheared by a parent's uneven scale")]
    Sheared,
    /// It has a custom collider, and is a volume.
    #[error("a custom collider takes no `Volume`: make it with `spatial::Collider::volume`")]
    CustomVolume,
    /// It is a character, and has a collider.
    #[error("a character is its own capsule: put a `Collider` on a child of it")]
    ColliderOnCharacter,
    /// It has too many ancestors, or is one of them.
    #[error("its parents form a loop, or are over {MAX_DEPTH} deep")]
    TooDeep,
    /// It is to be [at the start](crate::AtStart), but there is none.
    #[error("the level has no spawn and no floor to start on; the character's `Transform` is used")]
    NoStart,
    /// It is a first-person camera, but has no character to follow.
    #[error("a `FirstPersonCamera` must be a child of a `Character`")]
    CameraWithoutCharacter,
}

/// The last error of each entity that has one. It is kept as text, since a cause that holds a NaN equals no other.
#[derive(Resource, Default)]
pub struct Lasting(EntityHashMap<String>);

impl Lasting {
    pub fn forget(&mut self, entity: Entity) {
        if !self.0.is_empty() {
            self.0.remove(&entity);
        }
    }
}

#[derive(SystemParam)]
pub struct Faults<'w, 's> {
    lasting: ResMut<'w, Lasting>,
    names: Query<'w, 's, NameOrEntity, Allow<Disabled>>,
    messages: MessageWriter<'w, Fault>,
}

impl Faults<'_, '_> {
    /// Reports an error, unless it is the one that the entity had last time.
    #[inline]
    pub fn note(&mut self, entity: Entity, result: Result<(), Cause>) {
        let Err(cause) = result else { return self.lasting.forget(entity) };
        let text = cause.to_string();
        if self.lasting.0.get(&entity) != Some(&text) {
            self.lasting.0.insert(entity, text);
            self.report(entity, cause);
        }
    }

    #[cold]
    pub fn report(&mut self, entity: Entity, cause: Cause) {
        match self.names.get(entity).ok().and_then(|it| it.name) {
            Some(name) => log::error!("{:?} ({entity}): {cause}", name.as_str()),
            None => log::error!("entity {entity}: {cause}"),
        }
        self.messages.write(Fault { entity, cause });
    }
}

pub fn plugin(app: &mut App) {
    app.init_resource::<Lasting>().add_message::<Fault>();
}
