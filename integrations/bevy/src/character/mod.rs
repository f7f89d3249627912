//! The components of a character. Most wrap a type of the plain API, and dereference to it.

mod admit;
mod camera;
mod events;
mod step;
mod transform;

use bevy_app::App;
use bevy_camera::visibility::Visibility;
use bevy_derive::{Deref, DerefMut};
use bevy_ecs::entity_disabling::Disabled;
use bevy_ecs::prelude::*;
use bevy_math::{DVec3, Vec3};
use bevy_reflect::prelude::*;
use bevy_transform::components::Transform;

pub use admit::admit;
pub use camera::{FirstPersonCamera, place_cameras};
pub use events::{CharacterEvent, CharacterEventKind, Entered, Exited};
pub use step::step;
pub use transform::{interpolate, rewind};

use crate::controller::{Input, Mover, Settings, State, View};
use crate::spatial::ColliderId;
use crate::sync::Stale;
use crate::{Cause, reflect};

/// A capsule that walks. Steer it with its [`CharacterInput`].
///
/// Its `Transform` is at its feet, faces as it [looks](Look), and outside `FixedUpdate` is interpolated. Write the
/// translation to teleport it, or the rotation to turn it. It is held where it was spawned until the level has loaded.
#[derive(Component, Clone, Copy, Debug, Default, Reflect)]
#[reflect(Component, Default, Clone)]
#[require(CharacterSettings, CharacterState, CharacterInput, CharacterMover, Look)]
// Bevy warns of a camera or a model whose parent has no visibility.
#[require(Transform, Visibility)]
pub struct Character;

/// A character's size and feel.
#[derive(Component, Clone, Debug, Default, PartialEq, Deref, DerefMut, Reflect)]
#[reflect(Component, Default, Clone, PartialEq)]
pub struct CharacterSettings(#[reflect(remote = reflect::Settings)] pub Settings);

/// Where a character is and what it is doing, as of the last tick. This is what a game saves.
///
/// A character that is spawned with one that isn't the default starts from it, and not at its `Transform`.
#[derive(Component, Clone, Debug, PartialEq, Deref, DerefMut, Reflect)]
#[reflect(Component, Default, Clone, PartialEq)]
pub struct CharacterState(#[reflect(remote = reflect::State)] pub State);

impl Default for CharacterState {
    fn default() -> Self {
        Self(State::at(Vec3::ZERO))
    }
}

/// What a character is told to do, until it is told otherwise. After a tick, a press of jump is a held button.
#[derive(Component, Clone, Copy, Debug, Default, PartialEq, Deref, DerefMut)]
pub struct CharacterInput(pub Input);

/// Where a character looks. A platform that turns takes this along.
#[derive(Component, Clone, Copy, Debug, Default, PartialEq, Deref, DerefMut, Reflect)]
#[reflect(Component, Default, Clone, PartialEq)]
pub struct Look(#[reflect(remote = reflect::View)] pub View);

/// Has a new character start at the level's first spawn, or else at a good place on its main floor. Insert it again
/// to respawn. It is removed once the character is there.
#[derive(Component, Clone, Copy, Debug, Default, Reflect)]
#[reflect(Component, Default, Clone)]
#[require(Character)]
pub struct AtStart;

/// A character's buffers. Its [`report`](Mover::report) has the last tick's contacts and path.
#[derive(Component, Debug, Default, Deref, DerefMut)]
pub struct CharacterMover {
    #[deref]
    mover: Mover,
    /// `None` while the character isn't in the scene.
    presence: Option<Presence>,
    /// Where its `Transform` was when it last waited to enter the scene.
    held_at: Vec3,
    /// Why it has no step in this tick.
    refusal: Option<Cause>,
}

/// A clone is another character, which has yet to enter the scene.
impl Clone for CharacterMover {
    fn clone(&self) -> Self {
        Self::default()
    }
}

/// What the plugin knows of a character that is in the scene.
#[derive(Clone, Copy, Debug)]
struct Presence {
    collider: Option<ColliderId>,
    /// The feet and the axis before the last tick.
    previous: (DVec3, Vec3),
    /// What the plugin last put in the `Transform`. Anything else there is the game's doing.
    written: Transform,
}

pub fn plugin(app: &mut App) {
    app.register_type::<(Character, CharacterSettings, CharacterState, Look, AtStart, FirstPersonCamera)>()
        .add_message::<CharacterEvent>()
        .add_message::<Entered>()
        .add_message::<Exited>()
        .add_observer(|on: On<Insert<(Character, CharacterMover, AtStart)>>, mut stale: ResMut<Stale>| {
            stale.newcomers.insert(on.entity);
        })
        .add_observer(admit::readmit)
        .add_observer(|on: On<Remove<Character>>, mut exits: admit::Exits| exits.dismiss(on.entity))
        .add_observer(|on: On<Add<Disabled>>, mut exits: admit::Exits| exits.dismiss(on.entity));
}
