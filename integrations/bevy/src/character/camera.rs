//! The view from a character's eyes.

use bevy_ecs::prelude::*;
use bevy_ecs::system::SystemParam;
use bevy_math::Vec3;
use bevy_reflect::prelude::*;
use bevy_time::{Fixed, Time};
use bevy_transform::components::Transform;

use super::transform::PartsReadOnlyItem;
use super::{Character, CharacterSettings, CharacterState, Look};
use crate::Cause;
use crate::controller::{Eye, Status};
use crate::fault::Faults;
use crate::spatial::{Pose, Scene};

/// Keeps a child of a [`Character`] at its eyes, looking as it [looks](Look). It is eased over stairs, mantles and
/// crouches, and kept under low ceilings. Put it beside a `Camera3d`.
#[derive(Component, Clone, Copy, Debug, PartialEq, Reflect)]
#[reflect(Component, Default, Clone, PartialEq)]
#[require(Transform, CameraEye)]
pub struct FirstPersonCamera {
    /// Metres under the top of the capsule; 0.15.
    pub below_top: f32,
    /// How fast it catches up after a stair or a crouch, a second; 14. Too low lags on stairs.
    pub stiffness: f32,
}

impl Default for FirstPersonCamera {
    fn default() -> Self {
        let Eye { below_top, stiffness, .. } =
            Eye::of(&Default::default(), &CharacterState::default().body);
        Self { below_top, stiffness }
    }
}

/// `None` until the character has had a step.
#[derive(Component, Default)]
pub struct CameraEye(Option<Eye>);

#[derive(SystemParam)]
pub struct Cameras<'w, 's> {
    cameras: Query<'w, 's, (&'static FirstPersonCamera, &'static mut CameraEye, &'static ChildOf)>,
}

impl Cameras<'_, '_> {
    /// Follows each camera's character through the step that it has just had.
    pub fn follow<'a>(
        &mut self,
        scene: &Scene,
        find: impl Fn(Entity) -> Option<PartsReadOnlyItem<'a, 'a>>,
    ) {
        for (camera, mut eye, parent) in &mut self.cameras {
            let has_stepped =
                |it: &PartsReadOnlyItem| it.mover.presence.is_some() && it.mover.refusal.is_none();
            let Some(character) = find(parent.parent()).filter(has_stepped) else { continue };
            let (settings, body) = (&character.settings.body, &character.state.body);
            let eye = eye.0.get_or_insert_with(|| Eye::of(settings, body));
            (eye.below_top, eye.stiffness) = (camera.below_top, camera.stiffness);
            eye.follow(settings, body, character.mover.report(), scene, scene.dt());
        }
    }
}

pub fn place_cameras(
    mut cameras: Query<
        (Entity, &FirstPersonCamera, &CameraEye, &mut Transform, Option<&ChildOf>),
        Without<Character>,
    >,
    characters: Query<(&CharacterSettings, &CharacterState, &Look, &Transform), With<Character>>,
    time: Res<Time<Fixed>>,
    mut faults: Faults,
) {
    for (entity, camera, CameraEye(eye), mut transform, parent) in &mut cameras {
        let character = parent.and_then(|it| characters.get(it.parent()).ok());
        faults.note(entity, character.map(drop).ok_or(Cause::CameraWithoutCharacter));
        let Some((settings, state, look, body)) = character else { continue };
        let height = match eye.filter(|_| state.status() != Status::Spawned) {
            Some(eye) => eye.height(time.overstep_fraction()),
            None => settings.body.height_in(state.body.stance) - camera.below_top,
        };
        let rotation = Pose::IDENTITY.turned(Vec3::X, look.pitch).rotation;
        let placed =
            transform.with_translation(Vec3::Y * (height / body.scale.y)).with_rotation(rotation);
        if placed.is_finite() {
            transform.set_if_neq(placed);
        }
    }
}
